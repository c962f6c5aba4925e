//! Where the camera is from frame to frame.

use glam::Vec3;
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_scene::Camera;
use sconce_shared::{ClientGame, Preferences, TICK};

/// A match whose player has turned off all that moves the view of itself.
fn steady(level: &Layout) -> Match {
    let (mut game, mut preferences) = (Match::on(level), Preferences::default());
    (preferences.bobs, preferences.recoils, preferences.kicks) = (false, false, false);
    game.player(0).client.set_preferences(preferences);
    game
}

/// How the eye moves in each frame, at five frames a tick.
fn eye_steps(game: &mut Match, frames: u32) -> Vec<Vec3> {
    let step = |_| {
        let from = game.player(0).eye();
        game.run_frame(TICK / 5);
        game.player(0).eye() - from
    };
    (0..frames).map(step).collect()
}

#[test]
fn a_runners_view_moves_evenly_between_ticks() {
    let mut game = steady(&Layout::field());
    game.player(0).run("+forward");
    game.run_seconds(1.0);
    eye_steps(&mut game, 50).iter().for_each(|step| assert_near!(step.x, 1.5, 0.01));
}

#[test]
fn the_view_eases_up_a_stair_and_comes_to_rest() {
    let mut game = steady(&Layout::field().block([64.0, -64.0, 0.0], [999.0, 64.0, 18.0]));
    game.player(0).run("+forward");
    // Unsmoothed, the stair would be 3.6 units a frame.
    assert!(eye_steps(&mut game, 200).iter().all(|step| (-0.01..1.2).contains(&step.z)));
    game.player(0).run("-forward");
    game.run_seconds(1.0);
    assert_near!(game.player(0).eye().z, 18 + 24 + 22);
    assert_eq!(eye_steps(&mut game, 20), [Vec3::ZERO; 20]);
}

#[test]
fn the_view_does_not_lag_on_a_slope() {
    let mut game = steady(&Layout::field().slope(64.0, 30.0));
    game.player(0).run("+forward");
    game.run_seconds(1.5);
    let feet = game.player(0).feet();
    game.run_ticks(1);
    assert!(feet.z > 100.0);
    assert_near!(f64::from(game.player(0).eye().z) - feet.z, 24 + 22);
}

#[test]
fn the_view_eases_into_a_crouch_and_never_enters_the_roof() {
    let mut game = steady(&Layout::field().block([200.0, -64.0, 29.0], [999.0, 64.0, 128.0]));
    game.player(0).run("+forward");
    while game.player(0).feet().x < 176.0 {
        game.run_ticks(1);
    }
    game.player(0).run("+crouch");
    for _ in 0..200 {
        assert!(eye_steps(&mut game, 1)[0].z > -3.0);
        let eye = game.player(0).eye();
        assert!(eye.x < 200.0 || eye.z < 29.0, "{eye}");
    }
    assert_near!(game.player(0).eye().z, 24 - 2);
}

#[test]
fn the_camera_cuts_once_on_arrival_on_a_teleport_and_on_a_new_level() {
    let mut game = steady(&Layout::field());
    let cuts = |game: &mut Match| {
        let frame = |_| {
            let cut = game.player(0).frame().camera.cut;
            game.run_ticks(1);
            cut
        };
        [0; 4].map(frame)
    };
    assert_eq!(cuts(&mut game), [true, false, false, false]);
    game.player(0).run("+forward; +jump");
    assert_eq!(cuts(&mut game), [false; 4]);
    game.player(0).run("setpos 10 0 24");
    assert_eq!(cuts(&mut game), [true, false, false, false]);
    game.change_level("test");
    assert_eq!(cuts(&mut game), [true, false, false, false]);

    game.player(0).run("setpos 100 200 300");
    assert_eq!(game.player(0).eye(), Vec3::new(100.0, 200.0, 322.0));
}

#[test]
fn steps_shots_and_hurts_each_move_the_view_unless_that_is_turned_off() {
    let deeds: [fn(&mut Match); 3] = [
        |game| game.player(0).run("+forward"),
        |game| game.player(0).run("+attack"),
        |game| _ = game.lua("Players()[1]:Damage(5)"),
    ];
    for deed in deeds {
        let is_moved = [Match::on, steady].map(|begin| {
            let mut game = begin(&Layout::field());
            game.run_seconds(1.0);
            let still = game.player(0).frame().camera;
            deed(&mut game);
            (0..20).any(|_| {
                game.run_ticks(1);
                let Camera { position, rotation, .. } = game.player(0).frame().camera;
                (position.y, rotation) != (still.position.y, still.rotation)
            })
        });
        assert_eq!(is_moved, [true, false]);
    }
}

#[test]
fn a_wider_screen_sees_more_to_each_side_and_no_less_above() {
    let fov = steady(&Layout::field()).player(0).frame().camera.fov;
    let [usual, wide] = [16.0 / 9.0, 32.0 / 9.0].map(|aspect| fov.half_extent(aspect));
    assert_near!(usual.x, 1, 1e-5);
    assert_near!(wide.x, 2, 1e-5);
    assert_eq!(usual.y, wide.y);
}
