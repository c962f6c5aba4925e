//! Real-time mode, judged by reference mode.

use std::f32::consts::PI;

use glam::{Affine2, Affine3A, UVec2, Vec2, Vec3, vec3};
use sconce_renderer::{Quality, Settings, View};
use sconce_scene::{Exposure, Filter, Frame, Influence, Light, Material, Pose, Sky, Stage};

use crate::studio::{SIZE, Studio, assert_near, bytes, error, facing_away, facing_camera, mean, pixel};

fn lit_room() -> Studio {
    let mut studio = Studio::new();
    studio.room(Material::diffuse(vec3(0.7, 0.5, 0.3)));
    studio.place(Material::lamp(Vec3::splat(10.0)), facing_away(0.5, 1.9));
    studio
}

/// A pattern of red and blue bars, each `1 / bars` of the texture wide.
fn bars(studio: &mut Studio, bars: u32) -> Material {
    let texels: Vec<_> =
        (0..bars * bars).map(|index| if index % 2 == 0 { [255, 0, 0, 255] } else { [0, 0, 255, 255] }).collect();
    let mut material = Material::diffuse(Vec3::ONE);
    material.base_color_texture = Some(studio.renderer.add_texture(bytes(bars, &texels).with_filter(Filter::Nearest)));
    material
}

#[test]
fn each_quality_settles_on_the_reference_picture() {
    let mut studio = lit_room();
    let truth = studio.reference(256, 16);
    let noisy = error(&studio.reference(1, 16), &truth);
    for (quality, tolerated) in [(Quality::Low, 0.06), (Quality::Medium, 0.05), (Quality::High, 0.04)] {
        studio.renderer.set_settings(Settings::default().with_quality(quality));
        let error = error(&studio.play(40, |frame, index| frame.camera.cut = index == 0.0), &truth);
        assert!(error < tolerated && error < noisy / 4.0, "{quality:?}: {error}, from {noisy}");
    }
}

#[test]
fn a_change_of_light_shows_within_a_few_frames_and_at_once_after_a_cut() {
    for (cut, frames) in [(false, 6), (true, 1)] {
        let mut studio = lit_room();
        studio.frame.lights.push(Light::point(Vec3::Z, Vec3::splat(30.0)));
        let bright = mean(&studio.play(30, |_, _| {}));
        studio.frame.lights.clear();
        let dim = mean(&studio.play(frames, |frame, _| frame.camera.cut = cut));
        let truth = mean(&studio.reference(64, 8));
        assert!(bright.x > 4.0 * truth.x);
        assert_near!(dim / truth, 1.0, 0.25);
    }
}

/// Anti-aliasing blends many frames, so bars stay sharp as they slide only if their motion is measured rightly.
fn sliding_bars_stay_sharp(skinned: bool, slide: impl Fn(&mut Frame, Affine3A)) {
    let mut studio = Studio::new();
    let material = bars(&mut studio, 32);
    let mut mesh = studio.square(material);
    mesh.influences = vec![Influence { joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0] }; if skinned { 4 } else { 0 }];
    mesh.positions.iter_mut().for_each(|corner| *corner *= 3.0);
    studio.place_mesh(mesh, Affine3A::IDENTITY);
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    // One pixel a frame, and bars three pixels wide.
    let picture = studio.play(24, |frame, index| slide(frame, Affine3A::from_translation(Vec3::X * index / 16.0)));
    let error = error(&picture, &studio.reference(16, 1));
    assert!(error < 0.05, "{error}");
}

#[test]
fn history_follows_the_camera() {
    sliding_bars_stay_sharp(false, |frame, slide| frame.camera.position = slide.transform_point3(Vec3::Z));
}

#[test]
fn history_follows_an_instance() {
    sliding_bars_stay_sharp(false, |frame, slide| frame.instances[0].world_from_object = slide);
}

