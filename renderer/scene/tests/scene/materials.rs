//! Materials, their extensions and their textures.

use std::f32::consts::FRAC_PI_2;

use sconce_scene::{
    Alpha, Filter, Texels, Volume, Wrap,
    glam::{UVec2, Vec2, Vec3, vec3},
};
use serde_json::json;

use crate::{assert_near, file::File};

#[test]
fn extensions_set_emission_specular_ior_and_transmission() {
    let mut file = File::triangle();
    file.material(json!({"emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "doubleSided": true, "extensions": {
        "KHR_materials_emissive_strength": {"emissiveStrength": 40},
        "KHR_materials_specular": {"specularFactor": 0.25, "specularColorFactor": [1, 0, 1]},
        "KHR_materials_ior": {"ior": 1.33},
        "KHR_materials_transmission": {"transmissionFactor": 0.75},
    }}));
    let material = &file.model().materials[0];
    assert_eq!((material.emission, material.specular_color), (vec3(40.0, 20.0, 0.0), vec3(1.0, 0.0, 1.0)));
    assert_eq!((material.specular, material.ior, material.transmission), (0.25, 1.33, 0.75));
    assert_eq!((material.alpha, material.double_sided), (Alpha::Mask(0.5), true));
}

#[test]
fn only_a_thickness_makes_a_volume() {
    let volume = |extension| {
        let mut file = File::triangle();
        file.material(json!({"extensions": {"KHR_materials_volume": extension}}));
        file.model().materials[0].volume
    };
    assert_eq!(volume(json!({"attenuationDistance": 2})), None);
    assert_eq!(volume(json!({"thicknessFactor": 1})), Some(Volume::CLEAR));
    let tinted = volume(json!({"thicknessFactor": 1, "attenuationDistance": 2, "attenuationColor": [1, 0.5, 0.25]}));
    assert_near!((tinted.unwrap().absorption * -2.0).exp(), Vec3::new(1.0, 0.5, 0.25));
}

#[test]
fn one_image_is_srgb_as_a_colour_and_linear_as_data_with_its_sampler() {
    let mut file = File::triangle();
    let texture = json!({"index": file.texture([1, 2, 3, 4])});
    file.json["textures"][0]["sampler"] =
        json!(file.push("samplers", json!({"magFilter": 9728, "wrapS": 33071, "wrapT": 33648})));
    file.material(json!({
        "pbrMetallicRoughness": {"baseColorTexture": texture, "metallicRoughnessTexture": texture},
        "emissiveTexture": texture,
    }));
    let model = file.model();
    let material = &model.materials[0];
    let [color, data] =
        [material.base_color_texture, material.metallic_roughness_texture].map(|it| &model.textures[it.unwrap()]);
    assert_eq!((color.texels(), data.texels()), (&Texels::Srgb8(vec![1, 2, 3, 4]), &Texels::Linear8(vec![1, 2, 3, 4])));
    assert_eq!((color.filter(), color.wrap()), (Filter::Nearest, [Wrap::Clamp, Wrap::Mirror]));
    assert_eq!(material.emission_texture, material.base_color_texture);
}

#[test]
fn a_texture_transform_moves_the_set_of_coordinates_that_it_names() {
    let mut file = File::triangle();
    file.attribute("TEXCOORD_0", &[[0.0, 0.0]; 3]);
    file.attribute("TEXCOORD_1", &[[1.0, 0.0]; 3]);
    let transform = json!({"offset": [0.5, 0], "rotation": FRAC_PI_2, "scale": [2, 3], "texCoord": 1});
    let texture = json!({"index": file.texture([0; 4]), "extensions": {"KHR_texture_transform": transform}});
    for material in [json!({"emissiveTexture": texture}), json!({"normalTexture": texture})] {
        file.material(material);
        let model = file.model();
        let moved = model.materials.last().unwrap().uv_transform.transform_point2(model.meshes[0].uvs[0]);
        assert_near!(moved, Vec2::new(0.5, -2.0));
    }
}

#[test]
fn a_missing_or_broken_image_gives_one_warning_and_plain_stand_ins() {
    for (image, cause) in [(json!({"uri": "oak.png"}), "oak.png"), (json!({"bufferView": 0}), "not a PNG")] {
        let mut file = File::triangle();
        file.push("images", image);
        let texture = json!({"index": file.push("textures", json!({"source": 0}))});
        file.material(json!({"pbrMetallicRoughness": {"baseColorTexture": texture}, "normalTexture": texture}));
        let model = file.model();
        assert!(matches!(&model.warnings[..], [warning] if warning.contains(cause)), "{:?}", model.warnings);

        let texel = |texture: Option<usize>| model.textures[texture.unwrap()].texel(UVec2::ZERO).truncate();
        assert!(texel(model.materials[0].base_color_texture).abs_diff_eq(Vec3::splat(0.5), 0.01));
        assert!(texel(model.materials[0].normal_texture).abs_diff_eq(vec3(0.5, 0.5, 1.0), 0.01));
    }
}

#[test]
fn an_unknown_extension_is_a_warning_unless_it_is_required() {
    let mut file = File::triangle();
    file.json["extensionsUsed"] = json!(["KHR_draco_mesh_compression", "KHR_materials_ior"]);
    assert!(matches!(&file.model().warnings[..], [warning] if warning.contains("KHR_draco_mesh_compression")));
    file.json["extensionsRequired"] = json!(["KHR_materials_ior", "KHR_draco_mesh_compression"]);
    assert!(file.refusal().starts_with("it requires the extension \"KHR_draco_mesh_compression\""));
}
