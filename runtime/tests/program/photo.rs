//! Photo mode, and the lens and the numbered frames of `sconce render`.

use glam::Vec3;
use image::Rgb32FImage;

use crate::{
    sandbox::{Sandbox, mean, vector},
    served::Served,
};

/// As a share of the second's mean. A lamp counts for no more than a bright wall.
fn difference(one: &Rgb32FImage, other: &Rgb32FImage) -> f32 {
    let differences = one.as_raw().iter().zip(other.as_raw()).map(|(a, b)| (a.min(2.0) - b.min(2.0)).abs());
    differences.sum::<f32>() / other.as_raw().iter().map(|value| value.min(2.0)).sum::<f32>()
}

#[test]
fn time_stops_while_the_view_flies_and_the_player_is_left_as_they_were() {
    let script = "wait 20; +jump; wait 4; -jump; state; photo; state
        setang 0 90; +forward; +attack; wait 40; -forward; -attack; state; photo; state; wait 1; state";
    let mut states = Sandbox::new().play("maps/yard.map", script).succeeds().json();
    let mut eye = |index: usize| {
        let camera = states[index].as_object_mut().unwrap().remove("camera").unwrap();
        vector(&camera.as_array().unwrap()[..3].into())
    };
    let flown = eye(2) - eye(1);
    assert!(flown.abs_diff_eq(Vec3::Y * 133.0, 5.0), "{flown}");
    assert!(states[1..4].iter().all(|state| *state == states[0]), "{states:#?}");
    assert_eq!(states[4]["tick"], states[0]["tick"].as_u64().unwrap() + 1);
}

#[test]
fn a_photograph_is_what_render_makes_with_the_same_lens() {
    let sandbox = Sandbox::new();
    // From here the player is out of sight.
    let script = "photo; setpos 40 0 46; setang 20 0; photo_fov 70; photo_aperture 300; photo_focus 0.3
        photo_size 40X30; photo_samples 64; photo_exposure -2; photo_save a.png; photo_format exr; screenshot";
    sandbox.play("maps/yard.map", script).succeeds();
    let view = "--eye 40,0,46 --pitch 20 --fov 70 --size 40x30 --aperture 300 --focus 0.3 --exposure -2";
    for (photograph, file) in [("a.png", "b.png"), ("home/pictures/sconce-001.exr", "b.exr")] {
        sandbox.run(&format!("render maps/yard.map {view} --out {file}")).succeeds();
        let (photograph, render) = (sandbox.picture(photograph), sandbox.picture(file));
        assert_eq!(photograph.dimensions(), (40, 30));
        assert!(difference(&photograph, &render) < 0.03, "{file}");
    }
}

#[test]
fn the_lens_blurs_all_but_what_it_is_focused_on() {
    let sandbox = Sandbox::new().with_truth("box");
    let render = |options: &str| {
        sandbox.run(&format!("render box.glb --size 32x32 --spp 128 --bounces 1 --out a.exr {options}")).succeeds();
        sandbox.picture("a.exr")
    };
    let pinhole = render("");
    let [focused, blurred] =
        ["auto", "0.2"].map(|it| difference(&render(&format!("--aperture 100 --focus {it}")), &pinhole));
    assert!(blurred > 3.0 * focused, "{blurred} and {focused}");
    sandbox.run("render box.glb --out a.png --aperture 9 --mode realtime").fails(2, &["--mode reference"]);
    sandbox.run("render box.glb --out a.png --focus 2,2").fails(2, &["0,0 to 1,1"]);
}

#[test]
fn the_sun_is_moved_if_there_is_one() {
    let sandbox = Sandbox::new();
    let sunny = r#""classname" "worldspawn"
        "_sunlight" "3000"
        "_sunlight_mangle" "0 -30 0""#;
    sandbox.write("maps/noon.map", sandbox.text("maps/yard.map").replace(r#""classname" "worldspawn""#, sunny));
    let render = |options: &str| {
        let run = sandbox.run(&format!("render {options} --pitch 89 --size 8x8 --spp 8 --out a.exr")).succeeds();
        (mean(&sandbox.picture("a.exr")).y, run.stderr().contains("no sun"))
    };
    let [(low, _), (high, false), (set, _)] = [0, 60, -60].map(|it| render(&format!("maps/noon.map --sun-raise {it}")))
    else {
        panic!("there is a sun")
    };
    assert!(((high - set) / (low - set) - 2.0).abs() < 0.1, "{low}, {high} and {set}");
    assert!(render("maps/yard.map --sun-turn 5").1);
}

#[test]
fn a_range_of_an_animation_or_a_demo_is_written_as_numbered_frames() {
    let sandbox = Sandbox::new().with_truth("motion");
    let render = |options: &str| sandbox.run(&format!("render {options} --size 16x9 --spp 2 --frames 2"));
    render("motion.glb --time 0.1 --until 0.3 --fps 10 --out f##x.exr").succeeds();
    render("motion.glb --time 0.3 --out last.exr").succeeds();
    assert!(sandbox.picture("f00x.exr") != sandbox.picture("f01x.exr") && !sandbox.path("f03x.exr").exists());
    assert!(mean(&sandbox.picture("f02x.exr")).abs_diff_eq(mean(&sandbox.picture("last.exr")), 1e-4));

    sandbox.play("maps/yard.map", "record a.demo; +forward; wait 20").succeeds();
    render("a.demo --time 0.4 --until end --fps 20 --mode realtime --out d.png").succeeds();
    assert!(sandbox.path("d-0002.png").exists() && !sandbox.path("d-0003.png").exists());

    render("maps/yard.map --until end --out a.png").fails(1, &["has no end"]);
    render("motion.glb --until 100000 --fps 1000 --out a.png").fails(1, &["at most"]);
    render("motion.glb --time 2 --until 1 --out a.png").fails(2, &["before --time"]);
}

#[test]
fn a_guest_cannot_fly_about_a_live_game() {
    let server = Served::start("");
    server.visit(&server.sandbox, "", "photo").fails(1, &["other people", "record"]);
    server.sandbox.play("maps/yard.map", "photo_save").fails(1, &["needs photo mode"]);
}
