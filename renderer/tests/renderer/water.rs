//! Water from above and from below.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Vec3, vec3};
use sconce_scene::{Camera, Fov, InstanceId, Light, Material, Sky, Waves};

use crate::studio::{Studio, error, facing_camera};

/// What a metre of the water leaves of white light.
const TINT: Vec3 = vec3(0.5, 0.8, 0.9);
/// The share that gets through its surface, square on.
const THROUGH: f32 = 0.98;

fn level(height: f32) -> Affine3A {
    Affine3A::from_rotation_x(-FRAC_PI_2) * facing_camera(100.0, height)
}

/// Water whose surface is at height 0, over a bed two metres down.
fn pool(waves: Option<Waves>, bed: Material) -> Studio {
    let (mut studio, mut water) = (Studio::new(), Material::water(TINT, 1.0));
    water.waves = waves;
    studio.place(water, level(0.0));
    studio.place(bed, level(-2.0));
    studio
}

fn gaze(studio: &mut Studio, height: f32, direction: Vec3) {
    let eye = Vec3::Y * height;
    studio.frame.camera = Camera::looking_at(eye, eye + direction).with_fov(Fov::Horizontal(0.002));
}

#[test]
fn sunlight_is_absorbed_on_its_way_down_to_the_bed_and_on_its_way_up() {
    let mut studio = pool(None, Material::diffuse(Vec3::splat(0.1)));
    studio.frame.lights.push(Light::sun(Vec3::NEG_Y, Vec3::splat(10.0 * PI)));
    gaze(&mut studio, 1.0, vec3(0.0, -1.0, 0.01));
    studio.assert_both_modes_see(TINT.powf(4.0) * THROUGH * THROUGH, 0.02);
    gaze(&mut studio, -1.0, vec3(0.0, -1.0, 0.01));
    studio.assert_both_modes_see(TINT.powf(3.0) * THROUGH, 0.02);
}

#[test]
fn from_below_the_sky_shows_overhead_and_the_bed_is_mirrored_further_out() {
    let mut studio = pool(None, Material::lamp(Vec3::Y));
    studio.frame.sky = Sky::uniform(Vec3::X);
    gaze(&mut studio, -1.0, vec3(0.0, 1.0, 0.01));
    studio.assert_both_modes_see(vec3(TINT.x * THROUGH, TINT.y.powi(3) * (1.0 - THROUGH), 0.0), 0.02);
    // At 60 degrees from upright, the way is two metres up and four down.
    gaze(&mut studio, -1.0, vec3(3f32.sqrt(), 1.0, 0.0));
    studio.assert_both_modes_see(Vec3::Y * TINT.y.powi(6), 0.02);
}

#[test]
fn an_eye_at_exactly_the_height_of_the_surface_is_above_it() {
    let mut studio = pool(None, Material::lamp(Vec3::ONE));
    let [at, above] = [0.0, 0.01].map(|height| {
        studio.frame.camera = Camera::looking_at(vec3(0.3, height, 0.7), vec3(1.0, height - 1.0, 0.0));
        studio.reference(64, 2)
    });
    assert!(error(&at, &above) < 0.03, "{}", error(&at, &above));
}

#[test]
fn waves_move_and_real_time_shows_them_where_reference_mode_does() {
    let mut studio = pool(Some(Waves::new(8.0, 0.1)), Material::lamp(Vec3::ZERO));
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    studio.frame.camera = Camera::looking_at(vec3(0.0, 4.0, 10.0), Vec3::ZERO).with_fov(Fov::Horizontal(0.2));
    let before = studio.reference(512, 2);
    let shown = studio.play(40, |_, _| {});
    let after = studio.reference(512, 2);
    let (moved, error) = (error(&before, &after), error(&shown, &after));
    assert!(moved > 0.2 && error < moved / 6.0, "they moved by {moved}, and are {error} out");
}

#[test]
fn the_bed_is_free_of_speckle_where_waves_mirror_it_from_below() {
    let mut studio = pool(None, Material::diffuse(Vec3::splat(0.5)));
    let mut water = Material::water(Vec3::splat(0.999), 1.0);
    water.waves = Some(Waves::new(1.0, 0.06));
    studio.frame.instances.remove(0);
    studio.place(water, level(0.0)).id = InstanceId(9);
    // Two lamps of different colours, so that each sample is noisy and their sum is smooth.
    studio.frame.lights.extend([Vec3::X, Vec3::Y].map(|color| Light::sun(Vec3::NEG_Y, color)));
    studio.frame.camera = Camera::looking_at(Vec3::NEG_Y, vec3(3.0, 0.0, 0.0)).with_fov(Fov::Horizontal(0.3));
    let shown = studio.play(12, |_, _| {});
    let error = error(&shown, &studio.reference(256, 4));
    assert!(error < 0.05, "{error}");
}

#[test]
fn waves_made_of_nonsense_give_a_finite_picture() {
    for bad in [f32::NAN, f32::INFINITY, -1.0, 0.0] {
        let mut waves = Waves::new(1.0, 0.1);
        waves.heading *= bad;
        let mut studio = pool(Some(waves), Material::diffuse(Vec3::ONE));
        for (height, waves) in [(0.1, Waves::new(bad, 0.1)), (0.2, Waves::new(1.0, bad))] {
            let mut water = Material::water(Vec3::splat(bad), bad);
            water.waves = Some(waves);
            studio.place(water, level(height));
        }
        studio.frame.sky = Sky::uniform(Vec3::ONE);
        studio.frame.camera = Camera::looking_at(Vec3::ONE, Vec3::ZERO);
        studio.frame.time_seconds = f64::from(bad);
        for picture in [studio.play(2, |_, _| {}), studio.reference(2, 8)] {
            assert!(picture.rgb.iter().all(|value| value.is_finite() && *value >= 0.0), "{bad}");
        }
    }
}
