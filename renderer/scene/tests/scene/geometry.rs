//! Buffers, accessors and primitives.

use base64::prelude::*;
use sconce_scene::{
    Influence,
    glam::{Vec2, Vec3, Vec4, vec3, vec4},
    gltf,
};
use serde_json::json;

use crate::{assert_near, file::*};

const TRIANGLE: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];

fn with_buffer_at(uri: &str) -> (Vec<u8>, Vec<u8>) {
    let mut file = File::triangle();
    file.json["buffers"][0]["uri"] = json!(uri);
    (file.json.to_string().into_bytes(), file.blob)
}

#[test]
fn a_buffer_may_be_a_data_uri_in_a_file_with_a_byte_order_mark() {
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(File::triangle().blob));
    let text = ["\u{feff}".as_bytes(), &with_buffer_at(&uri).0, b"\r\n"].concat();
    assert_eq!(import_alone(&text).unwrap(), File::triangle().model());
}

#[test]
fn a_neighbour_is_asked_for_by_its_decoded_name() {
    let (text, blob) = with_buffer_at(".\\parts/caf%C3%A9%20chair.bin");
    let model = gltf::import(&text, |name| {
        assert_eq!(name, "parts/café chair.bin");
        Ok(blob.clone())
    });
    assert_eq!(model.unwrap().meshes[0].positions, TRIANGLE);
}

#[test]
fn absolute_paths_and_urls_never_reach_the_reader() {
    for uri in
        ["/a.bin", "%2Fa.bin", "C:\\a.bin", "\\\\box\\a.bin", "//box/a.bin", "file:///a.bin", "http://box.invalid/a"]
    {
        let error = gltf::import(&with_buffer_at(uri).0, |name| panic!("asked for {name}")).unwrap_err();
        assert!(error.to_string().contains("not a path relative to the file"), "{uri}: {error}");
    }
}

#[test]
fn a_missing_or_short_buffer_is_named() {
    let (text, blob) = with_buffer_at("chair.bin");
    assert!(import_alone(&text).unwrap_err().to_string().starts_with("\"chair.bin\" cannot be read"));
    let error = gltf::import(&text, |_| Ok(blob[..20].to_vec())).unwrap_err();
    assert_eq!(error.to_string(), "buffer 0: it is cut short: it has 20 of its 36 bytes");
}

#[test]
fn interleaved_attributes_are_pulled_apart() {
    let mut file = File::triangle();
    let view = file.view(&float_bytes(&[0., 0., 0., 0.1, 0.2, 1., 0., 0., 0.3, 0.4, 0., 1., 0., 0.5, 0.6]));
    file.json["bufferViews"][view]["byteStride"] = json!(20);
    file.json["accessors"][0]["bufferView"] = json!(view);
    let uvs = json!({"bufferView": view, "byteOffset": 12, "componentType": F32, "type": "VEC2", "count": 3});
    file.primitive()["attributes"]["TEXCOORD_0"] = json!(file.push("accessors", uvs));

    let mesh = &file.model().meshes[0];
    assert_eq!(mesh.positions, TRIANGLE);
    assert_eq!(mesh.uvs, [Vec2::new(0.1, 0.2), Vec2::new(0.3, 0.4), Vec2::new(0.5, 0.6)]);
}

#[test]
fn a_sparse_accessor_replaces_elements_of_its_view_or_of_zeros() {
    let mut file = File::triangle();
    let (indices, values) = (file.view(&[2, 0]), file.view(&float_bytes(&[7.0, 8.0, 9.0])));
    file.json["accessors"][0]["sparse"] =
        json!({"count": 1, "indices": {"bufferView": indices, "componentType": U16}, "values": {"bufferView": values}});
    assert_eq!(file.model().meshes[0].positions, [Vec3::ZERO, Vec3::X, vec3(7.0, 8.0, 9.0)]);

    file.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(file.model().meshes[0].positions, [Vec3::ZERO, Vec3::ZERO, vec3(7.0, 8.0, 9.0)]);
}

#[test]
fn normalised_integers_become_fractions() {
    let mut file = File::triangle();
    let colors = file.bytes(&[[255, 51, 0]; 3]);
    let normals = file.accessor(&[0, 0, 127, 0, 0, 0x80, 0, 0x81, 0], I8, 3, 3);
    for (name, accessor) in [("COLOR_0", colors), ("NORMAL", normals)] {
        file.json["accessors"][accessor]["normalized"] = json!(true);
        file.primitive()["attributes"][name] = json!(accessor);
    }
    let mesh = &file.model().meshes[0];
    assert_eq!(mesh.colors[0], vec4(1.0, 0.2, 0.0, 1.0));
    assert_eq!(mesh.normals, [Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y]);
}

