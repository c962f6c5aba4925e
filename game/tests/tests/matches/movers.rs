//! Doors, buttons, lifts, trains and turntables, and riding them.

use glam::{DVec3, Vec3};
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_net::Line;

use crate::movement::after;

/// A slab 128 wide and high, across the way at `x`.
fn slab(level: Layout, class: &str, keys: &[(&str, &str)], x: f64) -> Layout {
    level.box_entity(class, keys, [x, -64.0, 0.0], [x + 8.0, 64.0, 128.0])
}

/// A door out of the way that rises 120 units when it is triggered, and stays.
pub fn with_witness(level: Layout, name: &str) -> Layout {
    slab(level, "func_door", &[("targetname", name), ("angle", "-1"), ("wait", "-1"), ("speed", "9999")], -1000.0)
}

pub fn was_fired(game: &Match, name: &str) -> bool {
    game.stance(name).origin.z == 120.0
}

#[test]
fn a_door_opens_for_a_player_with_its_team_and_shuts_behind_them() {
    let level = slab(Layout::field(), "func_door", &[("angle", "-1"), ("team", "a"), ("target", "seen")], 200.0);
    let level = slab(level, "func_door", &[("angle", "90"), ("team", "A"), ("targetname", "far")], 3000.0);
    let mut game = after(&with_witness(level, "seen"), "+forward", 2.5);
    assert!(game.player(0).feet().x > 300.0 && was_fired(&game, "seen"));
    assert_eq!(game.stance("far").origin, Vec3::Y * 120.0);
    game.run_seconds(5.0);
    assert_eq!(game.stance("far").origin, Vec3::ZERO);
    assert_eq!(game.player(0).client.corrections(), 0);
}

#[test]
fn each_kind_of_door_ends_where_its_keys_say() {
    let cases: [(_, &[_], [f32; 3], [f32; 3]); 7] = [
        ("func_door", &[("angle", "-2"), ("lip", "28")], [0.0, 0.0, -100.0], [0.0; 3]),
        ("func_door", &[("angle", "90"), ("spawnflags", "1")], [0.0; 3], [0.0; 3]),
        ("func_door", &[("angle", "90"), ("locked", "1")], [0.0; 3], [0.0; 3]),
        ("func_water", &[("angle", "-1"), ("speed", "100")], [0.0, 0.0, 128.0], [0.0; 3]),
        ("func_door_rotating", &[("distance", "45"), ("spawnflags", "2")], [0.0; 3], [0.0, -45.0, 0.0]),
        ("func_door_rotating", &[("spawnflags", "64")], [0.0; 3], [0.0, 0.0, 90.0]),
        ("func_door_secret", &[("angle", "90")], [8.0, 128.0, 0.0], [0.0; 3]),
    ];
    for (class, keys, origin, angles) in cases {
        let mut game =
            Match::on(&slab(Layout::field(), class, &[keys, &[("targetname", "it"), ("wait", "-1")]].concat(), 900.0));
        game.fire("IT", 6.0);
        let stance = game.stance("it");
        assert!(
            stance.origin.abs_diff_eq(origin.into(), 0.01) && stance.angles == angles.into(),
            "{class} {keys:?}: {stance:?}"
        );
    }
}

#[test]
fn a_door_that_shuts_on_a_player_gives_way_unless_it_is_a_crusher() {
    for (spawnflags, gives_way) in [("33", true), ("37", false)] {
        let keys = [("targetname", "it"), ("angle", "-1"), ("spawnflags", spawnflags), ("dmg", "5")];
        let mut game = Match::on(&slab(Layout::field(), "func_door", &keys, -4.0));
        game.fire("it", 2.0);
        assert_near!(game.stance("it").origin.z, if gives_way { 120 } else { 57 }, 1.0);
        assert!(if gives_way { (90..100).contains(&game.health()) } else { game.health() < 80 }, "{}", game.health());
    }
}

