//! Crates, barrels, loose brushes and debris.

use glam::Vec3;
use sconce_formats::Contents;
use sconce_game_tests::{Layout, Match, assert_near, logged};
use sconce_net::Line;

use crate::movement::after;
use crate::movers::{was_fired, with_witness};
use crate::raw::Raw;

const IT: [(&str, &str); 1] = [("targetname", "it")];

fn settled(level: &Layout, seconds: f64) -> Match {
    let mut game = Match::on(level);
    game.run_seconds(seconds);
    game
}

/// Whether nothing moves, so that clients are sent nothing.
fn is_asleep(game: &mut Match) -> bool {
    let mut raw = Raw::join(game);
    (0..20).for_each(|_| raw.give(game, &[]));
    raw.packets.iter().all(|packet| packet.steerings.is_empty())
}

#[test]
fn a_tilted_crate_falls_tumbles_onto_a_face_and_sleeps() {
    let keys = [("targetname", "it"), ("angles", "30 20 25")];
    let mut game = settled(&Layout::field().point("misc_crate", [300.0, 0.0, 300.0], &keys), 0.2);
    assert!(!is_asleep(&mut game));
    game.run_seconds(6.0);
    assert_near!(game.stance("it").origin.z, 16, 0.3);
    assert!(is_asleep(&mut game));
}

#[test]
fn a_stack_stands_and_comes_down_when_its_foot_is_taken_away() {
    let stack = (0..6).fold(Layout::field(), |level, n| {
        level.point("misc_crate", [300.0, 0.0, 16.0 + 32.0 * f64::from(n)], &[("targetname", &format!("c{n}"))])
    });
    let mut game = settled(&stack, 8.0);
    assert!(game.stance("c5").origin.distance(Vec3::new(300.0, 0.0, 176.0)) < 2.0, "{:?}", game.stance("c5"));
    assert!(is_asleep(&mut game));
    game.fire("c0 kill", 4.0);
    assert_near!(game.stance("c1").origin.z, 16, 0.5);
}

#[test]
fn the_fastest_crate_stops_on_the_thinnest_floor() {
    let level = Layout::field().block([200.0, -400.0, 100.0], [1000.0, 400.0, 101.0]);
    let mut game = Match::on(&level.point("misc_crate", [600.0, 0.0, 3000.0], &IT));
    game.lua("Find('it'):SetVelocity(vector.create(0, 0, -4000))");
    game.run_seconds(6.0);
    assert_near!(game.stance("it").origin.z, 117, 0.5);
}

#[test]
fn a_sleeping_crate_rides_a_lift_up_and_down_and_round_a_turntable() {
    let keys = [("targetname", "lift"), ("height", "200"), ("lowered", "1"), ("toggle", "1")];
    let lift = Layout::field().box_entity("func_plat", &keys, [236.0, -64.0, 200.0], [364.0, 64.0, 208.0]);
    let mut game = settled(&lift.point("misc_crate", [300.0, 0.0, 24.0], &IT), 5.0);
    for (words, z) in [("lift raise", 224.0), ("lift lower", 24.0)] {
        game.fire(words, 6.0);
        assert!(game.stance("it").origin.distance(Vec3::new(300.0, 0.0, z)) < 1.0, "{:?}", game.stance("it"));
    }

    let table = Layout::default().floor().start([900.0, 0.0, 24.0]).point("misc_crate", [100.0, 0.0, 32.0], &IT);
    let keys = [("targetname", "deck"), ("speed", "30")];
    let mut game = settled(&table.box_entity("func_rotating", &keys, [-200.0, -200.0, 8.0], [200.0, 200.0, 16.0]), 5.0);
    game.fire("deck", 15.0);
    assert!(game.stance("it").origin.distance(Vec3::new(0.0, 100.0, 32.0)) < 8.0, "{:?}", game.stance("it"));
}

