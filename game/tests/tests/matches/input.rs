//! Input counts when it happened, not when a frame noticed it.

use std::time::Duration;

use glam::{Vec2, Vec3};
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_shared::{Button, ClientGame, Input, Preferences, ServerGame};

/// Gives inputs at these milliseconds from now, and runs for two seconds in frames of `frame_ms`.
fn after(inputs: &[(u64, Input)], frame_ms: u64) -> Match {
    let mut game = Match::on(&Layout::field());
    let start = game.now();
    for &(ms, input) in inputs {
        game.player(0).client.input(start + Duration::from_millis(ms), input);
    }
    (0..2000 / frame_ms).for_each(|_| game.run_frame(Duration::from_millis(frame_ms)));
    game
}

fn hold(button: Button, from_ms: u64, length_ms: u64) -> [(u64, Input); 2] {
    [(from_ms, Input::Press(button)), (from_ms + length_ms, Input::Release(button))]
}

#[test]
fn holding_forward_for_200_ms_goes_as_far_whenever_it_starts_and_at_any_frame_rate() {
    let mut scripted = Match::on(&Layout::field());
    scripted.player(0).run("+forward");
    scripted.run_ticks(8);
    scripted.player(0).run("-forward");
    scripted.run_seconds(1.0);
    let expected = scripted.player(0).feet();
    assert_near!(expected.x, 80, 15.0);

    for frame_ms in [1, 16, 25, 100, 500, 2000] {
        for from_ms in [0, 1, 24, 410] {
            assert_eq!(after(&hold(Button::Forward, from_ms, 200), frame_ms).player(0).feet(), expected);
        }
    }
}

#[test]
fn a_tap_shorter_than_a_tick_acts_for_one() {
    let [tap, tick] = [2, 25].map(|ms| after(&hold(Button::Forward, 5, ms), 500).player(0).feet().x);
    assert!(tap > 1.0);
    assert_eq!(tap, tick);
    assert!(after(&hold(Button::Jump, 1705, 1), 500).player(0).feet().z > 40.0);
}

#[test]
fn a_turn_within_a_slow_frame_steers_only_what_came_after_it() {
    let quarter_left = Input::Look(Vec2::new(-90.0 / 0.066, 0.0));
    let inputs = [&hold(Button::Forward, 0, 200)[..], &[(900, quarter_left)], &hold(Button::Forward, 1000, 200)];
    let feet = after(&inputs.concat(), 2000).player(0).feet();
    assert!(feet.x > 60.0);
    assert_near!(feet.y, feet.x);
}

#[test]
fn a_repeated_press_is_no_new_jump() {
    let repeats: Vec<_> = (0..60).map(|n| (n * 33, Input::Press(Button::Jump))).collect();
    assert!(after(&repeats, 20).player(0).pawn().is_at_rest());
}

#[test]
fn the_mouse_turns_the_view_without_waiting_for_a_tick_and_stops_at_straight_down() {
    let mut game = Match::on(&Layout::field());
    let mut gaze_after = |counts: Vec2| {
        let now = game.now();
        game.player(0).client.input(now, Input::Look(counts));
        game.player(0).frame().camera.rotation * Vec3::NEG_Z
    };
    assert!(gaze_after(Vec2::ZERO).abs_diff_eq(Vec3::X, 1e-5));
    assert!(gaze_after(Vec2::new(90.0 / 0.066, 0.0)).abs_diff_eq(Vec3::Z, 1e-5));
    assert!(gaze_after(Vec2::NAN).abs_diff_eq(Vec3::Z, 1e-5));
    assert!(gaze_after(Vec2::new(0.0, 1e6)).abs_diff_eq(Vec3::NEG_Y, 1e-5));
}

#[test]
fn a_stick_walks_as_fast_as_it_is_pushed_and_turns_as_the_mouse_does() {
    let speed = |tilt: f32| after(&[(0, Input::Walk(Vec2::Y * tilt))], 25).player(0).pawn().velocity().x;
    assert_near!(speed(1.0), 300, 1.0);
    assert_near!(speed(0.5), 150, 3.0);

    let (mut game, mut preferences) = (Match::on(&Layout::field()), Preferences::default());
    preferences.inverts_look = true;
    game.player(0).client.set_preferences(preferences);
    game.player(0).client.input(Duration::ZERO, Input::Turn(Vec2::new(90.0, 22.5)));
    assert_eq!(game.player(0).state()["angles"], serde_json::json!([-22.5, 270.0, 0.0]));
}

#[test]
fn a_pause_takes_no_ticks_and_leaves_none_to_make_up() {
    let mut game = Match::on(&Layout::field());
    let (start, tick) = (game.now(), game.player(0).state()["tick"].as_u64().unwrap());
    let mut ticks_by = |is_paused, seconds: f64| {
        game.player(0).client.set_paused(is_paused);
        game.player(0).client.update(start + Duration::from_secs_f64(seconds)).unwrap();
        game.player(0).state()["tick"].as_u64().unwrap() - tick
    };
    assert_eq!([ticks_by(true, 60.0), ticks_by(false, 60.25)], [0, 10]);
}

#[test]
fn one_command_is_enough_to_change_weapons_as_often_as_it_is_given() {
    let mut game = Match::on(&Layout::field());
    game.server.command("give", &["all"]).unwrap();
    game.run_seconds(1.0);
    let drawn = ["weapon 2", "weapnext", "weapnext", "weapprev", "weapon 1"].map(|line| {
        game.player(0).run(line);
        game.run_seconds(1.0);
        game.player(0).pawn().arms().slot()
    });
    assert_eq!(drawn, [1, 2, 3, 2, 0]);
}
