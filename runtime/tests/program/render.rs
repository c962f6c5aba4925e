//! `sconce render` and its view options.

use std::fs;

use glam::Vec3;
use image::{GenericImageView, Rgb, Rgb32FImage};
use serde_json::json;

use crate::sandbox::{Sandbox, mean};

/// Writes `card.gltf`: a black triangle about a metre across, at the origin, facing +Z. It has no camera or light.
fn with_card() -> Sandbox {
    let sandbox = Sandbox::new();
    let corners: [f32; 9] = [-0.5, -0.5, 0.0, 0.5, -0.5, 0.0, 0.0, 0.5, 0.0];
    sandbox.write("models/card.bin", corners.map(f32::to_le_bytes).as_flattened());
    let document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] } }],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [-0.5, -0.5, 0], "max": [0.5, 0.5, 0],
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "uri": "card.bin", "byteLength": 36 }],
    });
    sandbox.write("models/card.gltf", document.to_string());
    sandbox
}

fn render(sandbox: &Sandbox, arguments: &str) -> Rgb32FImage {
    let run = sandbox.run(&format!("render {arguments} --size 32x18 --spp 4 --out a.exr")).succeeds();
    assert_eq!(run.stdout(), "");
    sandbox.picture("a.exr")
}

/// The mean difference, as a share of the first picture's mean.
fn difference(a: &Rgb32FImage, b: &Rgb32FImage) -> f32 {
    a.iter().zip(b.iter()).map(|(a, b)| (a - b).abs()).sum::<f32>() / a.iter().sum::<f32>()
}

#[test]
fn a_model_with_no_camera_or_light_is_seen_whole_against_white() {
    let picture = render(&with_card(), "models/card.gltf");
    assert!(picture.get_pixel(16, 9)[0] < 0.2);
    for (x, y, width, height) in [(0, 0, 32, 1), (0, 17, 32, 1), (0, 0, 1, 18), (31, 0, 1, 18)] {
        assert!(mean(&picture.view(x, y, width, height).to_image()).abs_diff_eq(Vec3::ONE, 1e-3));
    }
}

#[test]
fn turning_the_view_of_the_whole_orbits_the_model() {
    let picture = render(&with_card(), "models/card.gltf --yaw 170 --pitch -20");
    assert!(picture.get_pixel(16, 9)[0] < 0.2);
}

#[test]
fn a_level_with_no_light_and_no_start_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("maps/bare.map", r#"{ "classname" "worldspawn" }"#);
    let warned = |level: &str| {
        let run = sandbox.run(&format!("render maps/{level}.map --out a.png --size 4x4 --spp 1")).succeeds();
        ["no light", "no info_player_start"].map(|warning| run.stderr().contains(warning))
    };
    assert_eq!([warned("bare"), warned("yard")], [[true; 2], [false; 2]]);
}

#[test]
fn in_a_model_yaw_turns_left_from_minus_z_and_pitch_looks_down() {
    let picture = render(&with_card(), "models/card.gltf --eye -2,2,2 --yaw -45 --pitch 35.26 --fov 2");
    assert!(mean(&picture).max_element() < 0.2, "the card should fill the view");
}

#[test]
fn the_sky_can_be_replaced_or_taken_away() {
    let sandbox = with_card();
    Rgb32FImage::from_pixel(8, 4, Rgb([0.25, 0.5, 4.0])).save(sandbox.path("sky.exr")).unwrap();
    let picture = render(&sandbox, "models/card.gltf --sky sky.exr");
    assert!(Vec3::from(picture.get_pixel(0, 0).0).abs_diff_eq(Vec3::new(0.25, 0.5, 4.0), 0.01));
    assert_eq!(mean(&render(&sandbox, "models/card.gltf --sky none")), Vec3::ZERO);
}

#[test]
fn a_spawn_is_an_eye_22_units_above_it_and_the_player_start_comes_last() {
    let sandbox = Sandbox::new();
    let view = |options| render(&sandbox, &format!("yard --data . --sky none {options}"));
    let (spawn, start) = (view("--spawn 1"), view(""));
    assert!(difference(&spawn, &view("--eye -40,-60,47 --yaw 45")) < 0.005);
    assert!(difference(&start, &view("--eye 0,0,47")) < 0.005);
    assert!(difference(&spawn, &start) > 0.1);
    assert_eq!(mean(&view("--pitch -60")), Vec3::ZERO, "a negative pitch should look up, into the dark");
}

#[test]
fn an_animation_holds_its_first_and_last_poses() {
    let sandbox = Sandbox::new().with_truth("motion");
    let at = |seconds: f32| render(&sandbox, &format!("motion.glb --time {seconds}"));
    let (first, last) = (at(0.0), at(1.0));
    assert!(difference(&first, &at(-3.0)) < 0.005 && difference(&last, &at(50.0)) < 0.005);
    assert!(difference(&first, &last) > 0.1);
}

#[test]
fn real_time_mode_ends_at_the_time_asked_for() {
    let sandbox = Sandbox::new().with_truth("motion");
    let real_time = render(&sandbox, "motion.glb --mode realtime --frames 40 --time 0.7");
    let reference = |seconds: f32| {
        sandbox.run(&format!("render motion.glb --size 32x18 --spp 32 --time {seconds} --out b.exr")).succeeds();
        difference(&sandbox.picture("b.exr"), &real_time)
    };
    let (at_start, at_end, a_run_later) = (reference(0.05), reference(0.7), reference(1.35));
    assert!(at_end < at_start.min(a_run_later), "{at_start} {at_end} {a_run_later}");
}

#[test]
fn a_png_is_exposed_for_the_eye_and_nothing_else_is_left_behind() {
    let sandbox = Sandbox::new();
    sandbox.write("out/View.PNG", "an older picture");
    sandbox.run("render orrery --size 33x19 --spp 4 --out out/View.PNG").succeeds();
    let picture = sandbox.picture("out/View.PNG");
    assert_eq!(picture.dimensions(), (33, 19));
    assert!((0.1..0.8).contains(&mean(&picture).y), "{}", mean(&picture));
    assert_eq!(fs::read_dir(sandbox.path("out")).unwrap().count(), 1);
    assert_ne!(fs::read_dir(sandbox.path("home/cache/pipelines")).unwrap().count(), 0);
}
