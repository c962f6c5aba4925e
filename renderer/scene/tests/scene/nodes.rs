//! The tree, and what hangs on it: meshes, cameras and lights.

use std::f32::consts::FRAC_1_SQRT_2;

use sconce_scene::{
    Bounds, Fov, Frame, InstanceId, LightKind, Playback, Recorder,
    glam::{Affine3A, Vec3, vec3},
};
use serde_json::json;

use crate::{assert_near, file::File};

/// Turns -Z to -X.
const QUARTER_TURN_LEFT: [f32; 4] = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];

#[test]
fn a_child_moves_with_a_parent_that_comes_later_in_the_file() {
    let mut file = File::triangle();
    file.json["nodes"] = json!([
        {"mesh": 0, "matrix": [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, -1, 1]},
        {"children": [0], "translation": [0, 5, 0], "rotation": QUARTER_TURN_LEFT},
    ]);
    file.json["scenes"][0]["nodes"] = json!([1]);
    let placed = file.frame(Playback::REST).instances[0].world_from_object;
    assert_near!(placed.transform_point3(Vec3::X), vec3(-1.0, 5.0, -2.0));

    let Bounds { min, max } = file.model().add_to(&mut Recorder::default()).pose(Playback::REST).bounds().unwrap();
    assert_near!(min, vec3(-1.0, 5.0, -2.0));
    assert_near!(max, vec3(-1.0, 7.0, 0.0));
}

#[test]
fn only_the_default_scene_is_shown() {
    let mut file = File::triangle();
    file.push("nodes", json!({"mesh": 0, "translation": [9, 0, 0]}));
    file.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}, {"name": "empty"}]);
    file.json["scene"] = json!(1);
    let instances = file.frame(Playback::REST).instances;
    assert_eq!(instances.iter().map(|it| it.world_from_object.translation.x).collect::<Vec<_>>(), [9.0]);
}

#[test]
fn a_tree_may_be_a_hundred_thousand_deep() {
    let mut file = File::triangle();
    let links = (1..=100_000).map(|child| json!({"children": [child], "translation": [1, 0, 0]}));
    file.json["nodes"] = links.chain([json!({"mesh": 0})]).collect();
    assert_eq!(file.frame(Playback::REST).instances[0].world_from_object.translation.x, 100_000.0);
}

#[test]
fn the_camera_follows_its_clip_and_ignores_its_scale() {
    let mut file = File::triangle();
    file.push("cameras", json!({"type": "perspective", "perspective": {"yfov": 0.9, "znear": 0.1}}));
    file.json["nodes"][0] = json!({"camera": 0, "rotation": QUARTER_TURN_LEFT, "scale": [-3, 2, 5]});
    file.clip(0, "translation", "LINEAR", &[0.0, 1.0], &[[0.0; 3], [0.0, 4.0, 0.0]]);
    let camera = file.model().add_to(&mut Recorder::default()).pose(Playback::held(0, 0.5)).camera().unwrap();
    assert_eq!((camera.position, camera.fov), (vec3(0.0, 2.0, 0.0), Fov::Vertical(0.9)));
    assert_near!(camera.rotation * vec3(0.0, 1.0, -2.0), vec3(-2.0, 1.0, 0.0));
}

#[test]
fn lights_are_placed_and_aimed_with_their_intensity_as_written() {
    let mut file = File::triangle();
    file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [
        {"type": "point", "color": [1, 0.5, 0], "intensity": 8, "range": 6},
        {"type": "spot", "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}},
        {"type": "directional", "intensity": 3},
    ]}});
    let node = |light| {
        let extensions = json!({"KHR_lights_punctual": {"light": light}});
        json!({"translation": [1, 2, 3], "rotation": QUARTER_TURN_LEFT, "scale": [4, 4, 4], "extensions": extensions})
    };
    file.json["nodes"] = (0..3).map(node).collect();
    file.json["scenes"][0]["nodes"] = json!([0, 1, 2]);

    let [point, spot, sun] = file.frame(Playback::REST).lights[..] else { panic!("expected three lights") };
    assert_eq!((point.position, point.intensity, point.range), (vec3(1.0, 2.0, 3.0), vec3(8.0, 4.0, 0.0), 6.0));
    assert_eq!((spot.kind, spot.range), (LightKind::Spot { inner_angle: 0.25, outer_angle: 0.5 }, f32::INFINITY));
    assert_eq!((sun.kind, sun.intensity), (LightKind::Sun, Vec3::splat(3.0)));
    assert_near!(spot.direction, Vec3::NEG_X);
    assert_near!(sun.direction, Vec3::NEG_X);
}

#[test]
fn a_model_is_shown_under_a_transform_with_steady_ids_and_leaves_nothing_behind() {
    let mut file = File::triangle();
    let texture = file.texture([9; 4]);
    file.material(json!({"emissiveTexture": {"index": texture}}));
    file.json["nodes"] = json!([{"children": [1, 2]}, {"mesh": 0}, {"mesh": 0}]);
    file.clip(1, "scale", "LINEAR", &[0.0, 1.0], &[[1.0; 3], [0.0; 3]]);

    let mut stage = Recorder::default();
    let staged = file.model().add_to(&mut stage);
    assert_eq!(staged.instance_count(), 2);
    for seconds in [0.0, 1.0] {
        let mut frame = Frame::default();
        staged.pose(Playback::held(0, seconds)).append_to(
            &mut frame,
            Affine3A::from_translation(Vec3::Y),
            InstanceId(40),
        );
        assert_eq!(frame.instances.iter().map(|instance| instance.id.0).collect::<Vec<_>>(), [40, 41]);
        assert_eq!(frame.instances[1].world_from_object, Affine3A::from_translation(Vec3::Y));

        let material = &stage.materials[&stage.meshes[&frame.instances[0].mesh].parts[0].material];
        assert_eq!(stage.textures[&material.emission_texture.unwrap()].name(), "image 0");
    }
    staged.remove_from(&mut stage);
    assert_eq!((stage.meshes.len(), stage.materials.len(), stage.textures.len()), (0, 0, 0));
}
