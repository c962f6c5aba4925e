//! Light entities, light faces and the sun, measured against a compiler's sums.

use std::f32::consts::PI;

use glam::Vec3;
use sconce_formats::{Look, MemoryFiles, space};
use sconce_scene::LightKind;

use crate::fixtures::*;

/// The irradiance that stands for a lightmap value of 1.
const LEVEL: f32 = 1.0 / 40.0;

fn with_light(keys: &[(&str, &str)]) -> Look {
    let target = entity("info_null", &[("targetname", "mark"), ("origin", "0 100 0")], "");
    level(&[world(""), entity("light", keys, ""), target].concat()).1
}

fn under_sky(keys: &[(&str, &str)]) -> Look {
    level(&entity("worldspawn", keys, &cube("wall 0 0 0 1 1 0 5 100"))).1
}

#[test]
fn a_light_falls_evenly_to_nothing_as_a_compilers_does() {
    let light = with_light(&[("light", "200"), ("_color", "128 64 0"), ("origin", "32 64 96")]).lights[0];
    assert_eq!((light.kind, light.position, light.range), (LightKind::Point, Vec3::new(1.0, 3.0, -2.0), 6.25));
    assert_near(light.intensity / light.intensity.x, Vec3::new(1.0, 0.5, 0.0));
    for units in [40.0, 80.0, 120.0, 190.0] {
        let metres = units / space::UNITS_PER_METRE;
        let ours = light.intensity.x * (1.0 - (metres / light.range).powi(4)) / (metres.powi(2) + light.core.powi(2));
        assert!((ours / ((200.0 - units) * LEVEL) - 1.0).abs() < 0.02, "{ours} at {units}");
    }
    assert_eq!(with_light(&[]).lights[0].range, 300.0 / 32.0);
    assert_eq!(with_light(&[("wait", "0.5")]).lights[0].range, 600.0 / 32.0);
}

#[test]
fn a_light_may_fall_with_distance_or_its_square() {
    for (keys, units, expected) in [
        ([("light", "3000"), ("_falloff", "1")], 60.0, 50.0),
        ([("light", "500000"), ("_falloff", "2")], 400.0, 3.125),
        ([("light", "100"), ("delay", "1")], 256.0, 50.0),
        ([("light", "100"), ("delay", "2")], 512.0, 6.25),
    ] {
        let light = with_light(&keys).lights[0];
        let ours = light.intensity.x / ((units / space::UNITS_PER_METRE).powi(2) + light.core.powi(2));
        assert!(light.range.is_infinite() && (ours / (expected * LEVEL) - 1.0).abs() < 0.03, "{keys:?}: {ours}");
    }
}

#[test]
fn a_spot_is_aimed_by_its_target_or_its_angles() {
    for (keys, aim) in [
        ([("target", "mark"), ("_cone", "30")], Vec3::Y),
        ([("_spotvector", "0 0 -3"), ("_cone", "30")], Vec3::NEG_Z),
        ([("mangle", "180 -45 0"), ("angle", "60")], Vec3::new(-1.0, 0.0, -1.0).normalize()),
    ] {
        let spot = with_light(&keys).lights[0];
        let LightKind::Spot { inner_angle, outer_angle } = spot.kind else { panic!() };
        assert_near(spot.direction, space::direction_to_renderer(aim));
        assert_eq!(inner_angle.midpoint(outer_angle).to_degrees().round(), 30.0);
    }
    let stray = with_light(&[("target", "nobody")]);
    assert_eq!(stray.lights[0].kind, LightKind::Point);
    assert_one_warning(&stray.warnings, &["maps/yard.map:4: ", "nobody"]);
}

#[test]
fn a_named_light_has_a_switch_and_a_negative_one_is_left_out() {
    let [switch] = &with_light(&[("spawnflags", "1"), ("targetname", "lamp")]).switches[..] else { panic!() };
    assert_eq!((switch.light, switch.entity, switch.starts_on), (0, 1, false));
    let negative = with_light(&[("light", "-100")]);
    assert!(negative.lights.is_empty());
    assert_one_warning(&negative.warnings, &["negative"]);
}

