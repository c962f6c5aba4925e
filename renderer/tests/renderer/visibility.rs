//! What is held, and the viewer's own body.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3, vec3};
use sconce_scene::{Light, Material, Visibility};

use crate::studio::{Studio, facing_away, facing_camera};

const ALL: [Visibility; 3] = [Visibility::Everywhere, Visibility::Held, Visibility::Body];

fn white_or_black(is_white: bool) -> Vec3 {
    Vec3::splat(is_white.into())
}

#[test]
fn the_eye_sees_all_but_the_body() {
    for visibility in ALL {
        let mut studio = Studio::close_up();
        studio.place(Material::lamp(Vec3::ONE), facing_camera(1.0, 0.0));
        studio.place(Material::diffuse(Vec3::ZERO), facing_camera(0.1, 0.5)).visibility = visibility;
        studio.assert_both_modes_see(white_or_black(visibility == Visibility::Body), 0.01);
    }
}

#[test]
fn a_mirror_shows_all_but_what_is_held() {
    for visibility in ALL {
        let mut studio = Studio::close_up();
        studio.place(Material::metal(Vec3::ONE, 0.0), facing_camera(1.0, 0.0));
        studio.place(Material::lamp(Vec3::ONE), facing_away(1.0, 3.0));
        studio.place(Material::diffuse(Vec3::ZERO), facing_away(0.1, 2.0)).visibility = visibility;
        studio.assert_both_modes_see(white_or_black(visibility == Visibility::Held), 0.01);
    }
}

#[test]
fn the_world_is_not_shadowed_by_what_is_held_nor_what_is_held_by_the_body() {
    for (receiver, spared_by) in [(Visibility::Everywhere, Visibility::Held), (Visibility::Held, Visibility::Body)] {
        for caster in ALL {
            let mut studio = Studio::close_up();
            studio.place(Material::diffuse(Vec3::ONE), facing_camera(1.0, 0.0)).visibility = receiver;
            let aside = Affine3A::from_translation(Vec3::X) * facing_camera(0.05, 1.0);
            studio.place(Material::diffuse(Vec3::ZERO), aside).visibility = caster;
            studio.frame.lights.push(Light::sun(vec3(-1.0, 0.0, -1.0), Vec3::splat(PI * 2f32.sqrt())));
            studio.assert_both_modes_see(white_or_black(caster == spared_by), 0.01);
        }
    }
}
