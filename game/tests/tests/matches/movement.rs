//! Quake II's numbers, and how a pawn meets floors, walls and slopes.

use sconce_game_tests::{Layout, Match, assert_near};

/// A field with a wide step of this height from x = 64 on.
fn step(height: f64) -> Layout {
    Layout::field().block([64.0, -512.0, 0.0], [2048.0, 512.0, height])
}

pub fn after(layout: &Layout, script: &str, seconds: f64) -> Match {
    let mut game = Match::on(layout);
    game.player(0).run(script);
    game.run_seconds(seconds);
    game
}

/// The height of the feet after each of the next ticks.
fn heights(game: &mut Match, ticks: u32) -> Vec<f64> {
    let tick = |_| {
        game.run_ticks(1);
        game.player(0).feet().z
    };
    (0..ticks).map(tick).collect()
}

fn highest(heights: &[f64]) -> f64 {
    heights.iter().copied().fold(f64::MIN, f64::max)
}

#[test]
fn a_player_runs_at_300_in_any_direction_and_crouches_along_at_100() {
    let runs = [("+forward", 300), ("+back", 300), ("+forward; +moveleft", 300), ("setang 80 33; +forward", 300)];
    for (script, speed) in runs.into_iter().chain([("+crouch; +forward", 100)]) {
        let mut game = after(&Layout::field(), script, 1.0);
        let from = game.player(0).feet();
        game.run_seconds(1.0);
        assert_near!(game.player(0).feet().distance(from), speed);
        assert_near!(game.player(0).pawn().velocity().length(), speed);
    }
}

#[test]
fn left_and_right_are_the_players_own() {
    let mut game = after(&Layout::field(), "setang 0 90; +moveright", 1.0);
    assert!(game.player(0).feet().x > 250.0);
    assert_near!(game.player(0).feet().y, 0);
}

#[test]
fn a_runner_who_lets_go_is_at_rest_within_half_a_second() {
    let mut game = after(&Layout::field(), "+forward", 1.0);
    game.player(0).run("-forward");
    game.run_seconds(0.5);
    assert!(game.player(0).pawn().is_at_rest());
}

#[test]
fn a_jump_rises_42_to_46_and_holding_the_button_jumps_once() {
    let mut game = after(&Layout::field(), "+jump", 0.0);
    assert_near!(highest(&heights(&mut game, 30)), 44, 2.0);
    assert_near!(highest(&heights(&mut game, 40)), 0);
    game.player(0).run("-jump; +jump");
    assert_near!(highest(&heights(&mut game, 30)), 44, 2.0);
}

#[test]
fn a_step_of_18_is_climbed_at_full_speed_and_one_of_20_is_not() {
    let mut flat = after(&Layout::field(), "+forward", 1.0);
    let mut low = after(&step(18.0), "+forward", 1.0);
    assert_near!(low.player(0).feet().z, 18);
    assert_near!(low.player(0).feet().x, flat.player(0).feet().x);

    let mut high = after(&step(20.0), "+forward", 1.0);
    assert_near!(high.player(0).feet().z, 0);
    assert_near!(high.player(0).feet().x, 48);
    assert!(high.player(0).pawn().is_at_rest());
}

#[test]
fn a_jump_catches_a_ledge_a_stair_above_its_top_and_no_higher() {
    for (height, reached) in [(60.0, 60), (66.0, 0)] {
        let mut game = after(&step(height), "+forward", 1.0);
        game.player(0).run("+jump");
        game.run_seconds(1.0);
        assert_near!(game.player(0).feet().z, reached);
    }
}

#[test]
fn a_runner_keeps_to_the_ground_down_stairs_and_slopes() {
    let stairs = (0..8).map(f64::from).fold(Layout::field(), |layout, n| {
        layout.block([64.0 + 24.0 * n, -64.0, 0.0], [512.0, 64.0, 16.0 * (n + 1.0)])
    });
    for layout in [stairs, Layout::field().slope(64.0, 40.0)] {
        let mut game = after(&layout, "+forward", 1.0);
        assert!(game.player(0).feet().z > 127.0);
        game.player(0).run("setang 0 180");
        for _ in 0..60 {
            game.run_ticks(1);
            assert!(game.player(0).pawn().on_ground());
        }
        assert_near!(game.player(0).feet().z, 0);
    }
}

#[test]
fn a_player_slides_along_a_wall() {
    let mut game = after(&step(128.0), "setang 0 45; +forward", 1.5);
    assert_near!(game.player(0).feet().x, 48);
    assert!(game.player(0).feet().y > 400.0);
}

#[test]
fn a_player_stands_on_a_slope_of_44_degrees_and_slides_off_one_of_47() {
    let mut gentle = after(&Layout::field().slope(64.0, 44.0), "setpos 300 0 300", 1.0);
    let place = gentle.player(0).feet();
    gentle.run_seconds(2.0);
    assert!(place.z > 200.0 && gentle.player(0).pawn().on_ground());
    assert_eq!(gentle.player(0).feet(), place);

    let mut steep = after(&Layout::field().slope(64.0, 47.0), "setpos 300 0 330; +forward", 3.0);
    assert_near!(highest(&heights(&mut steep, 80)), 0);
}

