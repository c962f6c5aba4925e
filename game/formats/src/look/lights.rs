//! A map compiler's lights, as physical ones.
//!
//! A compiler adds every kind of light into one lightmap value, from 0 to 255. Reading that value as an irradiance,
//! with one factor for all kinds, keeps them in the proportions that the author chose.

use std::collections::HashMap;
use std::f32::consts::PI;

use glam::Vec3;
use sconce_scene::Light;

use super::falloff::Falloff;
use crate::error::{Problem, Warnings};
use crate::space::{self, UNITS_PER_METRE};
use crate::{Entity, Level};

/// The irradiance for a lightmap value of 1. A wall of reflectance 0.2 at 100 then has a radiance of 0.16.
const IRRADIANCE_PER_LEVEL: f32 = 1.0 / 40.0;
/// The share of a face's `value` that compilers take for its radiance.
const FACE_SCALE: f32 = 0.4;
/// Stronger than any light that an author means, and weak enough for sums of them to stay finite.
const MAX_STRENGTH: f32 = 1e6;

const DEFAULT_STRENGTH: f32 = 300.0;
/// From axis to edge, for a spot with a `target`.
const DEFAULT_CONE_DEGREES: f32 = 10.0;
/// From edge to edge, for a spot with a `mangle`.
const DEFAULT_SPREAD_DEGREES: f32 = 40.0;
/// A compiler's spot has a hard edge, which its coarse lightmap blurs. Ours fades over this share of the cone's
/// angle, to either side of that edge.
const SPOT_FADE: f32 = 0.2;
/// Softens shadows, yet keeps a light that stands 8 units off a wall clear of it.
const BULB_RADIUS_UNITS: f32 = 4.0;
/// About twice the real sun's.
const SUN_RADIUS_RADIANS: f32 = 0.01;
/// The spawnflag of a light that is off until something switches it.
const START_OFF: u32 = 1;

/// How `worldspawn` has sky faces give light.
#[derive(Clone, Copy)]
pub struct Daylight {
    /// What every sky face emits.
    pub ambient_radiance: Vec3,
    /// Whether those flagged as lights also emit their `value`.
    pub sky_faces_shine: bool,
}

impl Daylight {
    pub fn of(world: &Entity) -> Self {
        let ambient = |strength, color| color_of(world, color) * strength_of(world, &[strength]).unwrap_or_default();
        let level = ambient("_sun_ambient", &["_sun_color"]) + ambient("_sunlight2", &["_sunlight2_color"]);
        Self {
            ambient_radiance: level.max(Vec3::ZERO) * IRRADIANCE_PER_LEVEL / PI,
            // The compiler that reads this key puts its sun in their place.
            sky_faces_shine: strength_of(world, &["_sun_light"]).is_none_or(|strength| strength <= 0.0),
        }
    }
}

/// The mean radiance of a light face's strongest channel, given its texture's mean colour.
pub fn face_radiance(value: i32, mean: Vec3) -> f32 {
    // Compilers dim the light of a texture that is darker than half of white, as stored.
    let brightness = (2.0 * mean.max_element().powf(1.0 / 2.2)).min(1.0);
    (value as f32).min(MAX_STRENGTH) * brightness * FACE_SCALE * IRRADIANCE_PER_LEVEL
}

/// A colour with its strongest channel at 1. Black gives white.
pub fn hue(color: Vec3) -> Vec3 {
    let color = color.max(Vec3::ZERO);
    if color.max_element() > 0.0 { color / color.max_element() } else { Vec3::ONE }
}

pub fn sun(world: &Entity) -> Option<Light> {
    let strength = strength_of(world, &["_sun_light", "_sunlight"]).filter(|&strength| strength > 0.0)?;
    let aim = ["_sun_angle", "_sun_mangle", "_sunlight_mangle"].iter().find_map(|key| aim_of(world, key));
    let direction = space::direction_to_renderer(aim.unwrap_or(Vec3::NEG_Z));
    let intensity = color_of(world, &["_sun_color", "_sunlight_color"]) * strength * IRRADIANCE_PER_LEVEL;
    Some(Light::sun(direction, intensity).with_radius(SUN_RADIUS_RADIANS))
}

pub fn of_entities(level: &Level, warnings: &mut Warnings) -> Vec<Light> {
    // Backwards, so that the first entity of a name is the one kept.
    let named = level.entities.iter().rev().filter_map(|entity| Some((entity.get("targetname")?, entity.origin())));
    let targets: HashMap<_, _> = named.collect();

    let (mut lights, mut negative) = (Vec::new(), 0);
    for entity in level.entities.iter().filter(|entity| entity.classname().starts_with("light")) {
        let is_off = entity.spawnflags() & START_OFF != 0 && entity.get("targetname").is_some();
        let strength = strength_of(entity, &["light", "_light"]).filter(|&strength| strength != 0.0);
        match strength.unwrap_or(DEFAULT_STRENGTH) {
            ..0.0 => negative += 1,
            strength if !is_off => lights.push(lamp(entity, strength, &targets)),
            _ => {}
        }
    }
    if negative > 0 {
        let text = format!("negative lights cannot be traced, and are left out ({negative} of them)");
        warnings.add(&level.label, Problem::new(text));
    }
    lights
}

fn lamp(entity: &Entity, strength: f32, targets: &HashMap<&str, Vec3>) -> Light {
    let Falloff { gain, core, range } = Falloff::of(entity, strength);
    let intensity = color_of(entity, &["_color"]) * gain * IRRADIANCE_PER_LEVEL / UNITS_PER_METRE.powi(2);
    let position = space::point_to_renderer(entity.origin());

    let degrees = |key, default| entity.number(key).filter(|&degrees| degrees > 0.0).unwrap_or(default);
    let target = entity.get("target").and_then(|name| (targets.get(name)? - entity.origin()).try_normalize());
    let by_target = target.map(|aim| (aim, degrees("_cone", DEFAULT_CONE_DEGREES)));
    let by_angles = aim_of(entity, "mangle").map(|aim| (aim, degrees("angle", DEFAULT_SPREAD_DEGREES) / 2.0));
    let light = by_target.or(by_angles).map_or(Light::point(position, intensity), |(aim, cone)| {
        let [inner, outer] = [1.0 - SPOT_FADE, 1.0 + SPOT_FADE].map(|share| (share * cone.min(180.0)).to_radians());
        Light::spot(position, space::direction_to_renderer(aim), intensity, inner, outer.min(PI))
    });
    let [range, core, radius] = [range, core, BULB_RADIUS_UNITS].map(|units| units / UNITS_PER_METRE);
    light.with_range(range).with_core(core).with_radius(radius)
}

fn strength_of(entity: &Entity, keys: &[&str]) -> Option<f32> {
    keys.iter().find_map(|key| entity.number(key)).map(|strength| strength.min(MAX_STRENGTH))
}

fn color_of(entity: &Entity, keys: &[&str]) -> Vec3 {
    keys.iter().find_map(|key| entity.vector(key)).map_or(Vec3::ONE, hue)
}

/// The direction of "yaw pitch", with or without a roll. Unlike in `angles`, positive pitch is up.
fn aim_of(entity: &Entity, key: &str) -> Option<Vec3> {
    let [yaw, pitch] = entity.numbers(key).or_else(|| entity.numbers(key).map(|[yaw, pitch, _]| [yaw, pitch]))?;
    Some(space::rotation(Vec3::new(-pitch, yaw, 0.0)) * Vec3::X)
}