#[test]
fn history_follows_a_skin() {
    sliding_bars_stay_sharp(true, |frame, slide| frame.instances[0].pose = Pose::new(vec![slide], Vec::new()));
}

#[test]
fn a_mirror_stays_sharp_as_the_camera_slides_and_a_pane_shows_both_sides() {
    for front in [Material::metal(Vec3::splat(0.9), 0.0), Material::glass(Vec3::splat(0.1), None)] {
        let mut studio = Studio::new();
        studio.place(front, facing_camera(9.0, 0.0));
        let material = bars(&mut studio, 8);
        studio.place(material, facing_away(6.0, 2.0));
        studio.place(Material::lamp(Vec3::Y), facing_camera(9.0, -2.0));
        studio.frame.lights.push(Light::point(vec3(0.0, 0.0, 0.5), Vec3::splat(60.0)));
        let picture = studio.play(16, |frame, index| frame.camera.position.x = (index - 15.0) * 3.0 / 16.0);
        let error = error(&picture, &studio.reference(256, 8));
        assert!(error < 0.15, "{error}");
    }
}

#[test]
fn ray_cones_choose_a_mip_level_that_fits_the_pixel() {
    for (bar_count, expected_contrast) in [(4, 1.0), (512, 0.0)] {
        let mut studio = Studio::new();
        let material = bars(&mut studio, bar_count);
        studio.place(material, facing_camera(1.0, 0.0));
        studio.frame.lights.push(Light::sun(Vec3::NEG_Z, Vec3::splat(PI)));
        let picture = studio.play(1, |_, _| {});
        let contrast =
            (0..SIZE.x).map(|x| pixel(&picture, x, 16)).map(|rgb| (rgb.x - rgb.z).abs()).sum::<f32>() / SIZE.x as f32;
        assert!((contrast - expected_contrast).abs() < 0.02, "{bar_count} bars: {contrast}");
    }
}

#[test]
fn a_lamp_that_uses_a_small_patch_of_an_atlas_gives_all_its_light() {
    let mut studio = Studio::new();
    studio.place(Material::diffuse(Vec3::ONE), facing_camera(2.0, 0.0));
    let texels: Vec<_> =
        (0..256 * 256).map(|index| [if index % 256 < 8 && index / 256 < 8 { 255 } else { 0 }; 4]).collect();
    let mut lamp = Material::lamp(Vec3::splat(100.0));
    lamp.emission_texture = Some(studio.renderer.add_texture(bytes(256, &texels)));
    lamp.uv_transform = Affine2::from_scale(Vec2::splat(8.0 / 256.0));
    studio.place(lamp, facing_away(0.1, 1.5));
    assert_near!(mean(&studio.play(8, |_, _| {})) / studio.measure(), 1.0, 0.03);
}

#[test]
fn a_bright_lamp_in_motion_has_no_dark_outline() {
    let mut studio = Studio::new();
    studio.frame.sky = Sky::uniform(Vec3::splat(0.1));
    studio.place(Material::lamp(Vec3::splat(100.0)), facing_camera(0.3, 0.0));
    let picture = studio.play(10, |frame, index| frame.camera.position.x = index * 0.023);
    assert!(picture.rgb.iter().all(|&value| value > 0.099));
}

#[test]
fn a_scaled_picture_comes_out_at_the_full_size() {
    let mut studio = lit_room();
    studio.renderer.resize(UVec2::new(50, 30));
    studio.renderer.set_settings(Settings::default().with_scale(0.5));
    let picture = studio.play(20, |_, _| {});
    assert_eq!((picture.size, studio.renderer.read_display().unwrap().size), (UVec2::new(50, 30), UVec2::new(50, 30)));
    assert!(error(&picture, &studio.reference(128, 16)) < 0.1);
}