#[test]
fn a_button_is_pressed_by_touch_by_hand_or_by_a_shot() {
    for (health, x, script, fires) in [
        ("0", 100.0, "+forward", true),
        ("0", 40.0, "+use", true),
        ("0", 100.0, "+use", false),
        ("0", 100.0, "+attack", false),
        ("10", 100.0, "+attack", true),
        ("10", 100.0, "+forward", false),
    ] {
        let level = slab(Layout::field(), "func_button", &[("target", "seen"), ("health", health)], x);
        assert_eq!(
            was_fired(&after(&with_witness(level, "seen"), script, 1.0), "seen"),
            fires,
            "{health} {x} {script}"
        );
    }
}

#[test]
fn a_lift_rises_under_a_player_waits_for_them_and_sinks_when_they_leave() {
    let mut game = Match::on(&Layout::field().box_entity("func_plat", &[], [-64.0, -64.0, -8.0], [64.0, 64.0, 200.0]));
    game.run_seconds(8.0);
    assert_near!(game.player(0).feet().z, 200);
    game.player(0).run("+forward");
    game.run_seconds(1.0);
    game.player(0).run("-forward");
    game.run_seconds(6.0);
    game.player(0).run("setpos 0 0 24");
    game.run_seconds(3.0);
    assert_near!(game.player(0).feet().z, 200);
}

#[test]
fn a_lift_that_works_both_ways_goes_once_each_time_that_it_is_stepped_on() {
    let keys = [("targetname", "it"), ("both_ways", "1"), ("toggle", "1"), ("height", "200")];
    let level = Layout::default().floor().start([0.0, 0.0, 232.0]);
    let mut game = Match::on(&level.box_entity("func_plat", &keys, [-64.0, -64.0, 200.0], [64.0, 64.0, 208.0]));
    for (script, z) in [("-jump", 8), ("+jump", 8), ("setpos 200 0 24", 0), ("setpos 0 0 32", 208)] {
        game.player(0).run(script);
        game.run_seconds(8.0);
        assert_near!(game.player(0).feet().z, z);
    }
}

#[test]
fn a_rotator_can_harm_whoever_touches_it_while_it_turns() {
    for (spawnflags, z, health) in [("17", 40.0, 80), ("16", 40.0, 100), ("1", 40.0, 100), ("17", 124.0, 100)] {
        let level = Layout::default().floor().block([50.0, -9.0, 99.0], [70.0, 9.0, 100.0]).start([60.0, 0.0, z]);
        let keys = [("spawnflags", spawnflags)];
        let level = level.box_entity("func_rotating", &keys, [-99.0, -99.0, 8.0], [99.0, 99.0, 16.0]);
        assert_near!(after(&level, "-jump", 1.0).health(), health, 2.0);
    }
}

/// A deck that shuttles between corners, with the start on it.
fn train(corners: &[&str]) -> Layout {
    let mut level = Layout::default().floor().start([0.0, 0.0, 124.0]);
    for (number, origin) in corners.iter().enumerate() {
        let [name, next] = [number, (number + 1) % corners.len()].map(|it| format!("c{it}"));
        level = level.entity("path_corner", &[("targetname", &name), ("target", &next), ("origin", origin)]);
    }
    let keys = [("targetname", "deck"), ("target", "c0"), ("speed", "173")];
    level.box_entity("func_train", &keys, [-64.0, -64.0, 84.0], [64.0, 64.0, 100.0])
}