#[test]
fn a_player_wedged_between_steep_slopes_can_jump() {
    for run in [300.0, 40.0, 32.0] {
        let side = |x: f64| [[0.0, -512.0, 0.0], [x, -512.0, 0.0], [x, -512.0, 512.0]];
        let groove = [-run, run].into_iter().fold(Layout::field(), |it, x| it.prism(&side(x), [0.0, 1024.0, 0.0]));
        for height in 0..10 {
            let mut game = after(&groove, &format!("setpos 1 0 {}", 400 + height), 2.0);
            let bottom = game.player(0).feet().z;
            assert!(bottom > 20.0);
            game.player(0).run("+jump");
            assert_near!(highest(&heights(&mut game, 30)) - bottom, 44, 2.0);
        }
    }
}

#[test]
fn seams_in_floors_walls_and_slopes_change_nothing() {
    // A floor that climbs 1 in 7 beside a wall that runs at 3 in 7, each in one piece or in many.
    let course = |pieces: u32| {
        let length = f64::from(3584 / pieces);
        (0..pieces).fold(Layout::default().start([40.0, -8.0, 40.0]), |layout, piece| {
            let [a, b] = [piece, piece + 1].map(|n| f64::from(n) * length);
            let floor = [[a, -2e3, a / 7.0], [b, -2e3, b / 7.0], [b, -2e3, -64.0], [a, -2e3, -64.0]];
            let wall = [[a, 64.0 - 3.0 * a / 7.0, 0.0], [b, 64.0 - 3.0 * b / 7.0, 0.0], [b, 99.0, 0.0], [a, 99.0, 0.0]];
            layout.prism(&floor, [0.0, 2100.0, 0.0]).prism(&wall, [0.0, 0.0, 1024.0])
        })
    };
    for script in ["+forward", "setang 0 20; +forward", "setang 0 -23; +forward; +crouch"] {
        let [whole, tiled] = [1, 128].map(|pieces| after(&course(pieces), script, 8.0).player(0).feet());
        assert!(whole.x > 700.0, "{script}: {whole}");
        assert_near!(tiled.distance(whole), 0, 1.0);
    }
}

#[test]
fn a_player_pressed_into_a_corner_drops_down_a_slot_of_their_own_width() {
    let slot = Layout::field()
        .block([-64.0, -64.0, 56.0], [100.0, 64.0, 60.0])
        .block([132.0, -64.0, 0.0], [140.0, 64.0, 200.0])
        .block([-64.0, 64.0, 0.0], [140.0, 72.0, 200.0]);
    let mut game = after(&slot, "setpos 116 48 84.03; setang 0 45; +forward", 1.0);
    assert_near!(game.player(0).feet().z, 0);
}

#[test]
fn a_player_crouches_under_a_low_roof_and_stays_down_until_clear() {
    let tunnel = Layout::field().block([64.0, -64.0, 32.0], [256.0, 64.0, 128.0]);
    let mut game = after(&tunnel, "+forward", 1.0);
    assert_near!(game.player(0).feet().x, 48);
    game.player(0).run("+crouch");
    game.run_seconds(1.0);
    game.player(0).run("-crouch");
    game.run_seconds(0.5);
    assert_near!(game.player(0).pawn().eye_height(), -2);
    game.run_seconds(1.5);
    assert_near!(game.player(0).pawn().eye_height(), 22);
}

#[test]
fn the_longest_fall_stops_on_the_thinnest_floor() {
    let sheet = Layout::default().block([-64.0, -64.0, -1.0], [64.0, 64.0, 0.0]).start([0.0, 0.0, 30_000.0]);
    let mut game = Match::on(&sheet);
    // The landing kills, so the player is on the floor for only a tick.
    let heights = (0..480).map(|_| {
        game.run_ticks(1);
        game.player(0).feet().z
    });
    assert_near!(heights.fold(f64::MAX, f64::min), 0);
}

#[test]
fn a_start_on_or_in_the_floor_traps_nobody() {
    for height in [24.0, 23.99, 16.0, 0.0, -8.0] {
        let mut game = after(&Layout::default().floor().start([0.0, 0.0, height]), "+forward", 1.0);
        assert_near!(game.player(0).feet().z, 0);
        assert!(game.player(0).feet().x > 250.0, "from {height}");
    }
}

#[test]
fn noclip_flies_where_the_player_looks_and_through_walls() {
    let mut game = after(&step(512.0), "noclip; setang -30 0; +forward", 1.0);
    let origin = game.player(0).pawn().origin();
    assert!(origin.x > 200.0);
    assert_near!((origin.z - 24.0) / origin.x, 30f64.to_radians().tan(), 0.001);

    game.player(0).run("-forward; +jump");
    game.run_seconds(1.5);
    game.player(0).run("-jump; noclip");
    game.run_seconds(2.0);
    assert_near!(game.player(0).feet().z, 512);
}
