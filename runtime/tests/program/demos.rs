//! Recording what a player sees, and seeing it again.

use std::fs;

use image::imageops::crop_imm;

use crate::{
    sandbox::{Sandbox, mean, vector},
    served::Served,
};

#[test]
fn a_demo_shows_each_moment_again_through_a_change_of_level() {
    let sandbox = Sandbox::new();
    let script = "wait 8; record 'My ../Run'; +forward; wait 40; state; -forward; wait 240; map orrery; wait 40; state";
    let played = sandbox.play("maps/yard.map", script).succeeds().json();
    assert_eq!(fs::read_dir(sandbox.path("home/demos")).unwrap().count(), 1, "quitting finishes it");

    let script = "demo 'my ../run'; demo_pause; demo_seek 99; state; demo_seek 1; state";
    let shown = sandbox.play("", script).succeeds().json();
    for (played, shown) in played.iter().zip(shown.iter().rev()) {
        assert_eq!(played["map"], shown["map"]);
        assert!(vector(&played["origin"]).distance(vector(&shown["origin"])) < 8.0, "{played} {shown}");
    }
}

#[test]
fn a_demo_of_a_remote_game_finds_its_files_in_the_cache_or_names_them() {
    let (server, guest) = (Served::start(""), Sandbox::new());
    let played = server.visit(&guest, "", "record a.demo; +forward; wait 20; -forward; wait 40; state; stop");
    let played = played.succeeds().json();
    drop(server);
    let watch = |options| guest.play(options, "demo a.demo; wait 200; state");
    assert_eq!(watch("").succeeds().json()[0]["origin"], played[0]["origin"]);

    fs::remove_dir_all(guest.path("home/cache")).unwrap();
    watch("").fails(1, &["a.demo", "maps/yard.map", "--data"]);
    watch("--data .").succeeds();
}

#[test]
fn a_demo_is_rendered_from_its_players_eye_in_both_modes() {
    let sandbox = Sandbox::new();
    sandbox.play("maps/yard.map", "setang 40 0; record a.demo; wait 40; setang -80 0; wait 40").succeeds();
    let brightness = |scene: String| {
        sandbox.run(&format!("render {scene} --size 32x18 --out a.exr")).succeeds();
        // The weapon is at the lower right.
        mean(&crop_imm(&sandbox.picture("a.exr"), 0, 0, 12, 8).to_image()).y
    };
    for (time, pitch) in [(0.5, 40), (1.8, -80)] {
        let expected = brightness(format!("maps/yard.map --eye 0,0,46 --pitch {pitch} --spp 16"));
        for mode in ["--spp 16", "--mode realtime --frames 8"] {
            let found = brightness(format!("a.demo --time {time} {mode}"));
            assert!((found / expected - 1.0).abs() < 0.15, "{mode} at {time}: {found}, and not {expected}");
        }
    }
    sandbox.run("render a.demo --time 60 --out a.png").fails(1, &["lasts 2 seconds"]);
}

#[test]
fn a_damaged_demo_is_refused_by_name() {
    let sandbox = Sandbox::new();
    sandbox.play("maps/yard.map", "record a.demo; wait 40; stop").succeeds();
    assert_eq!(sandbox.run("check a.demo --json").succeeds().json()[0][0]["contents"]["seconds"], 1.0);

    let whole = fs::read(sandbox.path("a.demo")).unwrap();
    let changed = |place: usize| [&whole[..place], &[whole[place] + 1], &whole[place + 1..]].concat();
    for (bytes, saying) in
        [(whole[..whole.len() - 12].to_vec(), "cut short"), (changed(24), "checksum"), (changed(8), "newer")]
    {
        sandbox.write("b.demo", bytes);
        sandbox.run("check b.demo").fails(1, &["b.demo", saying]);
        sandbox.run("--headless +demo b.demo").fails(1, &["b.demo", saying]);
    }
    sandbox.play("maps/yard.map", "record c.demo; stop").fails(1, &["no time passed"]);
    assert!(!sandbox.path("c.demo").exists());
}

#[test]
fn a_demo_that_was_never_finished_plays_as_far_as_it_goes() {
    let sandbox = Sandbox::new();
    sandbox.play("maps/yard.map", "record a.demo; wait 300; stop").succeeds();
    let whole = fs::read(sandbox.path("a.demo")).unwrap();
    sandbox.write("b.demo.part", &whole[..whole.len() - 20]);
    for name in ["b.demo.part", "b.demo"] {
        let state = sandbox.run(&format!("--headless +demo {name} +demo_seek 99 +state")).succeeds().json();
        assert!((200..210).contains(&state[0]["tick"].as_u64().unwrap()), "{state:?}");
    }
    sandbox.run("check b.demo.part").succeeds();
}