#[test]
fn light_things_float_as_deep_as_their_density_and_heavy_ones_sink() {
    let pool = Layout::default().block([100.0, -300.0, 0.0], [700.0, 300.0, 200.0]).filled(Contents::WATER.bits(), 0);
    let pool = pool.floor().start([0.0, 0.0, 24.0]);
    for (density, z, tolerance) in [("0.1", 212.8, 2.0), ("0.5", 200.0, 2.0), ("2", 16.0, 0.5)] {
        let keys = [("targetname", "it"), ("density", density)];
        let mut game = settled(&pool.clone().point("misc_crate", [400.0, 0.0, 100.0], &keys), 20.0);
        assert_near!(game.stance("it").origin.z, z, tolerance);
        assert!(is_asleep(&mut game), "at density {density}");
    }
}

#[test]
fn rising_water_lifts_a_sleeping_crate() {
    let water =
        Layout::default().block([100.0, -300.0, -200.0], [700.0, 300.0, -1.0]).filled(Contents::WATER.bits(), 0);
    let level = Layout::field().brush_entity("func_water", &[("targetname", "tide"), ("angle", "-1")], water);
    let mut game = settled(&level.point("misc_crate", [400.0, 0.0, 16.0], &IT), 5.0);
    game.fire("tide", 12.0);
    assert_near!(game.stance("it").origin.z, 200, 6.0);
}

#[test]
fn a_conveyor_carries_players_and_crates_while_it_is_on() {
    let east = Contents::SOLID.bits() | 0x4_0000;
    let belt = Layout::default().block([-100.0, -200.0, 0.0], [2000.0, 200.0, 4.0]).filled(east, 0);
    let level = Layout::default().floor().start([0.0, 0.0, 28.0]).point("misc_crate", [0.0, 100.0, 20.0], &IT);
    let keys = [("targetname", "belt"), ("speed", "150"), ("spawnflags", "2")];
    let mut game = settled(&level.brush_entity("func_conveyor", &keys, belt), 5.0);
    game.fire("belt", 2.0);
    game.fire("belt", 2.0);
    assert_near!(game.player(0).feet().x, 300, 40.0);
    assert_near!(game.stance("it").origin.x, 300, 40.0);
}

#[test]
fn a_player_pushes_a_crate_and_hardly_moves_a_heavy_one() {
    for lag in [0, 100] {
        let pushed = |mass| {
            let level = Layout::field().point("misc_crate", [60.0, 0.0, 16.0], &[("targetname", "it"), ("mass", mass)]);
            let mut game = Match::on(&level).with_line(Line::lag_ms(lag));
            game.player(0).run("+forward");
            game.run_seconds(3.0);
            let at = game.stance("it").origin;
            assert!(f64::from(at.x) > game.player(0).feet().x + 28.0 && at.y.abs() < 8.0, "{at}, lag {lag}");
            at.x - 60.0
        };
        let (light, heavy) = (pushed("40"), pushed("2000"));
        assert!(light > 60.0 && heavy < 10.0, "{light} and {heavy}, lag {lag}");
    }
}

#[test]
fn a_player_stands_still_on_a_crate_and_on_a_barrel() {
    for (class, z, top) in [("misc_crate", 16.0, 32), ("misc_explobox", 0.0, 40)] {
        let mut game =
            settled(&Layout::default().floor().start([0.0, 0.0, 90.0]).point(class, [0.0, 0.0, z], &IT), 10.0);
        assert!(game.player(0).pawn().on_ground() && game.player(0).feet().truncate().length() < 0.5);
        assert_near!(game.player(0).feet().z, top, 0.3);
    }
}

#[test]
fn a_player_carries_a_crate_and_drops_it_or_throws_it() {
    for (release, reach) in [("+use", 30.0..90.0), ("+attack", 150.0..900.0)] {
        let mut game = after(&Layout::field().point("misc_crate", [60.0, 0.0, 16.0], &IT), "setang 25 0", 0.5);
        for (script, seconds) in [("+use", 0.1), ("-use; setang 0 90; +forward", 2.0), ("-forward", 1.0)] {
            game.player(0).run(script);
            game.run_seconds(seconds);
        }
        let ahead = |game: &mut Match| game.stance("it").origin - game.player(0).feet().as_vec3();
        assert!(game.player(0).feet().y > 500.0 && ahead(&mut game).distance(Vec3::new(0.0, 58.0, 30.0)) < 4.0);
        game.player(0).run(release);
        game.run_seconds(4.0);
        let ahead = ahead(&mut game);
        assert!(reach.contains(&ahead.y) && ahead.z < 17.0, "{release}: {ahead}");
    }
}

