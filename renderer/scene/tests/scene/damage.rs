//! Corrupt glTF files: refused with a cause, or read into something sound.

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use sconce_scene::{
    Frame, InstanceId, Playback, Recorder,
    glam::{Affine3A, Mat4},
    gltf,
};
use serde_json::{Value, json};

use crate::file::*;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() }
}

/// A file that uses every part of glTF that is read.
fn everything() -> File {
    let mut file = File::triangle();
    file.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 3]);
    file.attribute("TEXCOORD_0", &[[0.0, 1.0], [1.0, 1.0], [0.0, 0.0]]);
    file.attribute("COLOR_0", &[[1.0; 4]; 3]);
    file.attribute("WEIGHTS_0", &[[0.5, 0.5, 0.0, 0.0]; 3]);
    file.primitive()["attributes"]["JOINTS_0"] = json!(file.bytes(&[[0, 1, 0, 0]; 3]));
    file.primitive()["indices"] = json!(file.bytes(&[[0], [1], [2]]));
    file.primitive()["mode"] = json!(4);
    file.json["bufferViews"][0]["byteStride"] = json!(12);

    let indices = json!({"bufferView": file.view(&[1]), "byteOffset": 0, "componentType": U8});
    let sparse = json!({"count": 1, "indices": indices, "values": {"bufferView": 0, "byteOffset": 12}});
    let offsets = file.push("accessors", json!({"componentType": F32, "type": "VEC3", "count": 3, "sparse": sparse}));
    file.primitive()["targets"] = json!([{"POSITION": offsets, "NORMAL": offsets}]);

    let transform = json!({"KHR_texture_transform": {"rotation": 1, "texCoord": 0}});
    let texture = json!({"index": file.texture([7; 4]), "extensions": transform});
    file.json["textures"][0]["sampler"] = json!(file.push("samplers", json!({"wrapS": 33071})));
    let volume = json!({"KHR_materials_volume": {"thicknessFactor": 1, "attenuationDistance": 1}});
    file.material(
        json!({"normalTexture": texture, "emissiveTexture": texture, "alphaMode": "MASK", "extensions": volume}),
    );

    let binds = file.floats(&[Mat4::IDENTITY.to_cols_array(); 2]);
    file.push("skins", json!({"joints": [1, 2], "inverseBindMatrices": binds}));
    file.push("cameras", json!({"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}));
    let spot = json!({"type": "spot", "intensity": 2, "spot": {"innerConeAngle": 0, "outerConeAngle": 1}});
    file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [spot]}});
    file.json["scene"] = json!(0);
    file.json["nodes"] = json!([
        {"mesh": 0, "skin": 0, "weights": [1], "children": [1]},
        {"camera": 0, "children": [2], "scale": [1, 1, 1], "rotation": [0, 0, 0, 1]},
        {"matrix": Mat4::IDENTITY.to_cols_array(), "extensions": {"KHR_lights_punctual": {"light": 0}}},
    ]);
    file.clip(1, "rotation", "CUBICSPLINE", &[0.0, 1.0], &[[0.0, 0.0, 0.0, 1.0]; 6]);
    file.clip(0, "weights", "LINEAR", &[0.0, 1.0], &[[0.0], [1.0]]);
    file
}

/// If the file is accepted, everything in it must be safe to draw. Gives whether it was.
fn accepted_and_sound(bytes: &[u8]) -> bool {
    let model = match import_alone(bytes) {
        Ok(model) => model,
        Err(error) => {
            assert!(!error.to_string().contains(char::is_control), "{error:?}");
            return false;
        }
    };
    assert!(!model.warnings.concat().contains(char::is_control));
    let mut stage = Recorder::default();
    let staged = model.add_to(&mut stage);
    for mesh in stage.meshes.values() {
        assert_eq!(mesh.check(), Ok(()));
        assert!(mesh.parts.iter().all(|part| stage.materials.contains_key(&part.material)));
    }
    for clip in 0..3 {
        let (posed, mut frame) = (staged.pose(Playback::looped(clip, 0.3)), Frame::default());
        posed.append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
        assert!(frame.instances.iter().all(|instance| stage.meshes.contains_key(&instance.mesh)));
        assert!(frame.lights.iter().all(|light| light.intensity.is_finite() && light.direction.is_normalized()));
        assert!(posed.camera().is_none_or(|camera| camera.rotation.is_normalized()));
        assert!(posed.bounds().is_none_or(|bounds| bounds.min.cmple(bounds.max).all()));
    }
    true
}

