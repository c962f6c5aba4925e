//! Going from level to level.

use sconce_game_tests::{Layout, Match, assert_near};
use sconce_shared::ServerGame;

use crate::movers::{was_fired, with_witness};

/// A level with an exit for each of these `map` keys, named `to0`, `to1` and so on.
fn level(exits: &[&str]) -> Layout {
    let base = with_witness(Layout::field(), "seen");
    let base = base.point("info_player_start", [70.0, 0.0, 24.0], &[("targetname", "Cellar")]);
    let exit = |level: Layout, (number, map): (u32, &&str)| {
        level.entity("target_changelevel", &[("targetname", &format!("to{number}")), ("map", map)])
    };
    (0..).zip(exits).fold(base, exit)
}

fn leave(game: &mut Match, exit: &str) {
    game.fire(exit, 0.1);
    game.follow_exit();
}

#[test]
fn an_exit_skips_cinematics_and_names_the_start() {
    let exit = [("map", "intro.cin+*next$cellar+outro.pcx")];
    let first = Layout::field().box_entity("trigger_changelevel", &exit, [-32.0; 3], [32.0; 3]);
    let mut game = Match::on(&first.file("maps/next.map", &level(&[]).text()));
    game.run_seconds(0.5);
    game.follow_exit();
    assert_eq!((game.player(0).state()["map"].clone(), game.server.take_next_level()), ("next".into(), None));
    assert_near!(game.player(0).feet().x, 70);
}

#[test]
fn a_level_is_as_it_was_left_until_a_star_and_a_player_keeps_what_they_have() {
    let hub = level(&["next"]).point("misc_crate", [300.0, 0.0, 16.0], &[("targetname", "box")]);
    let hub = hub.script("function OnPlayerEnter() state.visits = (state.visits or 0) + 1 end");
    for (way_back, is_kept) in [("to0", true), ("to1", false)] {
        let mut game = Match::on(&hub.clone().file("maps/next.map", &level(&["test$cellar", "*test"]).text()));
        game.lua(
            "Find('box'):SetOrigin(vector.create(600, 0, 16)) Players()[1]:Give('coin', 3) Players()[1]:Damage(9)",
        );
        game.fire("seen", 1.0);
        leave(&mut game, "to0");
        assert!(!was_fired(&game, "seen"));

        let save = game.server.save().unwrap();
        game.change_level("test");
        assert_eq!((game.progress()["items"]["coin"].as_u64(), game.health()), (None, 100), "`map` is a new game");
        game.load(&save).unwrap();

        leave(&mut game, way_back);
        game.run_seconds(0.5);
        assert_eq!((game.progress()["items"]["coin"].as_u64(), game.health()), (Some(3), 91));
        assert_eq!((was_fired(&game, "seen"), game.world().players().count()), (is_kept, 1));
        assert_near!(game.stance("box").origin.x, if is_kept { 600 } else { 300 }, 0.5);
        assert_eq!(game.lua("state.visits"), if is_kept { "2" } else { "1" });
        leave(&mut game, "to0");
    }
}

#[test]
fn a_cross_level_target_fires_when_all_of_its_flags_have_been_set_elsewhere() {
    let hub = level(&["next"]).entity("target_crosslevel_target", &[("spawnflags", "5"), ("target", "seen")]);
    let setter =
        |level: Layout, flag| level.entity("target_crosslevel_trigger", &[("targetname", flag), ("spawnflags", flag)]);
    let next = ["1", "4"].into_iter().fold(level(&["test"]), setter);
    let mut game = Match::on(&hub.file("maps/next.map", &next.text()));
    for (flag, fires) in [("1", false), ("4", true)] {
        leave(&mut game, "to0");
        game.fire(flag, 0.1);
        leave(&mut game, "to0");
        game.run_seconds(1.5);
        assert_eq!(was_fired(&game, "seen"), fires);
    }
}

#[test]
fn an_exit_to_a_missing_level_leaves_the_game_running() {
    let mut game = Match::on(&level(&["nowhere"]));
    game.fire("to0", 0.1);
    let next = game.server.take_next_level().unwrap();
    let error = game.server.change_level(std::sync::Arc::new(level(&[]).files()), &next).unwrap_err();
    assert!(error.to_string().contains("nowhere"), "{error}");
    game.fire("seen", 0.1);
    assert!(was_fired(&game, "seen"));
}
