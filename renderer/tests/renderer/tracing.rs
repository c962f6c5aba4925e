//! Ray queries and the ray-tracing pipeline, which must agree. The other tests take whichever the device prefers.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3, vec3};
use sconce_renderer::Options;
use sconce_scene::{Alpha, Fog, Fov, Light, Material, Sky, Stage};

use crate::studio::{Studio, assert_near, bytes, error, facing_away, facing_camera, mean};

fn both_ways() -> [Studio; 2] {
    let studios = [true, false].map(|queries| Studio::with(Options::default().with_ray_queries(queries)));
    assert!(!studios[1].renderer.uses_ray_queries());
    studios
}

/// It tints what passes, and reflects nothing.
fn pane(tint: Vec3) -> Material {
    let mut pane = Material::glass(tint, None);
    pane.specular = 0.0;
    pane
}

#[test]
fn sunlight_is_tinted_by_every_pane_before_a_sky_window_and_by_none_behind_it() {
    for mut studio in both_ways() {
        studio.frame.camera.fov = Fov::Horizontal(0.002);
        studio.frame.lights.push(Light::sun(Vec3::NEG_Z, Vec3::splat(PI)));
        let mut window = Material::diffuse(Vec3::ZERO);
        window.sky_window = true;
        studio.place(Material::diffuse(Vec3::ONE), facing_camera(1.0, 0.0));
        // The large ones have boxes that a ray enters early, whatever their triangles' order along it.
        let slanted =
            |z: f32| facing_away(1.0, z) * Affine3A::from_rotation_x(0.7) * Affine3A::from_scale(Vec3::splat(4.0));
        studio.place(pane(Vec3::splat(0.1)), slanted(5.0));
        studio.place(window, facing_away(0.1, 4.0));
        for (tint, z) in [(vec3(0.5, 1.0, 1.0), 2.0), (vec3(0.5, 0.5, 1.0), 2.001), (vec3(0.5, 0.5, 0.5), 3.0)] {
            studio.place(pane(tint), facing_away(0.1, z));
        }
        assert_near!(studio.measure(), vec3(0.125, 0.25, 0.5), 0.002);
    }
}

#[test]
fn a_low_sun_is_tinted_by_a_huge_pane_just_over_the_floor() {
    for mut studio in both_ways() {
        let to_sun = vec3(0.7, 0.6, 0.3).normalize();
        studio.frame.lights.push(Light::sun(-to_sun, Vec3::splat(PI / to_sun.z)));
        studio.place(Material::diffuse(Vec3::ONE), facing_camera(2.0, 0.0));
        studio.place(pane(Vec3::splat(0.5)), facing_camera(200.0, 0.02));
        assert_near!(mean(&studio.reference(4, 1)), 0.25, 0.002);
    }
}

#[test]
fn both_draw_the_same_masks_panes_water_and_fog_in_both_modes() {
    let [by_query, by_pipeline] = both_ways().map(|mut studio| {
        studio.frame.sky = Sky::uniform(Vec3::splat(0.2));
        studio.frame.fog = Some(Fog::new(0.1));
        studio.frame.lights.push(Light::point(vec3(0.5, 0.5, 0.9), Vec3::ONE));
        let mut grating = Material::diffuse(Vec3::splat(0.5));
        grating.alpha = Alpha::Mask(0.5);
        grating.base_color_texture = Some(studio.renderer.add_texture(bytes(4, &[[255; 4], [0; 4], [255; 4], [0; 4]])));
        studio.place(grating, facing_camera(0.2, 0.5));
        studio.place(pane(vec3(1.0, 0.3, 0.3)), facing_camera(0.4, 0.3));
        studio.place(Material::water(vec3(0.3, 0.8, 0.9), 1.0), facing_camera(0.8, 0.0));
        studio.place(Material::diffuse(Vec3::splat(0.7)), facing_camera(3.0, -0.5));
        [studio.reference(8, 4), studio.play(12, |_, _| {})]
    });
    assert!(error(&by_query[0], &by_pipeline[0]) < 0.005);
    assert!(error(&by_query[1], &by_pipeline[1]) < 0.02);
}
