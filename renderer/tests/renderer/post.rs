//! From radiance to what a player sees: exposure, bloom, the film curve and dither.

use glam::{Affine3A, UVec2, Vec3, vec3};
use sconce_renderer::Picture;
use sconce_scene::{Exposure, Material, Sky};

use crate::studio::{Studio, facing_camera};

fn shown(studio: &mut Studio) -> Picture<u8> {
    studio.reference(4, 0);
    studio.renderer.read_display().unwrap()
}

/// The mean colour of a picture of nothing but a sky of this radiance, from 0 to 255.
fn sky_shown(studio: &mut Studio, radiance: Vec3) -> Vec3 {
    studio.frame.sky = Sky::uniform(radiance);
    let picture = shown(studio);
    let pixels = picture.rgb.chunks(3).map(|rgb| Vec3::from_array([0, 1, 2].map(|channel| rgb[channel].into())));
    pixels.sum::<Vec3>() / picture.size.element_product() as f32
}

fn green(picture: &Picture<u8>, x: u32, y: u32) -> u8 {
    picture.rgb[3 * (y * picture.size.x + x) as usize + 1]
}

#[test]
fn all_daylight_looks_alike_and_night_looks_dark() {
    let mut studio = Studio::new();
    let [noon, day, dusk, night] = [1e3, 1.0, 0.02, 1e-3].map(|level| sky_shown(&mut studio, Vec3::splat(level)).y);
    assert!((noon - day).abs() < 3.0 && dusk < 0.8 * day, "{noon} {day} {dusk}");
    assert!((0.15 * day..0.35 * day).contains(&night), "{night} beside {day}");
}

#[test]
fn a_lamp_in_view_does_not_sway_the_exposure() {
    let mut studio = Studio::new();
    (studio.frame.sky, studio.frame.camera.bloom) = (Sky::uniform(Vec3::splat(0.01)), 0.0);
    let unlit = green(&shown(&mut studio), 1, 1);
    studio.place(Material::lamp(Vec3::splat(1e4)), facing_camera(0.125, 0.0));
    let lit = shown(&mut studio);
    assert_eq!((green(&lit, 16, 16), green(&lit, 1, 1)), (255, unlit));
}

#[test]
fn bloom_adds_no_light() {
    let mut studio = Studio::new();
    studio.renderer.resize(UVec2::new(45, 27));
    let [plain, bloomed] = [0.0, 1.0].map(|bloom| {
        studio.frame.camera.bloom = bloom;
        sky_shown(&mut studio, vec3(0.4, 0.3, 0.2))
    });
    assert!(plain.abs_diff_eq(bloomed, 0.2), "{plain} {bloomed}");
}

#[test]
fn a_lamp_of_one_pixel_glows_the_same_wherever_it_lies() {
    let mut studio = Studio::new();
    studio.renderer.resize(UVec2::splat(64));
    studio.frame.camera.exposure = Exposure::Fixed(1.0);
    studio.place(Material::lamp(Vec3::splat(1e3)), Affine3A::IDENTITY);
    // From here a pixel is a metre wide, so the lamp fills it to within a ten-thousandth.
    studio.frame.camera.position.z = 32.0;
    let mut glow_at = |step: u32| {
        let centre = vec3(step as f32 + 0.5, -0.5, 0.0);
        studio.frame.instances[0].world_from_object = Affine3A::from_translation(centre) * facing_camera(0.5, 0.0);
        let picture = shown(&mut studio);
        [4, 10].map(|below| green(&picture, 32 + step, 32 + below))
    };
    let [near, far] = glow_at(0);
    assert!(near > far + 10 && far > 5, "{near} {far}");
    for step in 1..8 {
        let moved = glow_at(step);
        assert!(moved[0].abs_diff(near) <= near / 12 && moved[1].abs_diff(far) <= far / 12, "{moved:?} {near} {far}");
    }
}

#[test]
fn a_colour_keeps_its_hue_on_its_way_to_white() {
    let mut studio = Studio::new();
    studio.frame.camera.exposure = Exposure::Fixed(1.0);
    let hue_degrees = |rgb: Vec3| 60.0 * (rgb.y - rgb.z) / (rgb.x - rgb.z);
    let oranges = [0.1, 0.5, 2.0, 8.0].map(|level| sky_shown(&mut studio, level * vec3(1.0, 0.3, 0.05)));
    assert!(oranges.iter().all(|&orange| (20.0..33.0).contains(&hue_degrees(orange))), "{oranges:?}");
    assert!(sky_shown(&mut studio, Vec3::Z * 1e3).min_element() > 250.0);
}

#[test]
fn dither_shows_differences_of_less_than_a_step_and_leaves_black_alone() {
    let mut studio = Studio::new();
    studio.frame.camera.exposure = Exposure::Fixed(1.0);
    let greys = [0.0, 1.0, 2.0, 3.0].map(|step| sky_shown(&mut studio, Vec3::splat(0.18 + 0.0007 * step)).y);
    assert!(greys.windows(2).all(|pair| (0.1..0.4).contains(&(pair[1] - pair[0]))), "{greys:?}");
    assert_eq!(sky_shown(&mut studio, Vec3::ZERO), Vec3::ZERO);
}