#[test]
fn a_rider_keeps_their_place_for_a_minute_on_any_line() {
    let lift = train(&["-64 -64 84", "-64 -64 700"]);
    let train = train(&["-64 -64 84", "700 100 300", "300 -900 40"]);
    let turntable = Layout::default().floor().start([100.0, 0.0, 124.0]);
    let turntable =
        turntable.box_entity("func_rotating", &[("targetname", "deck")], [-200.0, -200.0, 84.0], [200.0, 200.0, 100.0]);
    for (level, radius) in [(lift, 0.0), (train, 0.0), (turntable, 100.0)] {
        for lag in [0, 100] {
            let mut game = Match::on(&level).with_line(Line::lag_ms(lag));
            game.run_seconds(1.0);
            game.fire("deck", 1.0);
            let (began, corrections) = (game.player(0).feet(), game.player(0).client.corrections());
            let mut farthest = 0.0_f64;
            for _ in 0..2400 {
                game.run_ticks(1);
                assert!(game.player(0).pawn().on_ground(), "fell at {}", game.player(0).feet());
                farthest = farthest.max(game.player(0).feet().distance(began));
            }
            game.fire("deck toggle", 1.0);
            let stopped = game.stance("deck");
            let aboard = game.player(0).feet() - stopped.origin.as_dvec3();
            assert_near!(aboard.truncate().length(), radius, 0.5);
            assert_near!(aboard.z, 100);
            let turned = DVec3::X.rotate_z(f64::from(stopped.angles.y).to_radians()) * radius;
            assert_near!(aboard.with_z(0.0).distance(turned), 0, 1.0);
            assert!(farthest > 190.0);
            assert_eq!((game.player(0).client.corrections() - corrections, game.health()), (0, 100), "lag {lag}");
        }
    }
}

#[test]
fn a_rider_keeps_their_place_on_a_lift_that_goes_up_and_down_for_a_minute() {
    let keys = [
        ("targetname", "lift"),
        ("toggle", "1"),
        ("height", "600"),
        ("OnTop", "!self.Lower"),
        ("OnBottom", "!self.Raise"),
    ];
    let level = Layout::default().floor().start([10.0, 20.0, 724.0]);
    let level = level.box_entity("func_plat", &keys, [-64.0, -64.0, 684.0], [64.0, 64.0, 700.0]);
    for lag in [0, 100] {
        let mut game = Match::on(&level).with_line(Line::lag_ms(lag));
        game.fire("lift lower", 1.0);
        let (corrections, mut travelled) = (game.player(0).client.corrections(), 0.0);
        for _ in 0..2400 {
            let before = game.player(0).feet();
            game.run_ticks(1);
            let feet = game.player(0).feet();
            assert!(game.player(0).pawn().on_ground() && (feet.x, feet.y) == (10.0, 20.0), "at {feet}, lag {lag}");
            travelled += feet.distance(before);
        }
        game.fire("lift lock", 5.0);
        assert_near!(game.player(0).feet().z, 700.0 + game.stance("lift").origin.z);
        assert!(travelled > 9000.0 && game.health() == 100, "{travelled}");
        assert!(lag > 0 || game.player(0).client.corrections() == corrections);
    }
}

#[test]
fn a_body_moves_with_the_one_that_it_names() {
    let level = slab(
        with_witness(Layout::field(), "mount"),
        "func_wall",
        &[("targetname", "it"), ("movewith", "mount")],
        500.0,
    );
    let mut game = Match::on(&level);
    game.fire("mount", 0.5);
    assert_eq!(game.stance("it").origin, Vec3::Z * 120.0);
}

#[test]
fn walls_come_and_go_and_breakables_break() {
    let cases: [(_, &[_], _, _); 5] = [
        ("func_wall", &[("spawnflags", "1")], "it", true),
        ("func_wall", &[("spawnflags", "7")], "it", false),
        ("func_wall", &[], "it kill", false),
        ("func_explosive", &[], "it", false),
        ("func_explosive", &[("spawnflags", "1")], "it", true),
    ];
    for (class, keys, words, blocks) in cases {
        let mut game = Match::on(&slab(Layout::field(), class, &[keys, &[("targetname", "it")]].concat(), 100.0));
        game.player(0).run("+forward");
        game.fire(words, 1.0);
        let found = (game.player(0).feet().x < 100.0, game.player(0).frame().instances.len() == 2);
        assert_eq!(found, (blocks, blocks), "{class} {keys:?}");
    }

    let level = slab(Layout::field(), "func_breakable", &[("health", "5"), ("dmg", "80"), ("target", "seen")], 26.0);
    let game = after(&with_witness(level, "seen"), "+attack", 0.5);
    assert!(was_fired(&game, "seen"));
    assert_eq!(game.health(), 44);
}
