//! Materials and their extensions.

use ::gltf::json::{self, Index, extensions::texture::TextureTransform, material::AlphaMode, texture::Info};
use glam::{Affine2, Vec3, Vec4};

use super::{
    Error,
    error::Place,
    source::Source,
    texture::{Role, Textures},
};
use crate::{Alpha, Material, Model, Volume};

/// Where a mask cuts, if the file does not say.
const DEFAULT_ALPHA_CUTOFF: f32 = 0.5;

/// A material's use of a texture.
#[derive(Clone, Copy)]
struct Slot {
    texture: Index<json::Texture>,
    role: Role,
    mapping: Mapping,
}

/// Which texture coordinates are read, and how they are moved.
#[derive(Clone, Copy, Default, PartialEq)]
struct Mapping {
    uv_set: u32,
    transform: Affine2,
}

/// Fills in the model's materials and textures, and gives the set of texture coordinates that each material reads.
pub(super) fn import(source: &mut Source, model: &mut Model) -> Result<Vec<u32>, Error> {
    puffin::profile_function!();
    let mut textures = Textures::default();
    let mut uv_sets = Vec::new();
    for (index, json) in source.root.materials.iter().enumerate() {
        let place = Place("material", index);
        let mut material = factors(place, json)?;
        let slots = slots(place, json)?;

        let mapping = slots.first().map(|slot| slot.mapping).unwrap_or_default();
        place.finite(mapping.transform.to_cols_array())?;
        if slots.iter().any(|slot| slot.mapping != mapping) {
            source.warn(format!("{place}: its textures are mapped in different ways, and all take the first one's"));
        }
        material.uv_transform = mapping.transform;
        uv_sets.push(mapping.uv_set);

        for slot in slots {
            *match slot.role {
                Role::BaseColor => &mut material.base_color_texture,
                Role::Emission => &mut material.emission_texture,
                Role::Normal => &mut material.normal_texture,
                Role::MetallicRoughness => &mut material.metallic_roughness_texture,
                Role::Transmission => &mut material.transmission_texture,
            } = Some(textures.number(source, place, slot.texture, slot.role)?);
        }
        let specular = json.extensions.as_ref().and_then(|extensions| extensions.specular.as_ref());
        if specular.is_some_and(|it| it.specular_texture.is_some() || it.specular_color_texture.is_some()) {
            source.warn(format!("{place}: specular textures are not supported, so its factors alone are used"));
        }
        model.materials.push(material);
    }
    model.textures = textures.list;
    Ok(uv_sets)
}

/// What glTF gives a primitive that names no material: rough white metal.
pub(super) fn unnamed() -> Material<usize> {
    Material::metal(Vec3::ONE, 1.0)
}

/// The material without its textures. Factors are brought into the ranges that glTF allows.
fn factors(place: Place, json: &json::Material) -> Result<Material<usize>, Error> {
    let pbr = &json.pbr_metallic_roughness;
    let mut material = Material {
        base_color: Vec4::from(pbr.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE),
        metallic: pbr.metallic_factor.0.clamp(0.0, 1.0),
        roughness: pbr.roughness_factor.0.clamp(0.0, 1.0),
        normal_scale: json.normal_texture.as_ref().map_or(1.0, |normal| normal.scale),
        emission: Vec3::from(json.emissive_factor.0).max(Vec3::ZERO),
        double_sided: json.double_sided,
        alpha: match place.known("alpha mode", json.alpha_mode)? {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Mask(json.alpha_cutoff.map_or(DEFAULT_ALPHA_CUTOFF, |cutoff| cutoff.0)),
            AlphaMode::Blend => Alpha::Blend,
        },
        ..Material::default()
    };
    if let Some(extensions) = &json.extensions {
        if let Some(strength) = &extensions.emissive_strength {
            material.emission *= strength.emissive_strength.0.max(0.0);
        }
        if let Some(ior) = extensions.ior.as_ref().filter(|ior| ior.ior.0 >= 1.0) {
            material.ior = ior.ior.0;
        }
        if let Some(specular) = &extensions.specular {
            material.specular = specular.specular_factor.0.clamp(0.0, 1.0);
            material.specular_color = Vec3::from(specular.specular_color_factor.0).max(Vec3::ZERO);
        }
        if let Some(transmission) = &extensions.transmission {
            material.transmission = transmission.transmission_factor.0.clamp(0.0, 1.0);
        }
        let solid = extensions.volume.as_ref().filter(|volume| volume.thickness_factor.0 > 0.0);
        material.volume = solid.map(|it| Volume::tinted(it.attenuation_color.0.into(), it.attenuation_distance.0));
    }
    let colors = [material.emission, material.specular_color].into_iter().flat_map(|color| color.to_array());
    place.finite(colors.chain([material.normal_scale, material.ior]))?;
    Ok(material)
}

/// The textures that a material uses, the most telling first.
fn slots(place: Place, json: &json::Material) -> Result<Vec<Slot>, Error> {
    let pbr = &json.pbr_metallic_roughness;
    let transmission = json.extensions.as_ref().and_then(|extensions| extensions.transmission.as_ref());
    let infos = [
        (Role::BaseColor, pbr.base_color_texture.as_ref()),
        (Role::Emission, json.emissive_texture.as_ref()),
        (Role::MetallicRoughness, pbr.metallic_roughness_texture.as_ref()),
        (Role::Transmission, transmission.and_then(|transmission| transmission.transmission_texture.as_ref())),
    ];
    let slot = |role, info: &Info| {
        let transform = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref());
        Slot { texture: info.index, role, mapping: mapping(info.tex_coord, transform) }
    };
    let mut slots: Vec<_> = infos.into_iter().filter_map(|(role, info)| Some(slot(role, info?))).collect();

    if let Some(normal) = &json.normal_texture {
        // The gltf crate leaves a normal texture's transform as JSON.
        let raw = normal.extensions.as_ref().and_then(|extensions| extensions.others.get("KHR_texture_transform"));
        let transform = raw.cloned().map(serde_json::from_value::<TextureTransform>).transpose();
        let transform = transform.map_err(|_| place.invalid("its normal texture's transform is malformed"))?;
        let mapping = mapping(normal.tex_coord, transform.as_ref());
        slots.push(Slot { texture: normal.index, role: Role::Normal, mapping });
    }
    Ok(slots)
}

fn mapping(uv_set: u32, transform: Option<&TextureTransform>) -> Mapping {
    let Some(TextureTransform { offset, rotation, scale, tex_coord, .. }) = transform else {
        return Mapping { uv_set, transform: Affine2::IDENTITY };
    };
    // The angle is counter-clockwise as the image is seen, where V runs down.
    let transform = Affine2::from_scale_angle_translation(scale.0.into(), -rotation.0, offset.0.into());
    Mapping { uv_set: tex_coord.unwrap_or(uv_set), transform }
}
