//! Console commands in a headless game.

use glam::Vec3;

use crate::sandbox::{Live, Run, Sandbox, mean, vector};

const WALK: &str = "setpos 10 -20 25\nsetang 0 90\n+forward\nwait 40\nstate\n";

#[test]
fn with_no_level_the_built_in_one_starts() {
    let states = Sandbox::new().run("--headless +wait 40 +state").succeeds().json();
    assert_eq!(states[0]["map"], sconce_data::START_LEVEL);
    assert_eq!(states[0]["on_ground"], true);
}

#[test]
fn wait_lets_exactly_that_many_ticks_pass() {
    let states = Sandbox::new().run("yard --data . --headless +state +wait 37 +state +wait 0 +state +wait +state");
    let ticks: Vec<_> = states.succeeds().json().iter().map(|state| state["tick"].as_u64().unwrap()).collect();
    assert_eq!(ticks, [0, 37, 37, 38].map(|passed| ticks[0] + passed));
}

#[test]
fn the_command_line_holds_buttons_and_takes_negative_numbers() {
    let arguments = "maps/yard.map +setpos -100 -50.5 25 +setang -10 180 +forward --headless +wait 40 +state \
                     -forward +wait 40 +state ++back +wait 40 +state";
    let states = Sandbox::new().run(arguments).succeeds().json();
    for (state, speed) in states.iter().zip([-300.0, 0.0, 300.0]) {
        assert!(vector(&state["velocity"]).abs_diff_eq(speed * Vec3::X, 2.0), "{state}");
        assert!((vector(&state["origin"]).y + 50.5).abs() < 0.5, "{state}");
    }
    assert_eq!(states.len(), 3);
}

#[test]
fn commands_and_files_run_in_the_order_given_until_quit() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cfg", "echo two");
    sandbox.write("b.cfg", "echo \"four; // and\" 'a  half'\nquit\necho never");
    let run = sandbox.run("--headless +echo one --exec a.cfg +echo three --exec=b.cfg +echo never").succeeds();
    assert_eq!(run.stdout(), "one\ntwo\nthree\nfour; // and a  half\n");
}

#[test]
fn a_script_means_the_same_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let state_from = |script: &[u8]| {
        sandbox.write("walk.cfg", script);
        sandbox.run("maps/yard.map --headless --exec walk.cfg").succeeds().json().remove(0)
    };
    let clean = state_from(WALK.as_bytes());
    assert!(vector(&clean["origin"]).y > 200.0, "{clean}");

    let windows = format!("\u{feff}{}", WALK.replace('\n', "\r\n"));
    let utf16: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = "# a walk\n\n\tSetPos  \"10\" -20 25 // here\nSETANG 0 90;+Forward ; wait 40\nstate";
    let carriage_returns = typed.replace('\n', "\r");
    for script in [windows.as_bytes(), &utf16, typed.as_bytes(), carriage_returns.as_bytes()] {
        assert_eq!(state_from(script), clean);
    }
}

#[test]
fn a_mistake_ends_the_script_and_names_its_line() {
    let sandbox = Sandbox::new();
    let long = "x".repeat(100_000);
    for (line, saying) in [
        ("dance", "no command \"dance\""),
        ("wait -1", "usage: wait"),
        ("setpos 1 2", "usage: setpos X Y Z"),
        ("map absent", "no level absent"),
        ("screenshot a.gif", ".png or .exr"),
        ("screenshot nowhere/a.png", "no folder nowhere"),
        ("echo \"open", "never closes"),
        (&long, "64 KiB"),
    ] {
        sandbox.write("bad.cfg", format!("wait 1\r\n\r{line}\necho after"));
        assert_eq!(sandbox.run("--headless --exec bad.cfg").fails(1, &["bad.cfg:3: ", saying]).stdout(), "");
    }
}

#[test]
fn standard_input_is_answered_line_by_line() {
    let sandbox = Sandbox::new();
    let mut game = Live::start(&mut sandbox.command("--headless"));
    assert_eq!(game.state_after("wait 1")["map"], sconce_data::START_LEVEL);
    let arrived = game.state_after("map maps/yard.map");
    assert_eq!(arrived["map"], "yard");
    assert_eq!(game.state_after(""), arrived, "the game should stand still between lines");
    game.quits();
}

#[test]
fn only_a_screenshot_needs_vulkan() {
    let sandbox = Sandbox::new();
    let run = |arguments| Run::of(sandbox.command(arguments).env("VK_DRIVER_FILES", sandbox.path("none.json")));
    run("--headless +wait 5 +state").succeeds();
    run("--headless +screenshot a.png").fails(1, &["+screenshot", "Vulkan"]);
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_script_with_a_screenshot_looks_for_a_device() {
    let sandbox = Sandbox::new();
    // This is read only once no device has been found, and then it is warned of.
    sandbox.write("cache/sconce/tools/vulkan.json", "junk");
    for (script, looks) in [("state // screenshot a.png", false), ("quit; ScreenShot a.png", true)] {
        sandbox.write("a.cfg", script);
        let mut command = sandbox.command("maps/yard.map --headless --exec a.cfg");
        command.env("VK_DRIVER_FILES", sandbox.path("none.json")).env("XDG_CACHE_HOME", sandbox.path("cache"));
        assert_eq!(Run::of(&mut command).succeeds().stderr().contains("vulkan.json"), looks, "{script}");
    }
}

#[test]
fn a_screenshot_shows_what_the_player_faces() {
    let sandbox = Sandbox::new();
    let script = "+setang 45 0 +wait 2 +screenshot floor.exr +setang -80 0 +wait 2 +screenshot sky.exr";
    sandbox.run(&format!("maps/yard.map --headless --size 32x18 {script}")).succeeds();
    let (floor, sky) = (sandbox.picture("floor.exr"), sandbox.picture("sky.exr"));
    assert_eq!(floor.dimensions(), (32, 18));
    assert!(mean(&floor).min_element() > 0.0 && mean(&floor) != mean(&sky), "{} {}", mean(&floor), mean(&sky));
    assert_eq!(sky.get_pixel(0, 0), sky.get_pixel(31, 0));
}
