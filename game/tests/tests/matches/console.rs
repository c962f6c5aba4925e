//! The game's console commands.

use sconce_formats::MemoryFiles;
use sconce_game_tests::{Layout, Match};
use sconce_server::Server;
use sconce_shared::{ClientGame, CommandError, ServerGame, Trust};
use serde_json::{Value, json};

fn entities(game: &mut Match, arguments: &[&str]) -> Vec<Value> {
    serde_json::from_str(&game.server.command("entities", arguments).unwrap()).unwrap()
}

#[test]
fn state_is_up_to_date_at_once_after_setpos_and_after_waiting() {
    let mut game = Match::on(&Layout::field());
    let tick = game.player(0).state()["tick"].as_u64().unwrap();
    game.player(0).run("setpos 10 -20.5 300; setang 22.5 -90");
    let expected = json!({
        "tick": tick, "map": "test", "origin": [10.0, -20.5, 300.0], "velocity": [0.0, 0.0, 0.0],
        "on_ground": false, "health": 100, "armor": 0, "weapon": "pistol", "ammo": null,
        "angles": [22.5, 270.0, 0.0], "noclip": false,
    });
    assert_eq!(game.player(0).state(), expected);
    assert_eq!(entities(&mut game, &["player"]).last().unwrap()["origin"], expected["origin"]);

    game.run_ticks(10);
    let state = game.player(0).state();
    assert_eq!((&state["tick"], &state["origin"][2]), (&json!(tick + 10), &json!(275.0)));
    assert_eq!(state["velocity"], json!([0.0, 0.0, -200.0]));
}

#[test]
fn a_flood_of_setpos_ends_at_the_last() {
    let mut game = Match::on(&Layout::field());
    (1..=500).for_each(|x| game.player(0).run(&format!("setpos {x} 0 24")));
    game.run_ticks(20);
    assert_eq!(entities(&mut game, &["player"]).last().unwrap()["origin"], json!([500.0, 0.0, 24.0]));
}

#[test]
fn entities_lists_those_whose_class_or_name_matches() {
    let gate = Layout::default().block([64.0, 0.0, 0.0], [72.0, 64.0, 64.0]);
    let level = Layout::field()
        .brush_entity("func_door", &[("targetname", "Gate"), ("angle", "90"), ("health", "5")], gate)
        .entity("light", &[("origin", "1 2 3"), ("targetname", "door_lamp")]);
    let mut game = Match::on(&level);
    assert_eq!((entities(&mut game, &[]).len(), entities(&mut game, &["door"]).len()), (5, 2));
    assert_eq!(entities(&mut game, &["nothing"]).len(), 0);
    let zero = [0.0; 3];
    let door =
        json!({"id": 3, "classname": "func_door", "targetname": "Gate", "origin": zero, "angles": zero, "health": 5});
    assert_eq!(entities(&mut game, &["gate"]), [door]);
}

#[test]
fn a_wrong_argument_is_named_and_changes_nothing() {
    let mut game = Match::on(&Layout::field());
    let before = game.player(0).state();
    for (line, message) in [
        ("setpos 1 2", "expected 3 arguments, got 2; usage: setpos X Y Z"),
        ("setpos 1 two 3", "\"two\" is not a number; usage: setpos X Y Z"),
        ("setpos 1 2 1e30", "each coordinate must be within 1048576 of zero; usage: setpos X Y Z"),
        ("setang NaN 0", "\"NaN\" is not a number; usage: setang PITCH YAW"),
        ("noclip on", "expected 0 arguments, got 1; usage: noclip"),
        ("+forward 10", "expected 0 arguments, got 1; usage: +forward"),
        ("weapon 1.5", "expected 1 to 4; usage: weapon N"),
        ("+fly", "there is no command \"+fly\""),
        ("forward", "there is no command \"forward\""),
    ] {
        assert_eq!(game.player(0).try_line(line).unwrap_err().to_string(), message);
    }
    assert_eq!(game.player(0).state(), before);
    assert!(matches!(game.server.command("entities", &["a", "b"]), Err(CommandError::Arguments { .. })));
    assert_eq!(Server::default().command("entities", &[]), Err(CommandError::NoLevel));
}

#[test]
fn every_command_that_is_listed_exists() {
    let mut game = Match::on(&Layout::field());
    let commands = game.player(0).client.commands();
    assert_eq!(commands.len(), 26);
    for help in commands {
        assert!(!matches!(game.player(0).try_line(help.name()), Err(CommandError::Unknown(_))), "{help:?}");
    }
}

#[test]
fn a_remote_player_may_cheat_only_if_the_server_allows_it() {
    for (cheats, outcome) in [(false, Err(CommandError::NeedsCheats)), (true, Ok(String::new()))] {
        let mut game = Match::new(Server::default(), Layout::field().files(), "test");
        let mut rules = sconce_shared::Rules::default();
        rules.cheats = cheats;
        game.server.set_rules(rules);
        let guest = game.join(Trust::Remote);
        assert_eq!(game.player(guest).try_line("setpos 0 0 99"), outcome);
        assert_eq!(game.player(guest).try_line("noclip"), outcome);
        game.run_seconds(1.0);
        assert_eq!(game.player(guest).pawn().origin().z == 99.0, cheats);
    }
}

#[test]
fn a_level_that_fails_to_load_leaves_the_game_running() {
    let mut game = Match::on(&Layout::field());
    let error = game.server.change_level(std::sync::Arc::new(MemoryFiles::new()), "nowhere").unwrap_err();
    assert!(error.to_string().contains("nowhere"));
    game.player(0).run("+forward");
    game.run_seconds(1.0);
    assert!(entities(&mut game, &["player"]).last().unwrap()["origin"][0].as_f64().unwrap() > 250.0);
}
