//! The menu in a window on Xvfb, worked by real keys and clicks.

use std::{fs, process::Child};

use glam::Vec3;

use crate::{
    sandbox::{Live, Sandbox, eventually, vector},
    window::Display,
};

/// `sconce` with nothing to do but open its menu, in a game folder whose first level is the yard.
struct Program<'a> {
    process: Child,
    display: &'a Display,
    sandbox: &'a Sandbox,
}

impl<'a> Program<'a> {
    fn start(sandbox: &'a Sandbox, display: &'a Display) -> Self {
        sandbox.write(&format!("maps/{}.map", sconce_data::START_LEVEL), sandbox.text("maps/yard.map"));
        sandbox.write(&format!("maps/{}.lua", sconce_data::START_LEVEL), "");
        let process = sandbox.command("--data . --size 360x270 --scale 0.1").env("DISPLAY", &display.name).spawn();
        let mut program = Self { process: process.unwrap(), display, sandbox };
        eventually("the first frame is drawn", || {
            assert_eq!(program.process.try_wait().unwrap(), None);
            display.has_window("^Sconce$").then_some(())
        });
        program
    }

    fn keys(&self, keys: &str) {
        self.display.xdotool(&format!("key {keys}"));
    }

    /// Waits until a save has its picture, which shows that its game is being drawn.
    fn pictures(&self, save: &str) {
        let path = self.sandbox.path(&format!("home/saves/{save}.jpg"));
        eventually(save, || path.exists().then_some(()));
    }

    /// Where the player is, by the key for a quick save.
    fn origin(&self) -> Vec3 {
        let _ = fs::remove_file(self.sandbox.path("home/saves/quick.sav"));
        eventually("there is a quick save", || {
            self.keys("F5");
            self.sandbox.path("home/saves/quick.sav").exists().then_some(())
        });
        origin_in(self.sandbox, "quick")
    }

    /// Taps a key until the player has gone some way along +X from a place, and returns where they stop.
    fn walks_with(&self, key: &str, from: Vec3) -> Vec3 {
        eventually("the player has walked", || {
            self.display.xdotool(&format!("keydown {key} sleep 0.1 keyup {key} sleep 1"));
            Some(self.origin()).filter(|origin| origin.x > from.x + 8.0)
        })
    }

    /// From the front page of a game.
    fn quits(mut self) {
        self.keys("Up Return Return");
        assert!(eventually("the game exits", || self.process.try_wait().unwrap()).success());
    }
}

impl Drop for Program<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn origin_in(sandbox: &Sandbox, save: &str) -> Vec3 {
    vector(&sandbox.play("", &format!("load '{save}'; state")).succeeds().json()[0]["origin"])
}

#[test]
fn a_key_that_is_rebound_and_a_game_that_is_saved_are_there_at_the_next_start() {
    let (sandbox, display) = (Sandbox::new(), Display::start());
    let game = Program::start(&sandbox, &display);
    // Options, Controls, Keys, Forward; and then back, for a new game.
    game.keys("Up Up Return Up Return Return Return i Escape Escape Escape");
    sandbox.comes_to_say("home/settings.cfg", "bind i +forward");
    game.keys("Down Down Return Return");
    game.pictures("auto-start");
    game.walks_with("i", game.origin());
    game.keys("Escape Down Return Return");
    let name = format!("{} 1", sconce_data::START_LEVEL);
    game.pictures(&name);
    let saved = origin_in(&sandbox, &name);
    game.keys("Up");
    game.quits();

    fs::remove_file(sandbox.path("home/saves/quick.sav")).unwrap();
    let game = Program::start(&sandbox, &display);
    // With the mouse: Load game, which is third now that there is one to continue, and then the newest.
    display.xdotool("mousemove 60 131 click 1 mousemove 60 68 click 1");
    assert!(game.origin().distance(saved) < 0.1 && saved.x > 8.0, "{saved}");
    display.xdotool("keydown w sleep 0.2 keyup w");
    assert!(game.origin().distance(saved) < 0.1, "W should be unbound");
    game.walks_with("i", saved);
    game.keys("Escape");
    game.quits();
}

#[test]
fn the_menu_and_losing_the_focus_pause_a_game_alone_but_not_a_hosted_one() {
    let (sandbox, display) = (Sandbox::new(), Display::start());
    let mut game = Live::start(sandbox.command("maps/yard.map --size 96x54").env("DISPLAY", &display.name));
    let is_running = |game: &mut Live| {
        let ticks = |game: &mut Live| [game.state_after("")["tick"].to_string(), game.answer("lua return Time()")];
        let before = ticks(game);
        display.xdotool("sleep 0.5");
        let after = ticks(game);
        [0, 1].map(|side| before[side] != after[side])
    };
    let after = |input: &str, runs: bool, game: &mut Live| {
        display.xdotool(input);
        eventually(input, || (is_running(game) == [runs; 2]).then_some(()));
    };
    after("sleep 0", true, &mut game);
    after("key Escape", false, &mut game);
    after("key Escape", true, &mut game);
    after("search --maxdepth 0 --name .* windowfocus %1", false, &mut game);
    let tick = game.state_after("")["tick"].as_u64().unwrap();
    assert!(game.state_after("wait 8")["tick"].as_u64().unwrap() >= tick + 6, "a script should be given its ticks");
    after("search --name Sconce windowfocus %1", true, &mut game);
    game.answer("host 127.0.0.1:0");
    after("key Escape sleep 1", true, &mut game);
    game.quits();
}

#[test]
fn bots_join_play_through_a_change_of_level_and_leave() {
    let script = "bots 2; wait 40; map maps/yard.map; wait 400; scores; bots 1; wait 40; scores; bots";
    let printed = Sandbox::new().play("maps/yard.map +mode deathmatch", script).succeeds().json();
    let players = printed[0]["players"].as_array().unwrap();
    assert!(players.iter().any(|player| player["deaths"] != 0), "nobody has been shot: {players:?}");
    assert_eq!((players.len(), printed[1]["players"].as_array().unwrap().len(), printed[2].as_u64()), (3, 2, Some(1)));
}

#[test]
fn a_level_of_another_game_folder_is_found_again_by_its_save() {
    let sandbox = Sandbox::new();
    sandbox.write("mod/maps/far.map", sandbox.text("maps/yard.map"));
    sandbox.play("", "once skill 2; map far mod; save s").succeeds();
    let run = sandbox.play("", "load s; state; skill").succeeds();
    assert_eq!((run.json()[0]["map"].as_str(), run.json()[1].as_u64()), (Some("far"), Some(1)));
}
