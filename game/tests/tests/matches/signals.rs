//! Triggers, targets and wires.

use proptest::prelude::*;
use sconce_game_tests::{Layout, Match, assert_near, logged};
use sconce_shared::{Rules, ServerGame};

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
        let problems = Match::on(&volume("trigger_once", &[("OnTrigger", wire)])).problems();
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
        let log = logged();
        assert!(matches!(&log[..], [line] if line.ends_with("was cut at trigger_relay 'loop'")), "{log:?}");
    }
}

#[test]
fn a_cycle_that_branches_and_waits_dies_out_and_leaves_room_for_others() {
    let relay = [("targetname", "loop"), ("OnTrigger", "loop.Trigger 0.025; loop.Trigger 0.025")];
    let level = volume("trigger_multiple", &[("target", "seen"), ("wait", "0.1")]).entity("trigger_relay", &relay);
    let mut game = Match::on(&level.script("function OnEntitySignal() state.heard = Time() end"));
    game.fire("loop", 1.0);
    game.player(0).run("setpos 2000 0 24");
    game.run_seconds(1.0);
    assert_eq!(game.lua("Time() - state.heard > 0.5"), "true");
    assert!(logged().iter().any(|line| line.contains("was cut")));
}

#[test]
fn a_delayed_target_is_fired_though_its_sender_is_gone() {
    let relay = [("targetname", "brief"), ("target", "seen"), ("delay", "1")];
    let mut game = Match::on(&with_witness(Layout::field(), "seen").entity("trigger_relay", &relay));
    game.fire("brief", 0.1);
    game.fire("brief kill", 0.5);
    assert!(!was_fired(&game, "seen"));
    game.run_seconds(1.0);
    assert!(was_fired(&game, "seen"));
}

#[test]
fn blasts_in_their_hundreds_take_turns_and_all_go_off() {
    let blast = [("targetname", "all"), ("dmg", "10")];
    let level = (0..200).fold(Layout::field(), |level, _| level.point("target_explosion", [500.0, 0.0, 8.0], &blast));
    let wall = [("targetname", "wall"), ("health", "10000")];
    let mut game = Match::on(&level.box_entity("func_breakable", &wall, [492.0, -8.0, 0.0], [508.0, 8.0, 16.0]));
    game.fire("all", 0.1);
    assert_eq!(game.lua("Find('wall'):GetHealth() > 9500"), "true");
    game.run_seconds(1.0);
    assert_eq!(game.lua("Find('wall'):GetHealth()"), "8000");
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

    let pad = Layout::field().point("misc_teleporter", [100.0, 0.0, 24.0], &[("target", "there")]);
    let pad = pad.point("info_teleport_destination", [0.0, 900.0, 24.0], &[("targetname", "there")]);
    assert_near!(crate::movement::after(&pad, "+forward", 1.0).player(0).feet().y, 900);

    let mut game = after("func_killbox", &[("targetname", "it")], 0.1);
    game.player(0).run("setpos 30 0 24");
    game.fire("it", 0.5);
    assert_near!(game.player(0).feet().x, 0);
    assert_eq!(game.player(0).state()["message"], "You died.");
}

#[test]
fn lights_are_switched_dimmed_and_ramped() {
    ["light", "light_spotlight", "light_mine1"].into_iter().for_each(switch_dim_and_ramp);
}

fn switch_dim_and_ramp(class: &str) {
    let lamp = [("targetname", "lamp"), ("origin", "0 0 100"), ("spawnflags", "1")];
    let ramp = [("targetname", "ramp"), ("target", "lamp"), ("message", "ag"), ("speed", "0.25")];
    let mut game = Match::on(&Layout::field().entity(class, &lamp).entity("target_lightramp", &ramp));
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
fn a_wire_that_can_do_nothing_is_a_problem_that_says_what_would() {
    for (key, wire, cause) in [
        ("OnTrigger", "unseen.Open", "\"unseen\", which nothing is named"),
        ("OnTrigger", "seen.Opne", "takes no signal \"opne\"; it takes Lock, Unlock"),
        ("OnOpened", "seen.Open", "has no output \"onopened\"; it has OnTrigger"),
    ] {
        let problems = Match::on(&volume("trigger_once", &[(key, wire)])).problems();
        assert!(matches!(&problems[..], [problem] if problem.contains(cause)), "{problems:?}");
    }
}

#[test]
fn a_door_lights_a_lamp_half_a_second_after_it_has_opened_and_the_trace_shows_it() {
    let door = [("targetname", "door"), ("angle", "-1"), ("speed", "120"), ("OnOpened", "lamp1.TurnOn 0.5")];
    let level = Layout::field().point("light", [0.0, 0.0, 99.0], &[("targetname", "lamp1"), ("spawnflags", "1")]);
    let mut game = Match::on(&level.box_entity("func_door", &door, [500.0, 0.0, 0.0], [508.0, 64.0, 128.0]));
    let mut rules = Rules::default();
    rules.traces_signals = true;
    game.server.set_rules(rules);
    game.fire("door", 2.0);
    assert!(game.player(0).frame().lights[0].intensity.x > 0.0);
    let log = logged();
    let tick_of = |deed: &str| {
        let line = log.iter().find(|line| line.ends_with(deed)).unwrap_or_else(|| panic!("{log:#?}"));
        line["tick ".len()..line.find(':').unwrap()].parse::<u32>().unwrap()
    };
    let opened = tick_of("func_door 'door' sends onopened");
    assert_eq!(opened - tick_of("func_door 'door' gets trigger"), 40);
    assert_eq!(tick_of("light 'lamp1' gets turnon from func_door 'door'") - opened, 20);
}

#[test]
fn signals_that_are_due_together_arrive_in_the_order_that_they_were_sent() {
    let wires = [("targetname", "it"), ("OnTrigger", "!level.C(3) 0.5; !level.A(one, two) 0.25; !level.B 0.25")];
    let script = "function OnLevelSignal(name, argument) table.insert(state, name .. argument) end";
    let mut game = Match::on(&Layout::field().entity("trigger_relay", &wires).script(script));
    game.fire("it", 1.0);
    assert_eq!(game.lua("table.concat(state, '|')"), "aone, two|b|c3");
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn any_wire_either_is_a_problem_or_plays(wire in r"(seen|!self|!level|[ .;()é]|Open|Kill|Hurt|-?[0-9]{1,12}|e9|NaN){0,9}") {
        let mut game = Match::on(&volume("trigger_multiple", &[("OnTrigger", &wire), ("health", "5")]));
        game.run_ticks(20);
        prop_assert!(game.problems().iter().all(|problem| problem.contains("test.map")));
    }
}

#[test]
fn names_that_nothing_has_are_found_unless_a_script_may_make_them() {
    let problems = |keys: &[(&str, &str)]| {
        let script = "function OnLevelThink() if false then Spawn('info_null', { targetname = 'made' .. 1 }) end end";
        Match::on(&volume("trigger_multiple", keys).script(script)).problems().join("")
    };
    for key in ["target", "killtarget", "movewith"] {
        assert!(problems(&[(key, "sene")]).ends_with(&format!("\"{key}\" is \"sene\", which nothing is named")));
        assert_eq!(problems(&[(key, "SEEN")]) + &problems(&[(key, "made1")]), "");
    }
    assert!(problems(&[("use", "yes")]).ends_with("not one of none, press, toggle, hold"));
    assert_eq!(logged(), [""; 0]);
    assert!(problems(&[("OnTrigger", "sene.Open")]).contains("nothing is named"));
    assert!(problems(&[("OnTriger", "seen.Open")]).contains("has no output"));
    assert_eq!(logged().len(), 2);
}