#[test]
fn what_is_carried_is_not_taken_through_a_wall() {
    let level = Layout::field().point("misc_crate", [60.0, 0.0, 16.0], &IT);
    let mut game = after(&level.block([300.0, -900.0, 0.0], [301.0, 900.0, 300.0]), "setang 25 0; +use", 0.5);
    game.player(0).run("-use; setang 0 0; +forward");
    game.run_seconds(3.0);
    game.player(0).run("-forward; +use");
    game.run_seconds(2.0);
    assert!(game.stance("it").origin.x < 290.0, "{:?}", game.stance("it"));
    game.player(0).run("+back");
    game.run_seconds(1.0);
    assert!(game.player(0).feet().x < 100.0, "stuck at {}", game.player(0).feet());
}

#[test]
fn a_shot_barrel_sets_off_the_next_throws_a_crate_and_leaves_debris_for_a_while() {
    let level = with_witness(Layout::field(), "seen").point("misc_explobox", [400.0, 0.0, 0.0], &[]);
    let level = level.point("misc_explobox", [500.0, 0.0, 0.0], &[("target", "seen")]);
    let mut game = after(&level.point("misc_crate", [400.0, 80.0, 16.0], &IT), "setang 3 0; +attack", 3.0);
    assert!(game.all("misc_explobox").is_empty() && was_fired(&game, "seen"));
    assert!(game.stance("it").origin.y > 200.0, "{:?}", game.stance("it"));
    let debris = game.all("debris");
    assert!(debris.len() == 20 && debris.iter().all(|piece| piece.origin.z > 0.0), "{debris:?}");
    game.run_seconds(10.0);
    assert_eq!((game.all("debris").len(), game.health()), (0, 100));
}

#[test]
fn an_object_falls_when_it_is_triggered_and_harms_whoever_is_under_it() {
    let keys = [("targetname", "it"), ("spawnflags", "1"), ("dmg", "30")];
    let level = Layout::field().box_entity("func_object", &keys, [-32.0, -32.0, 200.0], [32.0, 32.0, 232.0]);
    let mut game = settled(&level, 1.0);
    game.fire("it", 2.0);
    assert!(game.stance("it").origin.z < -130.0 && game.health() == 70, "{:?} {}", game.stance("it"), game.health());
    game.player(0).run("+forward");
    game.run_seconds(2.0);
    assert!(game.player(0).feet().x > 100.0, "stuck at {}", game.player(0).feet());
}

#[test]
fn a_door_gives_way_to_a_crate_and_a_crusher_breaks_it() {
    for (spawnflags, crates, z) in [("33", 1, 120), ("37", 0, 0)] {
        let keys = [("targetname", "door"), ("angle", "-1"), ("spawnflags", spawnflags), ("dmg", "5")];
        let level = Layout::field().box_entity("func_door", &keys, [290.0, -64.0, 0.0], [310.0, 64.0, 128.0]);
        let mut game = settled(&level.point("misc_crate", [300.0, 0.0, 16.0], &[("health", "40")]), 4.0);
        game.fire("door", 5.0);
        assert_eq!(game.all("misc_crate").len(), crates);
        assert_near!(game.stance("door").origin.z, z);
    }
}

#[test]
fn a_crate_that_leaves_the_level_is_removed_and_a_heap_in_one_place_is_limited() {
    assert_eq!(settled(&Layout::field().point("misc_crate", [9000.0, 0.0, 0.0], &[]), 5.0).all("misc_crate"), []);
    settled(&(0..100).fold(Layout::field(), |level, _| level.point("misc_crate", [500.0, 0.0, 16.0], &[])), 1.0);
    let log = logged();
    assert!(matches!(&log[..], [line] if line.contains("is fixed in place")), "{log:?}");
}
