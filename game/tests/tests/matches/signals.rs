//! Triggers, targets and wires.

use sconce_game_tests::{Layout, Match, assert_near};
use sconce_shared::ServerGame;

use crate::movers::{was_fired, with_witness};

/// A field with a witness named `seen`, and a volume around the start.
fn volume(class: &str, keys: &[(&str, &str)]) -> Layout {
    with_witness(Layout::field(), "seen").box_entity(class, keys, [-32.0, -32.0, 0.0], [32.0, 32.0, 64.0])
}

#[test]
fn a_trigger_fires_as_often_as_its_keys_allow() {
    let cases: [(_, &[_], _); 7] = [
        ("trigger_multiple", &[], true),
        ("trigger_multiple", &[("wait", "2")], false),
        ("trigger_multiple", &[("angle", "180")], false),
        ("trigger_multiple", &[("spawnflags", "4")], false),
        ("trigger_multiple", &[("spawnflags", "512")], false),
        ("trigger_once", &[], false),
        ("func_timer", &[("spawnflags", "1"), ("wait", "0.1")], true),
    ];
    for (class, keys, fires_thrice) in cases {
        let counter = [("targetname", "count"), ("count", "3"), ("target", "seen")];
        let mut game =
            Match::on(&volume(class, &[keys, &[("target", "count")]].concat()).entity("trigger_counter", &counter));
        game.run_seconds(2.0);
        assert_eq!(was_fired(&game, "seen"), fires_thrice, "{class} {keys:?}");
    }
}

#[test]
fn targets_and_wires_wait_for_their_delay() {
    let cases: [(_, &[_]); 4] = [
        ("trigger_once", &[("target", "SEEN"), ("delay", "1")]),
        ("trigger_always", &[("target", "seen"), ("delay", "1")]),
        ("trigger_once", &[("OnTrigger", "seen.Open 1")]),
        ("trigger_once", &[("ontrigger", " nothing.Dim( 2 ) ;seen.OPEN()  1.0; ")]),
    ];
    for (class, keys) in cases {
        let mut game = Match::on(&volume(class, keys));
        game.run_seconds(0.9);
        assert!(!was_fired(&game, "seen"));
        game.run_seconds(0.3);
        assert!(was_fired(&game, "seen"), "{keys:?}");
    }
}

#[test]
fn a_wire_that_cannot_be_read_is_a_problem_of_the_level() {
    for wire in ["seen", "seen.Open soon", "seen.Open -1", ".Open", "seen.Dim(1"] {
        let level =
            sconce_formats::Level::load(&volume("trigger_once", &[("OnTrigger", wire)]).files(), "test").unwrap();
        let problems = sconce_server::Server::default().problems_of(&level);
        assert!(matches!(&problems[..], [problem] if problem.contains(wire)), "{problems:?}");
    }
}

#[test]
fn a_killtarget_is_removed_and_a_message_is_shown() {
    let letters = |keys| {
        let mut game = Match::on(&volume("trigger_once", keys));
        game.run_seconds(0.5);
        (game.player(0).state()["message"].clone(), game.world().named("seen").count())
    };
    assert_eq!(letters(&[]), (serde_json::Value::Null, 1));
    assert_eq!(letters(&[("killtarget", "seen"), ("message", "Gone")]), ("Gone".into(), 0));
}

#[test]
fn a_cycle_of_signals_is_cut_and_the_level_goes_on() {
    for (relays, delay) in [(1, "0"), (3, "0"), (3, "0.025")] {
        let relay = [("targetname", "loop"), ("target", "loop"), ("delay", delay)];
        let level = (0..relays).fold(Layout::field(), |level, _| level.entity("trigger_relay", &relay));
        let mut game = Match::on(&with_witness(level, "seen"));
        game.fire("loop", 0.5);
        game.fire("seen", 0.1);
        assert!(was_fired(&game, "seen"));
    }
}

#[test]
fn fields_push_hurt_lighten_teleport_and_kill() {
    let after = |class, keys, seconds| {
        let destination = [("targetname", "there"), ("origin", "500 600 24"), ("angle", "90")];
        let mut game = Match::on(&volume(class, keys).entity("misc_teleporter_dest", &destination));
        game.run_seconds(seconds);
        game
    };
    assert!(after("trigger_push", &[("angle", "-1"), ("speed", "50")], 0.6).player(0).feet().z > 150.0);
    assert_eq!(after("trigger_hurt", &[("dmg", "7"), ("spawnflags", "16")], 2.5).health(), 79);
    assert_eq!(after("trigger_hurt", &[("spawnflags", "1")], 1.0).health(), 100);

    let mut game = after("trigger_gravity", &[("gravity", "0.25")], 0.5);
    game.player(0).run("+jump");
    game.run_seconds(1.35);
    assert_near!(game.player(0).feet().z, 182, 4.0);

    let mut game = after("trigger_teleport", &[("target", "there")], 1.0);
    assert_near!(game.player(0).feet().distance([500.0, 600.0, 0.0].into()), 0);
    assert_near!(game.player(0).pawn().angles().yaw_degrees(), 90);

    let mut game = after("func_killbox", &[("targetname", "it")], 0.1);
    game.player(0).run("setpos 30 0 24");
    game.fire("it", 0.5);
    assert_near!(game.player(0).feet().x, 0);
    assert_eq!(game.player(0).state()["message"], "You died.");
}

#[test]
fn lights_are_switched_dimmed_and_ramped() {
    let lamp = [("targetname", "lamp"), ("origin", "0 0 100"), ("spawnflags", "1")];
    let ramp = [("targetname", "ramp"), ("target", "lamp"), ("message", "ag"), ("speed", "0.25")];
    let mut game = Match::on(&Layout::field().entity("light", &lamp).entity("target_lightramp", &ramp));
    let shine = |game: &mut Match| game.player(0).frame().lights.iter().map(|light| light.intensity.x).sum::<f32>();
    assert_eq!(shine(&mut game), 0.0);
    game.fire("lamp", 0.5);
    let full = shine(&mut game);
    for (words, share) in [("lamp TurnOff", 0.0), ("lamp dim 0.25", 0.25), ("lamp TurnOn", 1.0), ("ramp", 0.5)] {
        game.fire(words, 0.5);
        assert_near!(shine(&mut game) / full, share, 0.001);
    }
}

#[test]
fn an_exit_skips_cinematics_and_names_the_start() {
    let next = Layout::field().entity("info_player_start", &[("targetname", "Cellar"), ("origin", "70 0 24")]);
    let files =
        volume("trigger_changelevel", &[("map", "intro.cin+*next$cellar")]).files().with("maps/next.map", next.text());
    let mut game = Match::new(Default::default(), files, "test");
    game.run_seconds(0.5);
    assert_eq!([game.server.take_next_level(), game.server.take_next_level()], [Some("next".into()), None]);
    game.change_level("next");
    assert_near!(game.player(0).feet().x, 70);
}