#[test]
fn exposure_adapts_over_a_second_or_two_unless_it_is_fixed() {
    let mut studio = Studio::new();
    let mut shown = |radiance: f32, seconds: f64, exposure| {
        (studio.frame.sky, studio.frame.camera.exposure) = (Sky::uniform(Vec3::splat(radiance)), exposure);
        studio.play(1, |frame, _| frame.time_seconds += seconds);
        studio.renderer.read_display().unwrap().rgb[0]
    };
    let auto = Exposure::Auto(0.0);
    let adapted = shown(1.0, 0.0, auto);
    assert!((90..130).contains(&adapted));
    assert!(shown(100.0, 0.0, auto) > 240);
    assert!(shown(100.0, 5.0, auto).abs_diff(adapted) <= 1);
    // Mid grey stays mid grey, which sRGB writes as 118.
    assert!(shown(0.09, 5.0, Exposure::Fixed(2.0)).abs_diff(118) <= 1);
}

#[test]
fn a_still_picture_at_half_scale_gains_detail_that_no_one_frame_has() {
    let mut studio = Studio::new();
    // Each bar is as wide as a traced pixel, and straddles two.
    let material = bars(&mut studio, 32);
    studio.place(material, Affine3A::from_translation(Vec3::X / 16.0) * facing_camera(2.0, 0.0));
    studio.frame.sky = Sky::uniform(Vec3::ONE);
    studio.renderer.set_settings(Settings::default().with_scale(0.5));
    let truth = studio.reference(16, 1);
    let (first, settled) = (error(&studio.play(1, |_, _| {}), &truth), error(&studio.play(48, |_, _| {}), &truth));
    assert!(settled < first / 3.0, "from {first} to {settled}");
}

#[test]
fn a_change_of_scale_keeps_the_history() {
    let mut studio = lit_room();
    let settings = Settings::default().with_view(View::History);
    studio.renderer.set_settings(settings);
    let before = mean(&studio.play(16, |_, _| {}));
    studio.renderer.set_settings(settings.with_scale(0.7));
    let after = mean(&studio.play(1, |_, _| {}));
    assert!(before.y > 0.2 && after.y > 0.9 * before.y, "{before}, then {after}");
}

#[test]
fn a_thousand_lamps_light_a_wall_smoothly_within_a_few_frames() {
    let mut studio = Studio::new();
    studio.renderer.resize(UVec2::splat(64));
    studio.place(Material::diffuse(Vec3::ONE), facing_camera(2.0, 0.0));
    studio.frame.lights.extend((0..1000).map(|index| {
        let place = vec3((index % 40) as f32 / 10.0 - 2.0, (index / 40) as f32 / 6.0 - 2.0, 0.3);
        Light::point(place, Vec3::AXES[index % 3] * 0.02)
    }));
    let error = error(&studio.play(8, |_, _| {}), &studio.reference(1024, 1));
    assert!(error < 0.07, "{error}");
}

#[test]
fn sunlight_is_not_taken_for_a_firefly_by_an_eye_that_is_used_to_the_dark() {
    let mut studio = Studio::new();
    studio.place(Material::diffuse(Vec3::splat(0.5)), facing_camera(2.0, 0.0));
    let mut sun = Light::sun(Vec3::NEG_Z, Vec3::splat(1e-4));
    studio.frame.lights.push(sun);
    studio.play(4, |_, _| {});
    sun.intensity = Vec3::splat(20.0 * PI);
    studio.frame.lights = vec![sun];
    assert_near!(mean(&studio.play(3, |_, _| {})), 10.0, 0.05);
}

#[test]
fn a_change_of_scale_never_holds_two_sets_of_images() {
    let mut studio = Studio::new();
    studio.renderer.resize(UVec2::splat(1024));
    let mut used = [1.0, 0.97, 0.94].map(|scale| {
        studio.renderer.set_settings(Settings::default().with_scale(scale));
        studio.renderer.render(&studio.frame).unwrap();
        studio.renderer.gpu_memory_bytes() as f32
    });
    used.sort_by(f32::total_cmp);
    assert!(used[2] < 1.6 * used[0], "{used:?}");
}
