//! The physical sky through the day, and sunlight in real time.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, UVec2, Vec3, vec3};
use sconce_scene::{Atmosphere, Camera, Fov, Light, Material, Sky, Stage, Texels, Texture};

use crate::studio::{Studio, assert_near, error, facing_camera, mean};

/// At the equator, with east along +X.
fn at(hour: f32) -> Sky {
    Sky::physical(Atmosphere::at_hour(hour, 0.0, Vec3::NEG_Z))
}

fn sky_towards(studio: &mut Studio, direction: Vec3) -> Vec3 {
    studio.frame.camera = Camera::looking_at(Vec3::ZERO, direction).with_fov(Fov::Horizontal(0.005));
    mean(&studio.reference(4, 1))
}

/// Looks down at white ground.
fn field() -> Studio {
    let mut studio = Studio::new();
    studio.place(Material::diffuse(Vec3::ONE), Affine3A::from_rotation_x(-FRAC_PI_2) * facing_camera(10.0, 0.0));
    studio.frame.camera = Camera::looking_at(vec3(0.0, 1.0, 0.1), Vec3::ZERO);
    studio
}

#[test]
fn noon_is_blue_sunset_is_red_in_the_west_and_night_is_dark() {
    let mut studio = Studio::new();
    let mut seen = |hour, direction| {
        studio.frame.sky = at(hour);
        sky_towards(&mut studio, direction)
    };
    let (north, west, east) = (vec3(0.0, 0.7, -1.0), vec3(-1.0, 0.03, 0.1), vec3(1.0, 0.03, 0.1));
    let (noon, sunset, night) = (seen(12.0, north), seen(17.9, west), seen(0.0, north));
    assert!(noon.z > 1.5 * noon.y && noon.y > 1.5 * noon.x, "{noon}");
    assert!(sunset.x > 2.0 * sunset.z && sunset.x > 2.0 * seen(17.9, east).x, "{sunset}");
    assert_near!(seen(6.1, east) / sunset, 1.0, 0.02);
    assert!(night.z > 0.0 && night.z < 0.02 * noon.z, "{night}");
}

#[test]
fn the_disc_that_is_seen_is_the_sun_that_lights_the_ground_and_it_is_counted_once() {
    let mut studio = field();
    studio.frame.sky = at(12.0);
    let irradiance = studio.measure() * PI;
    studio.frame.instances.clear();
    // The disc's radius is a hundredth of a radian.
    let sunlight = sky_towards(&mut studio, vec3(0.0, 1.0, 0.001)) * PI * 1e-4;
    assert!((9.0..11.0).contains(&sunlight.y), "{sunlight}");
    let skylight = irradiance - sunlight;
    assert!(skylight.min_element() > 0.0 && skylight.y < 0.15 * sunlight.y, "{skylight}");
}

#[test]
fn real_time_follows_the_time_of_day_as_it_changes() {
    let mut studio = field();
    for hour in [12.0, 17.7, 18.3, 23.0] {
        studio.frame.sky = at(hour);
        let found = mean(&studio.play(24, |_, _| {}));
        assert_near!(found / studio.measure(), 1.0, 0.05);
    }
}

#[test]
fn an_atmosphere_made_of_nonsense_gives_a_finite_picture() {
    let mut studio = field();
    studio.frame.camera = Camera::looking_at(Vec3::Y, Vec3::ONE);
    for bad in [f32::NAN, f32::INFINITY, f32::MAX, -1.0, 0.0] {
        let day = Atmosphere::new(Vec3::ONE);
        let timeless = Atmosphere::at_hour(bad, bad, Vec3::splat(bad));
        for atmosphere in [Atmosphere::new(Vec3::splat(bad)), day.with_haze(bad), day.with_strength(bad), timeless] {
            studio.frame.sky = Sky::physical(atmosphere);
            for picture in [studio.play(1, |_, _| {}), studio.reference(1, 1)] {
                assert!(picture.rgb.iter().all(|value| value.is_finite() && *value >= 0.0), "{atmosphere:?}");
            }
        }
    }
}

#[test]
fn a_sun_that_is_one_texel_of_a_sky_image_lights_cleanly_in_real_time() {
    let mut studio = field();
    let texels = (0..256 * 128).flat_map(|index| [if index == 256 * 32 { 10_000.0 } else { 0.1 }; 4]).collect();
    let image = Texture::new("sky", UVec2::new(256, 128), Texels::Float(texels)).unwrap();
    studio.frame.sky = Sky::image(studio.renderer.add_texture(image));
    let truth = studio.reference(256, 1);
    assert!(mean(&truth).x > 0.9);
    let error = error(&studio.play(8, |_, _| {}), &truth);
    assert!(error < 0.08, "{error}");
}

#[test]
fn a_tinted_window_tints_the_sunlight_under_it() {
    let (mut studio, tint) = (field(), vec3(1.0, 0.5, 0.1));
    studio.frame.lights.push(Light::sun(Vec3::NEG_Y, Vec3::splat(PI)));
    studio.place(Material::glass(tint, None), Affine3A::from_rotation_x(FRAC_PI_2) * facing_camera(2.0, -50.0));
    // The glass reflects 4% of it.
    studio.assert_both_modes_see(tint * 0.96, 0.02);
}