#[test]
fn a_light_faces_mean_radiance_follows_its_value_and_only_with_the_flag() {
    let stripes = MemoryFiles::new().with("textures/wall.png", png(8, |x, _| [255 * (x % 2) as u8, 0, 0, 255]));
    let (_, look) = level_with(stripes, &world(&(cube("wall 0 0 0 1 1 0 1 300") + &cube("wall 0 0 0 1 1 0 0 300"))));
    let [lamp, wall] = &look.materials[..] else { panic!() };
    assert_near(lamp.emission, Vec3::splat(2.0 * 3.0));
    assert_eq!((lamp.emission_texture, wall.emission), (Some(0), Vec3::ZERO));
}

#[test]
fn both_dialects_of_sun_keys_give_the_same_sun() {
    for keys in [
        [("_sun_light", "80"), ("_sun_angle", "90 -30"), ("_sun_color", "0 0.2 0.4")],
        [("_sunlight", "80"), ("_sun_mangle", "90 -30 0"), ("_sunlight_color", "0 100 200")],
    ] {
        let [sun] = under_sky(&keys).lights[..] else { panic!() };
        assert_eq!(sun.kind, LightKind::Sun);
        assert_near(sun.direction, Vec3::new(0.0, -0.5, -(0.75f32.sqrt())));
        assert_near(sun.intensity, Vec3::new(0.0, 40.0, 80.0) * LEVEL);
    }
}

#[test]
fn sky_faces_shed_their_value_unless_a_sun_takes_their_place() {
    assert_near(only_material(&under_sky(&[])).emission, Vec3::ONE);
    let sunny = under_sky(&[("_sun_light", "80"), ("_sun_ambient", "20")]);
    assert_near(only_material(&sunny).emission * PI, Vec3::splat(20.0 * LEVEL));
}

#[test]
fn a_lights_radius_is_a_key() {
    assert_eq!([with_light(&[]), with_light(&[("_radius", "48")])].map(|look| look.lights[0].radius), [0.125, 1.5]);
}

#[test]
fn a_sun_may_be_an_entity_or_be_aimed_by_one() {
    let [sun] = with_light(&[("_sun", "1"), ("target", "mark"), ("light", "80")]).lights[..] else { panic!() };
    assert_eq!((sun.kind, sun.direction, sun.intensity), (LightKind::Sun, Vec3::NEG_Z, Vec3::splat(2.0)));

    let keys = [("_sun", "mark"), ("_sun_light", "40"), ("_sun2_light", "40"), ("_sun2_vector", "5 0 0")];
    let aim =
        entity("light", &[("target", "mark")], "") + &entity("a", &[("targetname", "mark"), ("origin", "0 9 0")], "");
    let lights = level(&(entity("worldspawn", &keys, "") + &aim)).1.lights;
    assert_eq!(Vec::from_iter(lights.iter().map(|sun| sun.direction)), [Vec3::NEG_Z, Vec3::X]);
}

#[test]
fn worldspawn_sets_the_exposure_the_least_light_and_how_the_sky_is_shown() {
    let keys = [
        ("_exposure", "-1.5"),
        ("_minlight", "20"),
        ("_sky_brightness", "0"),
        ("_sky_yaw", "90"),
        ("skyrotate", "180"),
    ];
    let look = under_sky(&keys);
    assert_eq!((look.exposure_stops, look.least_light, look.sky.color), (-1.5, Vec3::splat(0.5), Vec3::ZERO));
    assert_near(look.sky.rotation * Vec3::X, space::direction_to_renderer(Vec3::Y));
    assert_near(look.sky_spin, Vec3::Y * PI);
}

#[test]
fn a_map_made_for_q2rtxperimental_has_its_sky_and_brighter_faces() {
    let look = |first_line: &str| level(&format!("{first_line}\n{}", world(&cube("wall 0 0 0 1 1 0 1 100")))).1;
    let [plain, theirs] = ["// Game: Quake 2", "// Game: Q2RTXP"].map(look);
    assert_eq!([&plain, &theirs].map(|look| only_material(look).emission.x.round()), [1.0, 32.0]);
    assert_eq!([plain, theirs].map(|look| look.sky.atmosphere.is_some()), [false, true]);
}

#[test]
fn a_light_face_that_is_not_drawn_still_shines() {
    let look = level(&world(&cube("wall 0 0 0 1 1 0 129 100"))).1;
    assert_eq!((look.meshes[0].triangle_count(), look.lights.len()), (0, 6));
    assert_near(look.lights[0].intensity, Vec3::splat(4.0));
}