#[test]
fn strips_and_fans_keep_their_winding_and_lines_are_left_out() {
    let mut file = File::triangle();
    file.attribute("POSITION", &[[0.0; 3]; 5]);
    let mut triangles = |mode: u32| {
        file.primitive()["mode"] = json!(mode);
        file.model().meshes[0].parts[0].triangles.clone()
    };
    assert_eq!(triangles(5), [[0, 1, 2], [1, 3, 2], [2, 3, 4]]);
    assert_eq!(triangles(6), [[1, 2, 0], [2, 3, 0], [3, 4, 0]]);

    file.primitive()["mode"] = json!(1);
    assert_eq!(file.model().warnings, ["mesh 0: points and lines are not drawn"]);
    assert_eq!(file.model().nodes[0].mesh, None);
}

#[test]
fn primitives_become_the_parts_of_one_mesh_and_share_the_vertices_they_can() {
    let mut file = File::triangle();
    let (red, backwards) = (file.floats(&[[1.0, 0.0, 0.0]; 3]), file.bytes(&[[2], [1], [0]]));
    file.push("materials", json!({}));
    file.json["meshes"][0]["primitives"] = json!([
        {"attributes": {"POSITION": 0}, "material": 0},
        {"attributes": {"POSITION": 0, "COLOR_0": red}},
        {"attributes": {"POSITION": 0}, "indices": backwards, "material": 0},
    ]);
    let model = file.model();
    let parts: Vec<_> = model.meshes[0].parts.iter().map(|part| (part.triangles[0], part.material)).collect();
    assert_eq!(parts, [([0, 1, 2], 0), ([3, 4, 5], 1), ([2, 1, 0], 0)]);
    assert_eq!(model.meshes[0].colors, [[Vec4::ONE; 3], [vec4(1.0, 0.0, 0.0, 1.0); 3]].concat());
    assert_eq!((model.materials[1].metallic, model.materials[1].base_color), (1.0, Vec4::ONE));
}

#[test]
fn a_vertex_keeps_its_four_strongest_joints_with_weights_that_sum_to_one() {
    let mut file = File::triangle();
    file.primitive()["attributes"]["JOINTS_0"] = json!(file.bytes(&[[0, 1, 2, 3]; 3]));
    file.primitive()["attributes"]["JOINTS_1"] = json!(file.bytes(&[[4, 5, 6, 7]; 3]));
    file.attribute("WEIGHTS_0", &[[0.5, 1.0, 2.0, 1.0]; 3]);
    file.attribute("WEIGHTS_1", &[[0.0, 4.0, 0.0, 0.0]; 3]);
    let expected = Influence { joints: [5, 2, 1, 3], weights: [0.5, 0.25, 0.125, 0.125] };
    assert_eq!(file.model().meshes[0].influences, [expected; 3]);
}

#[test]
fn a_normal_map_gets_tangents_that_are_split_along_a_mirror_seam() {
    let mut file = File::triangle();
    file.attribute("POSITION", &[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [-1.0, 0.0, 0.0]]);
    file.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 4]);
    file.attribute("TEXCOORD_0", &[[0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0]]);
    file.primitive()["indices"] = json!(file.bytes(&[[0], [1], [2], [0], [2], [3]]));
    assert!(file.model().meshes[0].tangents.is_empty());

    let texture = file.texture([128, 128, 255, 255]);
    file.material(json!({"normalTexture": {"index": texture}}));
    let mesh = &file.model().meshes[0];
    assert_eq!((mesh.check(), mesh.positions.len()), (Ok(()), 6));
    // On both sides the bitangent, normal x tangent x w, points up the image.
    for (triangle, tangent) in mesh.parts[0].triangles.iter().zip([vec4(1., 0., 0., 1.), vec4(-1., 0., 0., -1.)]) {
        triangle.iter().for_each(|&vertex| assert_near!(mesh.tangents[vertex as usize], tangent));
    }

    file.attribute("TANGENT", &[[0.0, 1.0, 0.0, 1.0]; 4]);
    assert_eq!(file.model().meshes[0].tangents, [vec4(0.0, 1.0, 0.0, 1.0); 4]);
}

#[test]
fn a_vast_fan_is_left_without_tangents_since_they_would_take_minutes() {
    let mut file = File::triangle();
    let rim = (0..100_000).map(|step| Vec2::from_angle(step as f32 * 6e-5));
    let points: Vec<_> = [Vec2::ZERO].into_iter().chain(rim).map(|point| point.to_array()).collect();
    file.attribute("POSITION", &Vec::from_iter(points.iter().map(|&[x, y]| [x, y, 0.0])));
    file.attribute("NORMAL", &vec![[0.0, 0.0, 1.0]; points.len()]);
    file.attribute("TEXCOORD_0", &points);
    file.primitive()["mode"] = json!(6);
    let texture = file.texture([128, 128, 255, 255]);
    file.material(json!({"normalTexture": {"index": texture}}));

    let mesh = &file.model().meshes[0];
    assert_eq!((mesh.triangle_count(), mesh.tangents.len()), (99_999, 0));
}
