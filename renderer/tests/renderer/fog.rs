//! Fog, against sums done by hand, and in real time against reference mode.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, UVec2, Vec3, vec3};
use sconce_scene::{Camera, Fog, Fov, Light, Material, Sky};

use crate::studio::{Studio, assert_near, error, facing_away, facing_camera, mean, pixel};

fn soot(density: f32) -> Fog {
    Fog::new(density).with_color(Vec3::ZERO)
}

/// One line of sight, through four metres of fog to a black wall.
fn gazing(fog: Fog) -> Studio {
    let mut studio = Studio::close_up();
    studio.place(Material::diffuse(Vec3::ZERO), facing_camera(0.01, -3.0));
    studio.frame.fog = Some(fog);
    studio
}

/// A roof that faces down, from `x` to `x + 20`.
fn roof(x: f32, height: f32) -> Affine3A {
    Affine3A::from_translation(vec3(x + 10.0, height, 0.0))
        * Affine3A::from_rotation_x(FRAC_PI_2)
        * facing_camera(10.0, 0.0)
}

/// A foggy yard, where the sun falls through a gap in a roof onto a floor.
fn shaft() -> Studio {
    let mut studio = Studio::new();
    studio.renderer.resize(UVec2::splat(96));
    for place in [roof(-20.5, 2.0), roof(0.5, 2.0), roof(-10.0, -2.0), facing_camera(10.0, -4.0)] {
        studio.place(Material::diffuse(Vec3::splat(0.4)), place);
    }
    studio.frame.lights.push(Light::sun(vec3(0.3, -1.0, 0.0), Vec3::splat(10.0)));
    studio.frame.fog = Some(Fog::new(0.1));
    studio
}

#[test]
fn fog_dims_what_is_seen_by_the_length_of_the_way_and_in_a_mirror_too() {
    let mut studio = Studio::close_up();
    studio.frame.fog = Some(soot(0.2));
    studio.place(Material::lamp(Vec3::ONE), facing_away(1.0, 4.0));
    studio.place(Material::metal(Vec3::ONE, 0.0), facing_camera(1.0, 0.0));
    studio.assert_both_modes_see(Vec3::splat((-0.2f32 * 5.0).exp()), 0.01);
}

#[test]
fn fog_that_thins_with_height_has_a_finite_depth_from_below_and_from_far_above() {
    let mut studio = Studio::new();
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    studio.frame.fog = Some(soot(0.5).thinning_above(3.0, 0.5));
    // At 45 degrees, the way through is longer by the root of 2.
    let expected = Vec3::splat((-0.5 * 0.5 * 2f32.sqrt()).exp());
    let (low, high) = (Vec3::Y * 3.0, vec3(0.0, 103.0, 100.0));
    studio.frame.camera = Camera::looking_at(low, high).with_fov(Fov::Horizontal(0.001));
    studio.assert_both_modes_see(expected, 0.01);

    studio.place(Material::lamp(Vec3::ONE), Affine3A::from_translation(low) * Affine3A::from_rotation_x(-FRAC_PI_2));
    studio.frame.camera = Camera::looking_at(high, low).with_fov(Fov::Horizontal(0.001));
    studio.assert_both_modes_see(expected, 0.01);
}

#[test]
fn white_fog_in_even_light_is_invisible() {
    let mut studio = Studio::new();
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    for fog in [Fog::new(0.3), Fog::new(0.3).with_anisotropy(-0.8).thinning_above(-50.0, 0.1)] {
        studio.frame.fog = Some(fog);
        studio.assert_both_modes_see(Vec3::ONE, 0.02);
    }
    // Here half the light is emitted and half has bounced.
    let mut wall = Material::diffuse(Vec3::splat(0.5));
    wall.emission = Vec3::splat(0.5);
    studio.room(wall);
    studio.frame.fog = Some(Fog::new(0.5));
    studio.assert_both_modes_see(Vec3::ONE, 0.04);
}

#[test]
fn fog_scatters_the_sun_by_its_colour_and_its_phase_function_and_not_in_a_shadow() {
    let (color, g) = (vec3(1.0, 0.5, 0.25), 0.6);
    let mut studio = gazing(Fog::new(0.2).with_color(color).with_anisotropy(g));
    studio.frame.lights.push(Light::sun(vec3(0.0, -0.6, 0.8), Vec3::splat(10.0)));
    let phase = (1.0 - g * g) / (4.0 * PI * (1.0 + g * g - 2.0 * g * 0.8).powf(1.5));
    let lit = |from: f32, to: f32| color * 10.0 * phase * ((-0.2 * from).exp() - (-0.2 * to).exp());
    studio.assert_both_modes_see(lit(0.0, 4.0), 0.03);

    // This shades the line of sight up to two metres from the eye.
    studio.place(Material::diffuse(Vec3::ZERO), Affine3A::from_translation(Vec3::Z * 5.0) * roof(-10.0, 3.0));
    studio.assert_both_modes_see(lit(2.0, 4.0), 0.03);
}

#[test]
fn a_lamp_in_fog_has_a_halo() {
    let mut studio = gazing(Fog::new(0.2).with_anisotropy(0.0));
    studio.frame.lights.push(Light::point(vec3(0.5, 0.0, -1.0), Vec3::splat(10.0)));
    let glow = |way: f32| 0.2 * (-0.2 * way).exp() * 10.0 / (0.25 + (way - 2.0).powi(2)) / (4.0 * PI);
    let expected: f32 = (0..400).map(|step| glow((step as f32 + 0.5) * 0.01) * 0.01).sum();
    studio.assert_both_modes_see(Vec3::splat(expected), 0.03);
}

