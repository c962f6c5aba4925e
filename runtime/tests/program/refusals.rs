//! Wrong calls end with status 2, and bad input with status 1. Both say why, and neither needs a GPU.

use std::{fs, io};

use crate::sandbox::{Run, Sandbox};

#[test]
fn a_wrong_call_says_what_would_be_right() {
    let sandbox = Sandbox::new();
    for (arguments, saying) in [
        ("render yard", "--out"),
        ("render yard --out a.jpg", ".png or .exr"),
        ("render yard --out a.png --size 640", "1280x720"),
        ("render yard --out a.png --size 0x90", "from 1 to"),
        ("render yard --out a.png --eye 1,2", "three numbers"),
        ("render yard --out a.png --eye 1,2,3 --spawn 0", "cannot be used with"),
        ("render yard --out a.png --spp 0", "--spp"),
        ("render yard --out a.png --time nan", "expected a number"),
        ("bench yard --scale 2", "from 0.1 to 1"),
        ("bench yard --fov -5", "from 1 to 179"),
        ("bench yard --quality best", "low, medium or high"),
        ("--data . render yard --out a.png", "goes first"),
        ("--headless --frobnicate", "--frobnicate"),
    ] {
        assert_eq!(sandbox.run(arguments).fails(2, &[saying]).stdout(), "");
    }
}

#[test]
fn a_missing_file_is_named() {
    let sandbox = Sandbox::new();
    for arguments in [
        "render absent --out a.png",
        "bench absent.glb",
        "absent --headless",
        "--headless --data absent",
        "--headless --exec absent.cfg",
        "render maps/yard.map --sky absent.exr --out a.png",
    ] {
        sandbox.run(arguments).fails(1, &["absent"]);
    }
}

#[test]
fn a_broken_scene_is_named_and_leaves_the_old_picture() {
    let sandbox = Sandbox::new().with_truth("box");
    sandbox.write("cut.glb", &fs::read(sandbox.path("box.glb")).unwrap()[..3000]);
    sandbox.write("junk.bsp", [7; 500]);
    sandbox.write("a.png", "the old picture");
    sandbox.run("render cut.glb --out a.png").fails(1, &["cut.glb"]);
    sandbox.run("render junk.bsp --out a.png").fails(1, &["error: junk.bsp: "]);
    sandbox.run("render box.glb --sky junk.bsp --out a.png").fails(1, &["sky junk.bsp"]);
    assert_eq!(fs::read(sandbox.path("a.png")).unwrap(), b"the old picture");
}

#[test]
fn a_bad_output_path_is_refused_before_the_scene_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("folder.png/file", "");
    sandbox.run("render absent --out nowhere/a.png").fails(1, &["nowhere/a.png", "no folder nowhere"]);
    sandbox.run("render absent --out folder.png").fails(1, &["folder.png", "it is a folder"]);
    sandbox.run("bench absent --profile-out nowhere/a.puffin").fails(1, &["nowhere/a.puffin"]);
}

#[test]
fn a_spawn_that_is_not_there_is_refused() {
    let sandbox = Sandbox::new().with_truth("box");
    sandbox.run("bench ./maps/yard.map --spawn 2").fails(1, &["./maps/yard.map", "0 to 1"]);
    sandbox.run("bench box.glb --spawn 0").fails(1, &["--eye"]);
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_playing_says_what_else_there_is() {
    Sandbox::new().run("").fails(1, &["DISPLAY", "--headless", "sconce render"]);
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let run = Sandbox::new().run("bench \x1b[2J.glb").fails(1, &["[2J.glb"]);
    assert!(!run.stderr().contains('\x1b'));
}

#[test]
fn a_closed_standard_output_is_no_failure() {
    let (reader, writer) = io::pipe().unwrap();
    drop(reader);
    Run::of(Sandbox::new().command("--headless +state +help").stdout(writer)).succeeds();
}
