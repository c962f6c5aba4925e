//! One obstacle at a time, at the slowest monster's speed and at the fastest's.

use glam::DVec3;
use sconce_formats::{Contents, Level};
use sconce_game_tests::{Layout, assert_near, logged};
use sconce_shared::navigation::NavMesh;

use super::Walker;

const SPEEDS: [f64; 2] = [50.0, 290.0];
/// Beyond whatever stands at about 200.
const GOAL: [f64; 3] = [480.0, 0.0, 24.0];
/// The same, on a terrace.
const HIGH_GOAL: [f64; 3] = [480.0, 0.0, 152.0];

/// Adds a floor from -128 to 640 along X and 320 to each side, walls round it, and a start at the origin.
fn yard(layout: Layout) -> Layout {
    walls(layout).block([-128.0, -320.0, -16.0], [640.0, 320.0, 0.0])
}

fn walls(layout: Layout) -> Layout {
    let ends =
        [-144.0, 640.0].into_iter().fold(layout, |it, x| it.block([x, -320.0, -600.0], [x + 16.0, 320.0, 900.0]));
    let all = [-336.0, 320.0].into_iter().fold(ends, |it, y| it.block([-128.0, y, -600.0], [640.0, y + 16.0, 900.0]));
    all.start([0.0, 0.0, 24.0])
}

/// A yard with a wall across it at 200, which has gaps between these values of Y.
fn walled(gaps: &[[f64; 2]]) -> Layout {
    let ends = [&[-320.0], gaps.as_flattened(), &[320.0]].concat();
    ends.chunks(2).fold(yard(Layout::default()), |it, ends| it.block([200.0, ends[0], 0.0], [216.0, ends[1], 400.0]))
}

/// A yard whose far half is this much higher.
fn terraced(layout: Layout, height: f64) -> Layout {
    yard(layout).block([320.0, -320.0, 0.0], [640.0, 320.0, height])
}

fn door(layout: Layout, keys: &[(&str, &str)]) -> Layout {
    layout.box_entity("func_door", &[keys, &[("angle", "-1")]].concat(), [204.0, -48.0, 0.0], [212.0, 48.0, 128.0])
}

/// Asserts that a pawn gets there unharmed at each speed, in the time of a walk of this length and some seconds more.
#[track_caller]
fn assert_arrives(layout: &Layout, goal: [f64; 3], units: f64, spare_seconds: f64) -> [Walker; 2] {
    let walkers = SPEEDS.map(|speed| {
        let mut walker = Walker::on(layout, speed);
        (walker.go(goal, units / speed + spare_seconds), walker)
    });
    for (seconds, walker @ Walker { speed, navigator, .. }) in &walkers {
        assert!(seconds.is_some(), "at {speed} it got to {}: {navigator:?}", walker.pawn().origin());
        assert_eq!(walker.health(), 100, "at {speed}");
    }
    walkers.map(|(_, walker)| walker)
}

fn mesh_of(layout: &Layout) -> NavMesh {
    NavMesh::new(&Level::load(&layout.files(), "test").unwrap())
}

fn distance(layout: &Layout, goal: [f64; 3]) -> Option<f64> {
    mesh_of(layout).distance(DVec3::Z * 24.0, goal.into())
}

#[test]
fn a_way_across_open_ground_is_straight() {
    assert_near!(distance(&Layout::field(), [3000.0, -4000.0, 24.0]).unwrap(), 5000.0, 1.0);
    assert_arrives(&Layout::field(), [900.0, 1200.0, 24.0], 1500.0, 0.5);
}

#[test]
fn a_gap_is_a_way_just_when_a_pawn_fits_through_it() {
    assert_arrives(&walled(&[[101.0, 137.0]]), GOAL, 560.0, 1.5);
    assert_eq!(distance(&walled(&[[101.0, 132.0]]), GOAL), None);
    let low = |height| walled(&[[-64.0, 64.0]]).block([200.0, -64.0, height], [216.0, 64.0, 400.0]);
    assert_arrives(&low(57.0), GOAL, 480.0, 0.5);
    assert_eq!(distance(&low(55.0), GOAL), None);
}

