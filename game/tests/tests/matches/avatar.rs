//! The player's weapon, body and shots, as they are drawn.

use glam::Vec3;
use sconce_formats::space;
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_scene::{Effect, Visibility};
use sconce_shared::TICK;

const WALL_X: f32 = 64.0;

/// A field with a wall ahead, and the shipped models.
fn before_a_wall(layout: Layout) -> Match {
    let level = layout.block([WALL_X.into(), -512.0, 0.0], [128.0, 512.0, 256.0]);
    crate::furnished(&level)
}

/// Every vertex that is drawn with a visibility, in the game's units.
fn points(game: &mut Match, visibility: Visibility) -> Vec<Vec3> {
    let (frame, stage) = (game.player(0).frame(), &game.player(0).stage);
    let shown = frame.instances.iter().filter(|instance| instance.visibility == visibility);
    let placed = shown.flat_map(|instance| instance.vertices(&stage.meshes[&instance.mesh]));
    placed.map(space::point_to_game).collect()
}

fn bounds(game: &mut Match, visibility: Visibility) -> (Vec3, Vec3) {
    let corners = points(game, visibility).into_iter().map(|point| (point, point));
    corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).expect("something is drawn")
}

fn effects(game: &mut Match) -> Vec<Effect> {
    game.player(0).frame().effects
}

#[test]
fn the_held_weapon_stays_in_the_players_box_however_they_look_crouch_and_fire() {
    let mut game = before_a_wall(Layout::field());
    for stance in ["-crouch", "+crouch"] {
        game.player(0).run(&format!("{stance}; +attack; +forward"));
        game.run_seconds(1.0);
        for pitch in (-90..=90).step_by(15) {
            game.player(0).run(&format!("setang {pitch} {}", pitch * 3));
            game.run_ticks(5);
            let ((least, most), pawn) = (bounds(&mut game, Visibility::Held), game.player(0).pawn());
            let origin = game.player(0).eye().as_dvec3().with_z(pawn.origin().z);
            assert!((least.as_dvec3() - origin).cmpge(pawn.hull().min).all(), "{least} at {pitch}");
            assert!((most.as_dvec3() - origin).cmple(pawn.hull().max).all(), "{most} at {pitch}");
        }
    }
}

#[test]
fn the_held_weapon_stays_under_a_ceiling_that_the_eye_is_still_ducking() {
    let mut game = before_a_wall(Layout::field().block([0.0, -64.0, 29.0], [64.0, 64.0, 64.0]));
    game.player(0).run("setpos -200 0 24; setang -75 0; +forward");
    while game.player(0).feet().x < -26.0 {
        game.run_ticks(1);
    }
    game.player(0).run("+crouch");
    for _ in 0..40 {
        game.run_frame(TICK / 2);
        let inside = points(&mut game, Visibility::Held).into_iter().find(|point| point.x > 0.0 && point.z > 29.0);
        assert_eq!(inside, None, "with the eye at {}", game.player(0).eye());
    }
    assert!(game.player(0).feet().x > 16.0);
}

#[test]
fn the_body_stands_on_the_floor_strides_comes_to_rest_and_crouches() {
    let mut game = before_a_wall(Layout::field());
    game.run_seconds(1.0);
    let (least, most) = bounds(&mut game, Visibility::Body);
    assert_near!(least.z, 0, 0.5);
    assert_near!(most.z, 54, 2.0);

    let feet_length = |game: &mut Match| {
        let feet = points(game, Visibility::Body).into_iter().filter(|point| point.z < 12.0).map(|point| point.x);
        feet.clone().fold(f32::MIN, f32::max) - feet.fold(f32::MAX, f32::min)
    };
    let together = feet_length(&mut game);
    game.player(0).run("+back");
    let lengths = (0..20).map(|_| {
        game.run_ticks(1);
        feet_length(&mut game)
    });
    assert!(lengths.fold(0.0, f32::max) > 2.0 * together);
    game.player(0).run("-back");
    game.run_seconds(2.0);
    assert_near!(feet_length(&mut game), together);

    game.player(0).run("+crouch");
    game.run_seconds(1.0);
    let (least, most) = bounds(&mut game, Visibility::Body);
    assert_near!(least.z, 0, 2.5);
    assert_near!(most.z, 34, 4.0);
}

#[test]
fn a_tap_fires_one_shot_that_lands_under_the_crosshair_gives_light_and_dies_away() {
    let mut game = before_a_wall(Layout::field());
    game.run_seconds(1.0);
    assert_eq!(effects(&mut game), []);
    game.player(0).run("setang 0 45; +attack; -attack");
    game.run_ticks(1);
    let (shown, target) = (effects(&mut game), Vec3::new(WALL_X, WALL_X, 46.0));
    for visibility in [Visibility::Held, Visibility::Body] {
        assert!(
            shown.iter().any(|it| it.visibility == visibility && space::point_to_game(it.to).distance(target) < 0.2)
        );
    }
    assert!(shown.iter().any(|it| it.light != Vec3::ZERO && space::point_to_game(it.from).length() < 64.0));

    game.run_ticks(10);
    let sparks = effects(&mut game);
    assert!(sparks.len() > 10 && sparks.iter().all(|spark| space::point_to_game(spark.from).x < WALL_X));
    game.run_seconds(1.0);
    assert_eq!(effects(&mut game), []);
}

#[test]
fn a_flash_against_a_wall_shines_on_the_near_side_and_holding_fire_piles_nothing_up() {
    let mut game = before_a_wall(Layout::field());
    game.player(0).run("+forward; +attack");
    let mut flashes = 0;
    for _ in 0..200 {
        game.run_ticks(1);
        let shown = effects(&mut game);
        assert!(shown.len() < 150);
        let lights = shown.iter().filter(|effect| effect.light != Vec3::ZERO);
        assert!(lights.clone().all(|effect| space::point_to_game(effect.from).x < WALL_X));
        flashes += lights.filter(|effect| effect.visibility == Visibility::Body).count();
    }
    assert!((50..100).contains(&flashes), "a flash showed in {flashes} ticks");
}

#[test]
fn a_player_who_flies_has_no_weapon_and_no_body() {
    let mut game = before_a_wall(Layout::field());
    game.player(0).run("noclip; +attack");
    game.run_ticks(2);
    let frame = game.player(0).frame();
    assert_eq!((frame.instances.len(), frame.effects.len()), (1, 0));
}

#[test]
fn a_change_of_level_stages_the_models_only_once() {
    let mut game = before_a_wall(Layout::field());
    let before = (points(&mut game, Visibility::Held).len(), game.player(0).stage.meshes.len());
    game.change_level("test");
    assert_eq!((points(&mut game, Visibility::Held).len(), game.player(0).stage.meshes.len()), before);
}
