//! `sconce view`.

use std::process::Stdio;

use crate::{
    sandbox::{Sandbox, eventually},
    window::Display,
};

#[test]
fn each_mode_and_choice_draws_its_own_picture_of_the_model() {
    let sandbox = Sandbox::new();
    let picture = |options: &str| {
        sandbox.run(&format!("view models/automaton.glb --size 128x64 --scale 0.5 --out a.png {options}")).succeeds();
        // The panel has the left half.
        image::imageops::crop_imm(&sandbox.picture("a.png"), 66, 0, 62, 64).to_image()
    };
    let wire = "--mode wireframe";
    let options =
        ["", "--mode textured", "--mode points", wire, &format!("{wire} --skeleton"), &format!("{wire} --time 2")];
    let pictures = options.map(picture);
    for (at, one) in pictures.iter().enumerate() {
        let corner = one.get_pixel(61, 0);
        assert!(one.pixels().filter(|pixel| (pixel[2] - corner[2]).abs() > 0.1).count() > 50, "{}", options[at]);
        assert!(!pictures[..at].contains(one), "{}", options[at]);
    }
}

#[test]
fn a_wrong_model_or_animation_is_refused_with_what_would_be_right() {
    let sandbox = Sandbox::new();
    sandbox.run("view maps/yard.map").fails(1, &["maps/yard.map", "not a model", ".md2"]);
    sandbox.run("view models/automaton.glb --animation dance").fails(1, &["no animation dance; it has: "]);
    sandbox.run("view models/automaton.glb").fails(1, &["no display", "--out"]);
}

#[test]
fn the_window_takes_the_mouse_and_keys_and_closes_on_escape() {
    let (sandbox, display) = (Sandbox::new(), Display::start());
    let mut command = sandbox.command("view models/automaton.glb --size 160x90 --mode points");
    let mut viewer = command.env("DISPLAY", &display.name).stderr(Stdio::null()).spawn().unwrap();
    display.xdotool("search --sync --onlyvisible --name automaton.glb");
    let status = eventually("it closes", || {
        display.xdotool("mousemove 120 40 mousedown 1 mousemove 140 50 mouseup 1 click 4 key 2 b Right Down Escape");
        viewer.try_wait().unwrap()
    });
    assert!(status.success(), "{status}");
}