#[test]
fn stairs_and_ramps_are_climbed_and_cliffs_are_not() {
    let cliff = terraced(Layout::default(), 128.0);
    assert_eq!(distance(&cliff, HIGH_GOAL), None);
    let steps = (1..8).map(f64::from);
    let stairs = steps.fold(cliff.clone(), |it, n| it.block([192.0 + n * 16.0, 150.0, 0.0], [320.0, 214.0, n * 16.0]));
    assert_arrives(&stairs, HIGH_GOAL, 640.0, 1.0);
    let ramp =
        |foot| cliff.clone().prism(&[[foot, 150.0, 0.0], [320.0, 150.0, 0.0], [320.0, 150.0, 128.0]], [0.0, 64.0, 0.0]);
    assert_arrives(&ramp(160.0), HIGH_GOAL, 760.0, 1.0);
    assert_eq!(distance(&ramp(220.0), HIGH_GOAL), None);
}

#[test]
fn a_low_ledge_is_jumped_and_a_ladder_and_a_bank_are_climbed() {
    assert_arrives(&terraced(Layout::default(), 40.0), [480.0, 0.0, 64.0], 480.0, 2.0);
    let ladder = Layout::default().block([316.0, 100.0, 0.0], [320.0, 132.0, 128.0]);
    let ladder = ladder.filled((Contents::LADDER | Contents::SOLID).bits(), 0);
    assert_arrives(&terraced(ladder, 128.0), HIGH_GOAL, 760.0, 2.0);
    let pool =
        Layout::default().block([100.0, -320.0, -128.0], [320.0, 320.0, -12.0]).filled(Contents::WATER.bits(), 0);
    assert_arrives(&trench(pool, 128.0), GOAL, 700.0, 6.0);
}

/// A yard with a trench across it from 100 to 320.
fn trench(layout: Layout, depth: f64) -> Layout {
    let banks = [[-128.0, 100.0], [320.0, 640.0]].into_iter();
    let banks = banks.fold(walls(layout), |it, [from, to]| it.block([from, -320.0, -depth], [to, 320.0, 0.0]));
    banks.block([-128.0, -320.0, -depth - 16.0], [640.0, 320.0, -depth])
}

#[test]
fn a_safe_drop_is_taken_and_a_deadly_one_is_not() {
    assert_arrives(&trench(Layout::default(), 160.0), [200.0, 0.0, -136.0], 260.0, 2.0);
    assert_eq!(distance(&trench(Layout::default(), 560.0), [200.0, 0.0, -536.0]), None);
}

#[test]
fn a_runner_keeps_to_a_crooked_plank_over_a_pit() {
    let planks =
        [([100.0, 200.0], [220.0, 216.0]), ([204.0, -216.0], [220.0, 216.0]), ([204.0, -216.0], [320.0, -200.0])];
    let pit = trench(Layout::default(), 560.0);
    let layout = planks.into_iter().fold(pit, |it, ([x0, y0], [x1, y1])| it.block([x0, y0, -8.0], [x1, y1, 0.0]));
    assert_arrives(&layout, GOAL, 1150.0, 2.0);
}

#[test]
fn lava_and_what_hurts_are_gone_round_and_got_out_of() {
    let (min, max) = ([160.0, -200.0, 0.0], [260.0, 320.0, 8.0]);
    let lava = yard(Layout::default().block(min, max).filled(Contents::LAVA.bits(), 0));
    for layout in [lava, yard(Layout::default()).box_entity("trigger_hurt", &[], min, max)] {
        let [_, mut walker] = assert_arrives(&layout, GOAL, 760.0, 1.0);
        walker.place(DVec3::new(170.0, 0.0, 24.0));
        assert!(walker.go([0.0, 0.0, 24.0], 2.0).is_some());
    }
}

#[test]
fn a_door_is_waited_for_and_gone_through() {
    let walkers = assert_arrives(&door(walled(&[[-48.0, 48.0], [250.0, 310.0]]), &[]), GOAL, 480.0, 1.5);
    assert!(walkers.iter().flat_map(|walker| &walker.trail).all(|at| at.y.abs() < 48.0));
}

#[test]
fn a_door_that_swings_is_kept_clear_of_whichever_way_it_opens() {
    for flags in ["0", "2"] {
        let hinge =
            Layout::default().block([204.0, -52.0, 0.0], [212.0, -44.0, 128.0]).filled(Contents::ORIGIN.bits(), 0);
        let leaf = hinge.block([204.0, -48.0, 0.0], [212.0, 48.0, 128.0]);
        let layout = walled(&[[-48.0, 48.0]]).brush_entity("func_door_rotating", &[("spawnflags", flags)], leaf);
        assert_arrives(&layout, GOAL, 480.0, 2.5);
    }
}

