//! Reference mode against closed forms, for each kind of light.

use std::f32::consts::PI;

use glam::{Affine3A, UVec2, Vec3, vec3};
use sconce_scene::{Camera, Filter, Fov, Influence, Light, Material, Pose, Sky, Stage, Texels, Texture};

use crate::studio::{Studio, assert_near, bytes, facing_away, facing_camera, mean};

/// A white floor, so that radiance is irradiance over pi.
fn lit_speck() -> Studio {
    let mut studio = Studio::close_up();
    studio.place(Material::diffuse(Vec3::ONE), facing_camera(1.0, 0.0));
    studio
}

/// The share of a point's view that a parallel square over it fills.
fn form_factor(half_side: f32, distance: f32) -> f32 {
    let ratio = half_side / half_side.hypot(distance);
    4.0 / PI * ratio * ratio.atan()
}

#[test]
fn a_glowing_room_gains_one_term_of_a_geometric_series_with_each_bounce() {
    let mut studio = Studio::new();
    let mut walls = Material::diffuse(vec3(0.2, 0.5, 0.8));
    walls.emission = Vec3::ONE;
    studio.room(walls);
    assert_near!(mean(&studio.reference(1, 0)), 1.0, 1e-5);
    assert_near!(mean(&studio.reference(16, 1)), vec3(1.2, 1.5, 1.8), 0.01);
    assert_near!(mean(&studio.reference(64, 64)), vec3(1.25, 2.0, 5.0), 0.04);
}

#[test]
fn a_hundred_lamps_add_up_by_the_inverse_square_law() {
    let mut studio = lit_speck();
    let mut expected = Vec3::ZERO;
    for index in 0..100u8 {
        let step = f32::from(index);
        let position =
            vec3((step * 2.4).cos() * step, (step * 2.4).sin() * step, 40.0 * (step * 0.7).sin() + 20.0) / 20.0;
        let intensity = vec3(0.1, 0.002 * step, 0.05);
        expected += intensity * position.normalize().z.max(0.0) / position.length_squared() / PI;
        studio.frame.lights.push(Light::point(position, intensity));
    }
    assert_near!(studio.measure() / expected, 1.0, 0.01);
}

#[test]
fn range_core_and_cone_shape_a_lamp_as_documented() {
    let mut studio = lit_speck();
    let (above, strength) = (Vec3::Z * 2.0, Vec3::splat(4.0 * PI));
    let spot = |angle: f32| Light::spot(above, vec3(angle.sin(), 0.0, -angle.cos()), strength, 0.2, 0.6);
    let ramp = (0.4f32.cos() - 0.6f32.cos()) / (0.2f32.cos() - 0.6f32.cos());
    let point = Light::point(above, strength);
    for (light, expected) in [
        (point, 1.0),
        (point.with_range(4.0), 15.0 / 16.0),
        (point.with_range(2.1), 1.0 - (2.0f32 / 2.1).powi(4)),
        (point.with_range(1.9), 0.0),
        (point.with_core(2.0), 0.5),
        (point.with_radius(0.1), 1.0),
        (spot(0.1), 1.0),
        (spot(0.4), ramp * ramp),
        (spot(0.7), 0.0),
    ] {
        studio.frame.lights = vec![light];
        assert_near!(studio.measure(), expected, 0.005);
    }
}

#[test]
fn suns_add_up_by_their_cosines() {
    let mut studio = lit_speck();
    let suns = [(vec3(0.0, 0.6, -0.8), Vec3::X), (vec3(0.8, 0.0, -0.6), Vec3::Y), (Vec3::Z, Vec3::ONE)];
    studio.frame.lights = suns.map(|(direction, color)| Light::sun(direction, color * PI).with_radius(0.01)).into();
    assert_near!(studio.measure(), vec3(0.8, 0.6, 0.0), 0.01);
}

#[test]
fn a_panel_lights_by_its_form_factor_from_its_front_even_when_mirrored() {
    let mut studio = lit_speck();
    studio.place(Material::lamp(Vec3::ONE), Affine3A::IDENTITY);
    let mirror = Affine3A::from_scale(vec3(-1.0, 1.0, 1.0));
    let lit = form_factor(1.0, 2.0);
    for (place, expected) in
        [(facing_away(1.0, 2.0), lit), (facing_away(1.0, 2.0) * mirror, lit), (facing_camera(1.0, 2.0), 0.0)]
    {
        studio.frame.instances[1].world_from_object = place;
        assert_near!(studio.measure(), expected, 0.002);
    }
}