/// The JSON pointer of every value under `at`.
fn pointers(value: &Value, at: &str) -> Vec<String> {
    let children: Vec<_> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (format!("{at}/{index}"), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (format!("{at}/{key}"), field)).collect(),
        _ => Vec::new(),
    };
    children.into_iter().flat_map(|(at, child)| pointers(child, &at).into_iter().chain([at])).collect()
}

#[test]
fn any_one_value_in_the_json_may_be_wrong() {
    let wrong = json!([0, 1, 2, 9, -1, 5126, u32::MAX, u64::MAX, 1e30, 1e300, null, "\u{1b}[2J", [], {}]);
    let whole = everything();
    assert!(accepted_and_sound(&whole.glb()));
    for pointer in pointers(&whole.json, "") {
        for value in wrong.as_array().unwrap() {
            let mut file = whole.clone();
            *file.json.pointer_mut(&pointer).unwrap() = value.clone();
            assert!(std::panic::catch_unwind(|| accepted_and_sound(&file.glb())).is_ok(), "{pointer} = {value}");
        }
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let bytes = everything().glb();
    for length in 0..bytes.len() {
        let error = import_alone(&bytes[..length]).unwrap_err();
        assert!(length < 4 || matches!(error, gltf::Error::CutShort { .. }), "at {length}: {error}");
    }
}

#[test]
fn a_refusal_names_the_part_and_the_cause() {
    for (pointer, value, message) in [
        ("/asset/version", json!("1.0"), "it is glTF version \"1.0\""),
        ("/nodes/1/children", json!([0]), "node 0: its parents form a cycle"),
        ("/nodes/0/children", json!([1, 2]), "node 2: it is a child of node 0, and again of node 1"),
        ("/nodes/0/mesh", json!(4), "node 0: it names mesh 4, but the file has 1"),
        ("/nodes/0/mesh", json!("chair"), "it is not valid glTF: nodes[0].mesh: invalid type"),
        ("/accessors/0/count", json!(4_000_000_000_u32), "accessor 0: its 4000000000 elements run past the end"),
        ("/accessors/1/count", json!(2), "mesh 0: it has 3 vertices but 2 normals"),
        ("/accessors/7/count", json!(4_000_000_000_u32), "its geometry and animation would take over 128 MiB"),
        ("/animations/0/samplers/0/interpolation", json!("LINEAR"), "animation 0: sampler 0 needs rising times"),
    ] {
        let mut file = everything();
        *file.json.pointer_mut(pointer).unwrap() = value;
        assert!(file.refusal().starts_with(message), "{pointer}: {}", file.refusal());
    }
}

#[test]
fn a_small_file_cannot_unpack_to_gigabytes_by_naming_one_thing_many_times() {
    let mut file = everything();
    file.json["skins"][0] = json!({"joints": vec![1; 10_000]});
    file.json["nodes"] = json!(vec![json!({"mesh": 0, "skin": 0}); 10_000]);
    file.json["scenes"] = json!([]);
    assert!(matches!(import_alone(&file.glb()), Err(gltf::Error::TooLarge { .. })));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_few_bytes_may_be_wrong(
        edits in prop::collection::vec(any::<(Index, u8)>(), 1..6),
        region in 0..3,
    ) {
        let file = everything();
        let mut bytes = file.glb();
        let blob_start = bytes.len() - file.blob.len();
        let region = match region {
            0 => &mut bytes[..20],
            1 => &mut bytes[20..blob_start],
            _ => &mut bytes[blob_start..],
        };
        for (at, byte) in edits {
            *at.get_mut(region) = byte;
        }
        accepted_and_sound(&bytes);
    }
}