#[test]
fn a_wall_that_this_game_leaves_out_is_not_in_the_way() {
    let (min, max) = ([200.0, -64.0, 0.0], [216.0, 64.0, 400.0]);
    assert_arrives(
        &walled(&[[-64.0, 64.0]]).box_entity("func_wall", &[("spawnflags", "1792")], min, max),
        GOAL,
        480.0,
        0.5,
    );
}

#[test]
fn a_narrow_shelf_is_dropped_onto_and_not_overshot() {
    let shelf = trench(Layout::default(), 560.0).block([100.0, -320.0, -160.0], [140.0, 320.0, -150.0]);
    assert_arrives(&shelf, [130.0, 200.0, -126.0], 330.0, 2.5);
}

#[test]
fn a_door_that_stays_shut_is_given_up_for_another_way() {
    let two_ways = walled(&[[-48.0, 48.0], [250.0, 310.0]]);
    assert_arrives(&door(two_ways.clone(), &[("locked", "1")]), GOAL, 1000.0, 5.0);
    let double = [[-8.0, 48.0], [-48.0, 16.0]].into_iter().fold(two_ways.clone(), |layout, [from, to]| {
        layout.box_entity("func_door", &[("locked", "1")], [204.0, from, 0.0], [212.0, to, 128.0])
    });
    assert_arrives(&double, [480.0, -48.0, 24.0], 1100.0, 5.0);
    assert_arrives(&door(two_ways, &[("targetname", "gate")]), GOAL, 780.0, 1.0);

    let mut walker = Walker::on(&door(walled(&[[-48.0, 48.0]]), &[("targetname", "gate"), ("wait", "-1")]), 290.0);
    assert!(walker.go(GOAL, 6.0).is_none() && !walker.step(GOAL.into()));
    walker.game.fire("gate", 0.0);
    assert!(walker.go(GOAL, 4.0).is_some());
}

#[test]
fn a_bridge_is_crossed_only_while_it_is_there() {
    let keys = [("targetname", "bridge"), ("spawnflags", "3")];
    let layout =
        trench(Layout::default(), 560.0).box_entity("func_wall", &keys, [100.0, 100.0, -8.0], [320.0, 164.0, 0.0]);
    let mut walker = Walker::on(&layout, 290.0);
    assert!(!walker.step(GOAL.into()));
    walker.game.fire("bridge", 0.0);
    assert!(walker.go(GOAL, 4.0).is_some() && walker.health() == 100);
}

#[test]
fn walls_and_props_are_gone_round() {
    let (min, max) = ([200.0, -200.0, 0.0], [216.0, 320.0, 100.0]);
    assert_arrives(&yard(Layout::default()).box_entity("func_wall", &[], min, max), GOAL, 720.0, 1.0);
    let keys = [("model", "models/crate.glb"), ("mins", "-150 -8 0"), ("maxs", "150 8 100"), ("angle", "70")];
    assert_arrives(&yard(Layout::default()).point("misc_model", [240.0, 0.0, 0.0], &keys), GOAL, 660.0, 1.0);
    let heavy = [("mass", "5000"), ("scale", "3")];
    assert_arrives(&yard(Layout::default()).point("misc_crate", [240.0, 0.0, 48.0], &heavy), GOAL, 600.0, 1.0);
}

#[test]
fn a_lift_is_waited_for_and_ridden_and_its_shaft_is_the_way_down() {
    for thickness in [8.0, 128.0] {
        let (min, max) = ([224.0, 100.0, 128.0 - thickness], [320.0, 196.0, 128.0]);
        let layout = terraced(Layout::default(), 128.0).box_entity("func_plat", &[("height", "120")], min, max);
        for mut walker in assert_arrives(&layout, HIGH_GOAL, 600.0, 2.0) {
            assert!(walker.go([0.0, 0.0, 24.0], 14.0).is_some());
            // The lift is sent up without it.
            walker.place(DVec3::new(272.0, 148.0, 33.0));
            walker.step(DVec3::new(272.0, 148.0, 33.0));
            walker.place(DVec3::new(150.0, 148.0, 24.0));
            assert!(walker.go(HIGH_GOAL, 15.0).is_some() && walker.health() == 100, "{:?}", walker.navigator);
        }
    }
}