#[test]
fn an_emission_texture_counts_only_where_it_is_bright() {
    let mut studio = lit_speck();
    let mut lamp = Material::lamp(Vec3::ONE);
    let halves = bytes(2, &[[255, 0, 0, 255], [0, 0, 255, 255]]).with_filter(Filter::Nearest);
    lamp.emission_texture = Some(studio.renderer.add_texture(halves));
    studio.place(lamp, facing_away(1.0, 2.0));
    assert_near!(studio.measure(), vec3(0.5, 0.0, 0.5) * form_factor(1.0, 2.0), 0.002);
}

#[test]
fn a_skinned_lamp_gives_light_from_where_its_joint_takes_it() {
    let mut studio = lit_speck();
    let mut mesh = studio.square(Material::lamp(Vec3::ONE));
    mesh.influences = vec![Influence { joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] }; 4];
    studio.place_mesh(mesh, Affine3A::IDENTITY);
    for distance in [4.0, 1.5, 2.5] {
        studio.frame.instances[1].pose = Pose::new(vec![facing_away(1.0, distance)], Vec::new());
        assert_near!(studio.measure(), form_factor(1.0, distance), 0.002);
    }
}

/// Eight by four texels, all dim but for one just above the horizon and just right of `column`'s left edge.
fn sky_with_spot(column: usize) -> Texture {
    let texels = (0..32).flat_map(|index| [if index == 8 + column { 100.0 } else { 0.1 }; 4]).collect();
    Texture::new("sky", UVec2::new(8, 4), Texels::Float(texels)).unwrap().with_filter(Filter::Nearest)
}

#[test]
fn a_sky_image_has_minus_z_at_its_centre_and_plus_x_to_the_right() {
    let mut studio = Studio::new();
    for (column, towards) in [(4, vec3(0.4, 0.4, -1.0)), (6, vec3(1.0, 0.4, 0.4))] {
        studio.frame.sky = Sky::image(studio.renderer.add_texture(sky_with_spot(column)));
        studio.frame.camera = Camera::looking_at(Vec3::ZERO, towards).with_fov(Fov::Horizontal(0.01));
        assert_near!(studio.measure(), 100.0, 0.01);
    }
}

#[test]
fn a_sky_image_lights_with_both_its_bright_and_its_dim_parts() {
    let mut studio = lit_speck();
    studio.frame.sky = Sky::image(studio.renderer.add_texture(sky_with_spot(7)));
    // The integral of the cosine over 45 degrees of latitude from the horizon, and 45 of longitude from +Z.
    let patch = (PI / 8.0 + 0.25) * 45f32.to_radians().sin();
    assert_near!(studio.measure() / (0.1 + 99.9 * patch / PI), 1.0, 0.01);
}

#[test]
fn a_sky_too_bright_for_half_floats_keeps_its_light() {
    let mut studio = lit_speck();
    let sky = Texture::new("sky", UVec2::ONE, Texels::Float(vec![1e6; 4])).unwrap();
    studio.frame.sky = Sky::image(studio.renderer.add_texture(sky));
    assert_near!(studio.measure() / 1e6, 1.0, 1e-3);
}

#[test]
fn a_sky_window_lets_in_the_sun_whatever_is_behind_it_and_its_glow_is_not_seen() {
    let mut studio = lit_speck();
    let mut window = Material::lamp(Vec3::Z);
    window.sky_window = true;
    studio.place(window, facing_away(1.0, 2.0));
    studio.place(Material::diffuse(Vec3::ZERO), facing_away(1000.0, 2.1));
    studio.frame.lights.push(Light::sun(Vec3::NEG_Z, Vec3::X * PI));
    studio.frame.sky = Sky::uniform(Vec3::Y);
    assert_near!(studio.measure(), vec3(1.0, form_factor(1.0, 2.0), form_factor(1.0, 2.0)), 0.01);

    studio.frame.camera = Camera::looking_at(Vec3::Z, Vec3::Z * 2.0).with_fov(Fov::Horizontal(0.1));
    assert_near!(studio.measure(), Vec3::Y, 1e-5);
}
