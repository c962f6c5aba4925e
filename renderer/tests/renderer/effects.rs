//! Particles, beams and sprites, in both modes.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec3, vec3};
use sconce_renderer::Picture;
use sconce_scene::{Effect, Filter, Fov, Material, Sky, Stage, Visibility};

use crate::studio::{SIZE, Studio, assert_near, bytes, facing_camera, mean, pixel};

fn in_both_modes(studio: &mut Studio) -> [Picture<f32>; 2] {
    [studio.reference(64, 8), studio.play(24, |frame, index| frame.camera.cut = index == 0.0)]
}

#[track_caller]
fn assert_shows(studio: &mut Studio, effects: &[Effect], expected: Vec3) {
    studio.frame.effects = effects.into();
    for picture in in_both_modes(studio) {
        assert_near!(mean(&picture), expected, 0.02);
    }
}

/// So far off that the view, which sees from -1 to 1 of the plane z = 0, has no perspective.
fn from_afar() -> Studio {
    let mut studio = Studio::new();
    (studio.frame.camera.position.z, studio.frame.camera.fov) = (100.0, Fov::Horizontal(0.02));
    studio
}

fn at(z: f32, radiance: Vec3) -> Effect {
    Effect::particle(Vec3::Z * z, 0.1, radiance)
}

#[test]
fn effects_add_their_light_and_hide_what_is_behind_them_in_any_order() {
    let mut studio = Studio::close_up();
    studio.frame.sky = Sky::uniform(Vec3::Z);
    assert_shows(&mut studio, &[at(0.0, Vec3::X); 7], vec3(7.0, 0.0, 1.0));

    let (near, far) = (at(0.5, Vec3::X).with_opacity(0.5), at(-3.0, Vec3::Y).with_opacity(0.75));
    let middle = at(0.0, Vec3::ZERO).with_opacity(0.2);
    for effects in [[near, middle, far], [far, middle, near]] {
        assert_shows(&mut studio, &effects, vec3(1.0, 0.4, 0.1));
    }
    // From the other side, the tree is walked from near to far, or else it was before.
    studio.frame.camera = sconce_scene::Camera::looking_at(Vec3::Z * -4.0, Vec3::ZERO).with_fov(Fov::Horizontal(5e-4));
    assert_shows(&mut studio, &[near, middle, far], vec3(0.2, 1.0, 0.1));
}

#[test]
fn a_wall_hides_what_is_behind_it_and_half_of_what_is_half_sunk_in_it() {
    let mut studio = Studio::close_up();
    studio.place(Material::diffuse(Vec3::ONE), facing_camera(1.0, 0.0));
    let effects = [at(0.2, Vec3::X), at(0.0, Vec3::Y), at(-0.2, Vec3::Z), at(1.2, Vec3::Z)];
    assert_shows(&mut studio, &effects, vec3(1.0, 0.5, 0.0));
}

#[test]
fn a_mirror_shows_what_is_behind_the_eye_and_the_body_s_effects_but_not_held_ones() {
    let mut studio = Studio::close_up();
    studio.place(Material::metal(Vec3::splat(0.5), 0.0), facing_camera(1.0, 0.0));
    let held = at(0.5, Vec3::Y).with_visibility(Visibility::Held);
    let body = at(0.5, Vec3::Z).with_visibility(Visibility::Body);
    assert_shows(&mut studio, &[at(2.0, Vec3::X), held, body], vec3(0.5, 1.0, 0.5));
}

#[test]
fn a_pane_both_reflects_effects_and_lets_them_through() {
    let mut studio = Studio::close_up();
    studio.place(Material::glass(Vec3::ONE, None), facing_camera(1.0, 0.0));
    studio.frame.effects = vec![at(2.0, Vec3::X), at(-1.0, Vec3::Y)];
    let [truth, played] = in_both_modes(&mut studio).map(|picture| mean(&picture));
    assert!(truth.x > 0.03 && truth.y > 0.9, "{truth}");
    assert_near!(played, truth, 0.01);
}

#[test]
fn a_particle_or_beam_gives_the_light_of_its_area_even_if_it_is_thinner_than_a_pixel() {
    let mut studio = from_afar();
    for (radius, length) in [(0.5, 0.0), (0.02, 0.0), (0.2, 1.0), (0.01, 1.0)] {
        // The integral of the soft profile, over the 4 square metres in view.
        let share = (PI / 3.0 * radius * radius + 16.0 / 15.0 * radius * length) / 4.0;
        let half = vec3(0.3, 0.4, 2.0) * length;
        studio.frame.effects = vec![Effect::beam(-half, half, radius, Vec3::splat(1.0 / share))];
        for picture in in_both_modes(&mut studio) {
            assert_near!(mean(&picture), 1.0, 0.08);
        }
    }
}

