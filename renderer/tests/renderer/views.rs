//! The debug views.

use std::f32::consts::PI;

use glam::{Vec3, vec3};
use sconce_renderer::{Settings, View};
use sconce_scene::{Light, Material, Sky};

use crate::studio::{SIZE, Studio, assert_near, facing_camera, mean, pixel};

const PAINT: Vec3 = vec3(0.8, 0.4, 0.2);

/// A wall that a sun gives 2 on white paint, and a sky 0.5.
fn wall(view: View) -> Studio {
    let mut studio = Studio::new();
    studio.renderer.set_settings(Settings::default().with_view(view));
    studio.place(Material::diffuse(PAINT), facing_camera(9.0, 0.0));
    studio.frame.lights.push(Light::sun(Vec3::NEG_Z, Vec3::splat(2.0 * PI)));
    studio.frame.sky = Sky::uniform(Vec3::splat(0.5));
    studio
}

#[test]
fn each_view_shows_its_part_of_the_picture() {
    for (view, expected) in [
        (View::Picture, PAINT * 2.5),
        (View::Albedo, PAINT),
        (View::Normals, vec3(0.5, 0.5, 1.0)),
        (View::Motion, Vec3::splat(0.5)),
        (View::Direct, Vec3::splat(2.0)),
        (View::Indirect, Vec3::splat(0.5)),
        (View::Variance, Vec3::ZERO),
        // After six frames, a matt wall bounces only in every other.
        (View::History, vec3(8.0 / 32.0, 7.0 / 48.0, 8.0 / 32.0)),
    ] {
        let found = mean(&wall(view).play(8, |_, _| {}));
        assert!(found.abs_diff_eq(expected, 0.02), "{view:?} shows {found}, not {expected}");
    }
}

#[test]
fn what_moves_to_the_right_is_red() {
    // Four pixels a frame.
    let picture = wall(View::Motion).play(3, |frame, index| frame.camera.position.x = -0.25 * index);
    assert_near!(mean(&picture), vec3(0.75, 0.5, 0.5), 0.01);
}

#[test]
fn the_split_view_shows_the_same_light_on_both_sides() {
    let picture = wall(View::Split).play(8, |_, _| {});
    for x in [4, SIZE.x - 4] {
        assert_near!(pixel(&picture, x, 16), PAINT * 2.5, 0.03);
    }
}
