//! Console variables, and what they do to the picture.

use crate::sandbox::{Sandbox, mean};

#[test]
fn a_variable_starts_as_the_options_say_and_is_set_in_either_form() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cfg", "SET Quality HIGH; quality\r\nscale Auto; scale\r\nvsync 1; set vsync");
    let options = "maps/yard.map --headless --quality low --scale 0.5 --vsync off";
    let run = sandbox.run(&format!("{options} +quality +scale +vsync --exec a.cfg +exposure -1.5 +exposure"));
    assert_eq!(run.succeeds().stdout(), "low\n0.5\noff\nhigh\nauto\non\n-1.5\n");
}

#[test]
fn help_lists_each_variable_with_its_value_and_its_choices() {
    let run = Sandbox::new().run("maps/yard.map --headless +set view normals +help").succeeds();
    let line = |start| run.stdout().lines().find(|line| line.starts_with(start)).expect(start);
    assert!(line("view normals").contains("history or split"));
    assert!(line("target_fps auto").contains("from 1 to 1000"));
}

#[test]
fn a_wrong_value_is_refused_with_the_right_ones() {
    let sandbox = Sandbox::new();
    for (command, saying) in [
        ("+quality ultra", "quality cannot be \"ultra\": expected low, medium or high"),
        ("+set scale 2", "auto, or a number from 0.1 to 1"),
        ("+bloom NaN", "a number from 0 to 1"),
        ("+vsync maybe", "on or off"),
        ("+view albedo normals", "usage: set NAME [VALUE]"),
        ("+set gamma 2", "no variable \"gamma\"; there are quality, scale"),
    ] {
        sandbox.run(&format!("maps/yard.map --headless {command}")).fails(1, &[saying]);
    }
    sandbox.run("render maps/yard.map --out a.png --view sepia").fails(2, &["albedo, normals"]);
    sandbox.run("render maps/yard.map --out a.png --view albedo").fails(2, &["--mode realtime"]);
}

#[test]
fn exposure_changes_what_a_player_sees_and_not_the_radiance() {
    let sandbox = Sandbox::new();
    let shots = "+screenshot a.png +screenshot a.exr +exposure 2 +screenshot b.png +bloom 1 +screenshot b.exr";
    sandbox.run(&format!("maps/yard.map --headless --size 32x18 +setang 45 0 +wait 2 {shots}")).succeeds();
    assert!(mean(&sandbox.picture("b.png")).y > mean(&sandbox.picture("a.png")).y + 0.15);
    assert_eq!(sandbox.picture("a.exr"), sandbox.picture("b.exr"));
}