#[test]
fn a_teleporter_is_taken_when_it_helps_and_gone_round_when_it_does_not() {
    let teleporting = |layout: Layout, end| {
        let layout = layout.point("info_teleport_destination", end, &[("targetname", "end")]);
        layout.box_entity("trigger_teleport", &[("target", "end")], [80.0, -32.0, 0.0], [112.0, 32.0, 64.0])
    };
    assert_arrives(&teleporting(walled(&[]), [400.0, 100.0, 24.0]), GOAL, 240.0, 1.0);
    assert_arrives(&teleporting(yard(Layout::default()), [-80.0, 0.0, 24.0]), GOAL, 530.0, 1.0);
}

#[test]
fn a_jump_pad_is_flown_from() {
    for keys in [[("angles", "-70 0 0"), ("speed", "65")], [("angle", "-1"), ("speed", "62")]] {
        let layout = terraced(Layout::default(), 128.0);
        let layout = layout.box_entity("trigger_push", &keys, [256.0, 100.0, 0.0], [296.0, 150.0, 8.0]);
        assert_arrives(&layout, HIGH_GOAL, 600.0, 3.0);
    }
}

#[test]
fn a_goal_that_moves_is_followed() {
    let mut walker = Walker::on(&walled(&[[250.0, 310.0]]), 290.0);
    let mut goal = DVec3::new(100.0, 0.0, 24.0);
    for corner in [[100.0, 280.0], [400.0, 280.0], [400.0, -280.0]].map(|[x, y]| DVec3::new(x, y, 24.0)) {
        while goal != corner {
            goal = goal.move_towards(corner, 5.0);
            assert!(walker.step(goal) && walker.pawn().origin().distance(goal) < 140.0);
        }
    }
    assert!(walker.go(goal, 0.5).is_some());
}

#[test]
fn searches_are_seldom_even_with_no_way_and_can_be_put_off() {
    let mut walker = Walker::on(&walled(&[]), 290.0);
    walker.navigator.postpone();
    assert!(walker.step(GOAL.into()) && walker.navigator.effort() == 0);
    let searches = (0..400).filter(|&tick| {
        assert!(!walker.step(DVec3::from(GOAL).with_y(f64::from(tick % 200))));
        walker.navigator.effort() > 0
    });
    assert_eq!(searches.count(), 10);
}

#[test]
fn a_navigator_goes_on_alike_from_a_save() {
    let layout = door(walled(&[[-48.0, 48.0], [250.0, 310.0]]), &[("locked", "1")]);
    let [kept, saved] = [false, true].map(|is_saved| {
        let mut walker = Walker::on(&layout, 290.0);
        for _ in 0..320 {
            walker.step(GOAL.into());
            if is_saved {
                walker.navigator = serde_json::from_value(serde_json::to_value(&walker.navigator).unwrap()).unwrap();
            }
        }
        walker.trail
    });
    assert!(kept == saved && kept.last().unwrap().distance(GOAL.into()) < 24.0);
}

#[test]
fn a_thicket_of_slanted_brushes_costs_only_so_much() {
    let mut random = fastrand::Rng::with_seed(1);
    let thicket = (0..3000).fold(Layout::field(), |layout, _| {
        let mut corner = || [random.i32(2000..2400), random.i32(0..400), random.i32(0..100)].map(f64::from);
        layout.prism(&[corner(), corner(), corner()], [0.0, 0.0, 8.0])
    });
    assert!(distance(&thicket, GOAL).is_some());
}

#[test]
fn a_level_as_wide_as_can_be_is_covered_around_its_start() {
    let vast = Layout::default().block([-130_000.0, -130_000.0, -16.0], [130_000.0, 130_000.0, 0.0]);
    let mesh = Walker::on(&vast.start([0.0, 0.0, 24.0]), 0.0).mesh;
    assert!(mesh.distance(DVec3::ZERO, DVec3::X * 20_000.0).is_some());
    assert!(logged().iter().any(|line| line.contains("too large or intricate")));
    for lost in [DVec3::new(129_000.0, 129_000.0, 24.0), DVec3::NAN, DVec3::INFINITY, DVec3::MIN] {
        assert_eq!(mesh.distance(DVec3::ZERO, lost), None);
    }
}