#[test]
fn a_sprite_stands_upright_until_rolled_and_a_beam_s_picture_runs_along_it() {
    let mut studio = from_afar();
    let quarters = bytes(2, &[[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 0]]);
    let texture = studio.renderer.add_texture(quarters.with_filter(Filter::Nearest));
    let sprite = Effect::sprite(Vec3::ZERO, 0.9, Vec3::ONE, texture);
    let beam = Effect::beam(Vec3::X * 0.2, Vec3::X * -0.2, 0.7, Vec3::ONE).with_texture(texture);
    let (red, green, blue, none) = (Vec3::X, Vec3::Y, Vec3::Z, Vec3::ZERO);
    for (effect, corners) in [
        (sprite, [red, green, blue, none]),
        (sprite.with_roll(FRAC_PI_2), [green, none, red, blue]),
        (beam, [none, blue, green, red]),
    ] {
        studio.frame.effects = vec![effect];
        for picture in in_both_modes(&mut studio) {
            for ((x, y), expected) in [(9, 9), (22, 9), (9, 22), (22, 22)].into_iter().zip(corners) {
                assert_near!(pixel(&picture, x, y), expected, 0.02);
            }
        }
    }
}

#[test]
fn an_effect_lights_the_world_only_if_it_is_given_a_light() {
    let mut studio = Studio::close_up();
    studio.place(Material::diffuse(Vec3::ONE), facing_camera(1.0, 0.0));
    let (place, along) = (vec3(3.0, 0.0, 4.0), Vec3::Y * 0.6);
    // From 5 metres, at a cosine of 0.8, this makes a white wall's radiance 1.
    let intensity = PI * 25.0 / 0.8;
    let effects = [
        Effect::particle(place, 0.1, Vec3::ONE).with_light(Vec3::X * intensity),
        Effect::beam(place - along, place + along, 0.1, Vec3::ONE).with_light(Vec3::Y * intensity),
        Effect::particle(place, 1.0, Vec3::splat(100.0)).with_opacity(1.0),
    ];
    studio.frame.effects = effects.into();
    for picture in in_both_modes(&mut studio) {
        assert_near!(mean(&picture), vec3(1.0, 1.0, 0.0), 0.05);
    }
}

#[test]
fn a_moving_particle_leaves_no_trail_on_a_patterned_wall() {
    let mut studio = Studio::new();
    // Grain gives anti-aliasing a wide range of colours in which to keep a ghost.
    let grain = (0..SIZE.element_product()).map(|texel| [255 * ((texel + texel / SIZE.x) % 2) as u8; 4]);
    let mut wall = Material::lamp(Vec3::ONE);
    wall.emission_texture = Some(studio.renderer.add_texture(bytes(SIZE.x, &grain.collect::<Vec<_>>())));
    studio.place(wall, facing_camera(1.0, 0.0));
    studio.play(30, |_, _| {});
    let picture = studio.play(14, |frame, index| {
        frame.effects = vec![Effect::particle(vec3(0.07 * index - 0.6, 0.0, 0.1), 0.2, Vec3::X * 0.5)];
    });
    let redness = |x: u32| pixel(&picture, x, 16).x - pixel(&picture, x, 16).y;
    assert!(redness(21) > 0.4, "the particle lags: {}", redness(21));
    (0..16).for_each(|x| assert!(redness(x) < 0.005, "a trail of {} at {x}", redness(x)));
}

#[test]
fn each_of_ten_thousand_particles_is_found() {
    let mut studio = from_afar();
    // Each is over four pixels wide, so that thousands overlap.
    let (count, radius) = (10_000, 0.08);
    let radiance = Vec3::splat(4.0 / (PI / 3.0 * radius * radius * count as f32));
    let place = |index: u32| vec3(0.618_034, 0.414_214, 0.732_051).map(|step| (step * index as f32).fract() - 0.5);
    studio.frame.effects = (0..count).map(|index| Effect::particle(place(index) * 1.6, radius, radiance)).collect();
    for picture in [studio.reference(4, 1), studio.play(2, |_, _| {})] {
        assert_near!(mean(&picture), 1.0, 0.02);
    }
}

#[test]
fn bad_effects_are_left_out_or_tamed_and_leave_nothing_behind() {
    let mut studio = Studio::close_up();
    studio.frame.sky = Sky::uniform(Vec3::Z);
    let (good, missing) = (at(0.0, Vec3::X), studio.renderer.add_texture(bytes(1, &[[0; 4]])));
    studio.renderer.remove_texture(missing);
    let mut left_out = vec![good.with_texture(missing).with_roll(f32::NAN).with_opacity(f32::NAN)];
    for bad in [f32::NAN, f32::INFINITY, -f32::MAX] {
        left_out.push(Effect::particle(Vec3::ZERO, bad, Vec3::ONE).with_light(Vec3::ONE));
        left_out.push(Effect::beam(Vec3::ZERO, Vec3::X * bad, 1.0, Vec3::ONE).with_light(Vec3::ONE));
    }
    left_out.push(at(0.0, vec3(f32::NAN, -1.0, 0.0)).with_light(Vec3::NAN));
    assert_shows(&mut studio, &left_out, vec3(1.0, 0.0, 1.0));

    let huge = Effect::beam(Vec3::splat(-1e9), Vec3::splat(1e9), 1e9, Vec3::INFINITY).with_light(Vec3::INFINITY);
    studio.frame.effects = vec![huge, Effect::particle(Vec3::Z, f32::MIN_POSITIVE, Vec3::MAX).with_opacity(f32::MAX)];
    studio.frame.effects.extend([good; 5_000]);
    for picture in [studio.reference(1, 1), studio.play(2, |_, _| {})] {
        assert!(picture.rgb.iter().all(|value| value.is_finite() && *value >= 0.0));
    }
    studio.frame.effects.clear();
    assert_near!(mean(&studio.play(1, |_, _| {})), Vec3::Z, 0.02);
}