#[test]
fn fog_past_a_sky_window_is_in_the_open_whatever_is_built_there() {
    let mut studio = Studio::close_up();
    studio.frame.sky = Sky::uniform(Vec3::X);
    studio.frame.lights.push(Light::sun(Vec3::NEG_Y, Vec3::Y * 4.0 * PI));
    studio.frame.fog = Some(Fog::new(0.01).with_anisotropy(0.0));
    let mut window = Material::lamp(Vec3::ZERO);
    window.sky_window = true;
    studio.place(window, facing_camera(1.0, 0.9));
    studio.place(Material::diffuse(Vec3::ZERO), Affine3A::from_scale(Vec3::splat(100.0)) * roof(-10.0, 0.1));
    studio.assert_both_modes_see(vec3(1.0, 1.0, 0.0), 0.02);
}

#[test]
fn there_is_no_fog_under_water() {
    let mut studio = Studio::close_up();
    let mut water = Material::water(Vec3::splat(0.99), 1.0);
    water.waves = None;
    studio.place(water, facing_camera(1.0, 0.0));
    studio.place(Material::lamp(Vec3::ONE), facing_camera(1.0, -5.0));
    let clear = studio.measure();
    studio.frame.fog = Some(soot(0.5));
    studio.assert_both_modes_see(clear * (-0.5f32).exp(), 0.01);
}

#[test]
fn a_shaft_in_real_time_is_the_reference_shaft_at_rest_and_on_the_move() {
    let mut studio = shaft();
    let truth = studio.reference(64, 4);
    assert!(pixel(&truth, 52, 48).x > 3.0 * pixel(&truth, 10, 48).x, "the shaft does not stand out");
    let at_rest = error(&studio.play(32, |_, _| {}), &truth);
    let moving = error(&studio.play(16, |frame, index| frame.camera.position.x = (index - 15.0) * 0.1), &truth);
    assert!(at_rest < 0.1 && moving < 0.25, "{at_rest} at rest, {moving} moving");
}

#[test]
fn a_thin_shaft_in_a_dark_place_is_as_bright_in_real_time() {
    let mut studio = Studio::new();
    studio.renderer.resize(UVec2::splat(96));
    for place in [roof(-20.1, 2.0), roof(0.1, 2.0), facing_camera(10.0, -4.0)] {
        studio.place(Material::diffuse(Vec3::ZERO), place);
    }
    // The shaft is a sheet across the view, so few of the samples along any ray find it.
    for instance in &mut studio.frame.instances[..2] {
        let across = Affine3A::from_translation(Vec3::NEG_Z) * Affine3A::from_rotation_y(FRAC_PI_2);
        instance.world_from_object = across * instance.world_from_object;
    }
    studio.frame.lights.push(Light::sun(Vec3::NEG_Y, Vec3::splat(10.0)));
    studio.frame.fog = Some(Fog::new(0.05));
    let truth = mean(&studio.reference(64, 1));
    assert_near!(mean(&studio.play(40, |_, _| {})) / truth, 1.0, 0.05);
}

#[test]
fn the_glow_of_a_flash_comes_and_goes_within_a_few_frames() {
    let mut studio = gazing(Fog::new(0.2));
    studio.frame.sky = Sky::uniform(Vec3::splat(0.1));
    let dark = mean(&studio.play(32, |_, _| {}));
    studio.frame.lights.push(Light::point(vec3(1.0, 0.0, -1.0), Vec3::splat(20.0)));
    let flash = mean(&studio.play(2, |_, _| {}));
    let bright = mean(&studio.play(32, |_, _| {}));
    studio.frame.lights.clear();
    assert!(bright.x > 5.0 * dark.x);
    assert_near!(flash / bright, 1.0, 0.15);
    assert_near!(mean(&studio.play(3, |_, _| {})) / dark, 1.0, 0.15);
}

#[test]
fn sunlit_fog_does_not_leak_into_a_closed_room() {
    let mut studio = Studio::new();
    studio.room(Material::diffuse(Vec3::splat(0.5)));
    studio.frame.lights.push(Light::sun(Vec3::Z, Vec3::splat(100.0)));
    studio.frame.fog = Some(Fog::new(0.2));
    assert_near!(mean(&studio.play(4, |_, _| {})), 0.0, 1e-4);
}

#[test]
fn only_a_frame_with_fog_runs_its_passes() {
    let mut studio = Studio::new();
    for (fog, expected) in [(None, false), (Some(Fog::new(0.1)), true), (Some(Fog::new(0.0)), false)] {
        studio.frame.fog = fog;
        studio.play(1, |_, _| {});
        studio.reference(1, 1);
        let passes: Vec<_> = studio.renderer.take_timings().into_iter().flat_map(|frame| frame.passes).collect();
        assert_eq!(passes.iter().any(|(name, _)| name.starts_with("fog")), expected, "{passes:?}");
    }
}

#[test]
fn fog_made_of_nonsense_gives_finite_pictures_and_leaves_no_mark() {
    let mut studio = Studio::new();
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, f32::MIN_POSITIVE] {
        let fog = Fog::new(0.1);
        let spoilt = [fog.thinning_above(bad, 1.0), fog.thinning_above(0.0, bad), fog.with_anisotropy(bad)];
        for fog in spoilt.into_iter().chain([Fog::new(bad), fog.with_color(Vec3::splat(bad))]) {
            studio.frame.fog = Some(fog);
            for picture in [studio.play(1, |_, _| {}), studio.reference(1, 1)] {
                assert!(picture.rgb.iter().all(|value| (0.0..1.1).contains(value)), "{fog:?}");
            }
        }
    }
    studio.frame.fog = Some(Fog::new(0.1));
    assert_near!(mean(&studio.play(8, |_, _| {})), 1.0, 0.02);
}
