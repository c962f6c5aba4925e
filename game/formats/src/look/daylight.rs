//! The suns and the light of the sky, in the keys of ArghRad and of ericw-tools.

use std::f32::consts::PI;

use glam::Vec3;
use sconce_scene::Light;

use super::lights::{IRRADIANCE_PER_LEVEL, MAX_STRENGTH, Targets, aim_of, color_of, strength_of};
use crate::{Entity, space};

/// ArghRad has four suns, whose keys start so.
const SUNS: [&str; 4] = ["_sun", "_sun2", "_sun3", "_sun4"];
/// About twice the real sun's.
const SUN_RADIUS_DEGREES: f32 = 0.57;
/// Of a sun whose shadows a compiler was asked to soften.
const DIFFUSE_SUN_RADIUS_DEGREES: f32 = 2.0;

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
        let ambient = |key, color| {
            let one_number = || color_of(world, &[color]) * strength_of(world, &[key]).unwrap_or_default();
            world.vector(key).unwrap_or_else(one_number).clamp(Vec3::ZERO, Vec3::splat(MAX_STRENGTH))
        };
        let level = ambient("_sun_ambient", "_sun_color").max(ambient("_sky_ambient", "_sun_color"))
            + ambient("_sunlight2", "_sunlight2_color");
        // ArghRad puts its suns in their place, unless it is asked for both.
        let has_sun = SUNS.iter().any(|sun| world.number(&format!("{sun}_light")).is_some_and(|light| light > 0.0));
        let wants_both = ["_sun_surface", "_sky_surface"].iter().any(|key| world.get(key).is_some_and(|it| it != "0"));
        Self { ambient_radiance: level * IRRADIANCE_PER_LEVEL / PI, sky_faces_shine: wants_both || !has_sun }
    }
}

/// A sun can be aimed as a spot is. That spot then gives no light of its own.
pub fn target_names(world: &Entity) -> impl Iterator<Item = &str> {
    SUNS.iter().filter_map(|sun| target_name(world, sun))
}

fn target_name<'a>(world: &'a Entity, sun: &str) -> Option<&'a str> {
    world.get(sun).or(world.get(&format!("{sun}_target")))
}

pub fn suns(world: &Entity, targets: &Targets) -> impl Iterator<Item = Light> {
    SUNS.iter().filter_map(move |&sun| {
        let key = |end: &str| format!("{sun}_{end}");
        // ericw-tools has other names for the first.
        let or_else = |name| if sun == SUNS[0] { name } else { "" };
        let strength = strength_of(world, &[&key("light"), or_else("_sunlight")]).filter(|&it| it > 0.0)?;
        let by_target = target_name(world, sun).and_then(|name| targets.aim_at(name));
        let aim = [&key("angle"), &key("mangle"), or_else("_sunlight_mangle")].iter().find_map(|it| aim_of(world, it));
        let aim = aim.or_else(|| world.vector(&key("vector"))?.try_normalize()).or(by_target);
        let is_diffuse = world.number(&key("diffuse")).is_some_and(|diffuse| diffuse > 0.0);
        let degrees = [&key("radius"), "_sunlight_penumbra"].iter().find_map(|key| world.number(key));
        let degrees = degrees.or(is_diffuse.then_some(DIFFUSE_SUN_RADIUS_DEGREES));
        Some(self::sun(aim, color_of(world, &[&key("color"), or_else("_sunlight_color")]) * strength, degrees))
    })
}

/// Straight down and sharp, unless told otherwise.
pub fn sun(aim: Option<Vec3>, level: Vec3, radius_degrees: Option<f32>) -> Light {
    let radius = radius_degrees.unwrap_or(SUN_RADIUS_DEGREES).clamp(0.0, 90.0).to_radians();
    let direction = space::direction_to_renderer(aim.unwrap_or(Vec3::NEG_Z));
    Light::sun(direction, level * IRRADIANCE_PER_LEVEL).with_radius(radius)
}
