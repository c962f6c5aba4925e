//! Clips, skins and morph targets.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_8};

use sconce_scene::{
    Playback, Recorder,
    glam::{Mat4, Quat, Vec3, vec3},
};
use serde_json::json;

use crate::{assert_near, file::File};

/// Where the triangle's vertex at (1, 0, 0) ends up.
fn tip(file: &File, playback: Playback) -> Vec3 {
    let instance = &file.frame(playback).instances[0];
    instance.world_from_object.transform_point3(instance.pose.position(&file.model().meshes[0], 1))
}

fn rising(interpolation: &str, times: &[f32], heights: &[f32]) -> File {
    let mut file = File::triangle();
    let values: Vec<_> = heights.iter().map(|&height| [0.0, height, 0.0]).collect();
    file.clip(0, "translation", interpolation, times, &values);
    file
}

#[test]
fn a_held_clip_rests_on_its_first_and_last_keys_and_a_looped_one_starts_again() {
    let file = rising("LINEAR", &[1.0, 3.0], &[2.0, 6.0]);
    assert_eq!(file.model().clips[0].duration_seconds(), 3.0);
    assert_eq!([0.0, 1.5, 3.0, 99.0].map(|time| tip(&file, Playback::held(0, time)).y), [2.0, 3.0, 6.0, 6.0]);
    assert_eq!([4.5, -0.5, 3e9 + 2.0].map(|time| tip(&file, Playback::looped(0, time)).y), [3.0, 5.0, 4.0]);
    assert_eq!([Playback::REST, Playback::held(7, 2.0)].map(|playback| tip(&file, playback).y), [0.0, 0.0]);
}

#[test]
fn a_step_jumps_on_its_key() {
    let file = rising("STEP", &[0.0, 1.0, 2.0], &[1.0, 5.0, 9.0]);
    assert_eq!([0.99, 1.0, 1.99].map(|time| tip(&file, Playback::held(0, time)).y), [1.0, 5.0, 5.0]);
}

#[test]
fn a_cubic_spline_given_the_slopes_of_a_cubic_follows_it() {
    let file = rising("CUBICSPLINE", &[1.0, 3.0], &[99.0, 1.0, 3.0, 27.0, 27.0, 99.0]);
    for time in [1.0, 1.5, 2.0, 2.75, 3.0_f32] {
        assert_near!(tip(&file, Playback::held(0, time.into())), vec3(1.0, time.powi(3), 0.0));
    }
}

#[test]
fn a_rotation_turns_evenly_by_the_shorter_arc() {
    let mut file = File::triangle();
    file.clip(
        0,
        "rotation",
        "LINEAR",
        &[0.0, 1.0],
        &[Quat::IDENTITY, -Quat::from_rotation_z(FRAC_PI_2)].map(Into::into),
    );
    assert_near!(tip(&file, Playback::held(0, 0.25)), vec3(FRAC_PI_8.cos(), FRAC_PI_8.sin(), 0.0));
}

#[test]
fn morph_weights_come_from_the_clip_or_else_the_node_or_else_the_mesh() {
    let mut file = File::triangle();
    let targets = [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|offset| json!({"POSITION": file.floats(&[offset; 3])}));
    file.primitive()["targets"] = json!(targets);
    file.json["meshes"][0]["weights"] = json!([1, 2]);
    assert_eq!(tip(&file, Playback::REST), vec3(1.0, 1.0, 2.0));
    file.json["nodes"][0]["weights"] = json!([3, 4]);
    assert_eq!(tip(&file, Playback::REST), vec3(1.0, 3.0, 4.0));
    file.clip(0, "weights", "LINEAR", &[0.0, 1.0], &[[0.0], [2.0], [1.0], [-4.0]]);
    assert_eq!(tip(&file, Playback::held(0, 0.5)), vec3(1.0, 0.5, -1.0));

    let bounds = file.model().add_to(&mut Recorder::default()).pose(Playback::held(0, 0.5)).bounds().unwrap();
    assert_eq!((bounds.min, bounds.max), (vec3(0.0, 0.5, -1.0), vec3(1.0, 1.5, -1.0)));
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_own_node() {
    let mut file = File::triangle();
    file.json["nodes"] = json!([{"mesh": 0, "skin": 0, "translation": [50, 50, 50]}, {"translation": [0.5, 0, 0]}]);
    file.primitive()["attributes"]["JOINTS_0"] = json!(file.bytes(&[[0; 4]; 3]));
    file.attribute("WEIGHTS_0", &[[1.0, 0.0, 0.0, 0.0]; 3]);
    let binds = file.floats(&[Mat4::from_translation(vec3(-0.5, 0.0, 0.0)).to_cols_array()]);
    file.push("skins", json!({"joints": [1], "inverseBindMatrices": binds}));
    file.clip(1, "rotation", "STEP", &[0.0], &[Quat::from_rotation_z(FRAC_PI_2).into()]);

    assert_near!(tip(&file, Playback::REST), Vec3::X);
    assert_near!(tip(&file, Playback::looped(0, 1.0)), vec3(0.5, 0.5, 0.0));
}
