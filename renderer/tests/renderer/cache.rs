//! The radiance cache, by the bounced light that real-time mode shows.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, UVec2, Vec3, vec3};
use sconce_scene::{Camera, Light, Material};

use crate::studio::{Studio, assert_near, facing_camera, mean};

/// A wall of no thickness across the room, from floor to ceiling, which leans by `lean` radians.
fn partition(x: f32, lean: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::X * x)
        * Affine3A::from_rotation_z(lean)
        * Affine3A::from_rotation_y(FRAC_PI_2)
        * facing_camera(3.0, 0.0)
}

#[test]
fn a_white_room_gets_the_light_of_dozens_of_bounces() {
    let mut studio = Studio::new();
    let mut glowing = Material::diffuse(Vec3::splat(0.9));
    glowing.emission = Vec3::splat(0.1);
    studio.room(glowing);
    // The sum of 0.1 times every power of 0.9. Sixteen bounces would give 0.83.
    assert_near!(mean(&studio.play(60, |_, _| {})), 1.0, 0.07);
}

#[test]
fn light_does_not_leak_through_a_thin_wall_from_a_room_that_was_just_seen() {
    for (x, lean) in [(0.0, 0.0), (0.37, 0.0), (-0.2, 0.4)] {
        let mut studio = Studio::new();
        studio.renderer.resize(UVec2::splat(64));
        studio.room(Material::diffuse(Vec3::splat(0.6)));
        studio.place(Material::diffuse(Vec3::splat(0.6)), partition(x, lean));
        // One side is red, and a hundred times as bright as the other, which is green.
        let sides = [(1.3, Vec3::X * 100.0), (-1.3, Vec3::Y)];
        studio.frame.lights.extend(sides.map(|(x, color)| Light::point(vec3(x, 0.0, -0.5), color)));
        let seen = sides.map(|(eye_x, _)| {
            studio.frame.camera = Camera::looking_at(vec3(eye_x, 0.0, 1.5), vec3(x, -1.0, -1.0));
            mean(&studio.play(20, |_, _| {}))
        });
        assert!(seen[1].x < 0.001 * seen[0].x, "at {x} and {lean}: {seen:?}");
    }
}

#[test]
fn bounced_light_dies_with_its_lamp() {
    let mut studio = Studio::new();
    studio.room(Material::diffuse(Vec3::splat(0.7)));
    studio.frame.lights = vec![Light::point(Vec3::Y, Vec3::X * 10.0), Light::point(Vec3::NEG_Y, Vec3::Y)];
    let before = mean(&studio.play(40, |_, _| {}));
    studio.frame.lights.remove(0);
    let after = mean(&studio.play(8, |_, _| {}));
    assert!(after.x < 0.01 * before.x && (after.y / before.y - 1.0).abs() < 0.1, "{before}, then {after}");
}
