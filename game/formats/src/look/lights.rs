//! A map compiler's lights, as physical ones.
//!
//! A compiler adds every kind of light into one lightmap value, from 0 to 255. Reading that value as an irradiance,
//! with one factor for all kinds, keeps them in the proportions that the author chose.

use std::collections::HashMap;
use std::f32::consts::PI;

use glam::Vec3;
use sconce_scene::Light;

use super::falloff::Falloff;
use super::paints::Paints;
use super::{Flicker, LightStyle, Look, Switch, daylight};
use crate::error::Warnings;
use crate::limits::MAX_COORDINATE;
use crate::space::{self, UNITS_PER_METRE};
use crate::{Entity, Level};

/// The irradiance for a lightmap value of 1. A wall of reflectance 0.2 at 100 then has a radiance of 0.16.
pub const IRRADIANCE_PER_LEVEL: f32 = 1.0 / 40.0;
/// The share of a face's `value` that compilers take for its radiance.
const FACE_SCALE: f32 = 0.4;
/// Stronger than any light that an author means, and weak enough for sums of them to stay finite.
pub const MAX_STRENGTH: f32 = 1e6;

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
/// Q2RTXPerimental's, which is aimed by its `angles`.
const SPOTLIGHT_CLASS: &str = "light_spotlight";
/// Its `intensity` is taken for its strength at this distance.
const SPOTLIGHT_DISTANCE_UNITS: f32 = 128.0;
/// Lights that players work. Their `target` is what they fire, and does not aim them.
const FITTING_CLASSES: [&str; 2] = ["light_sconce", "light_lamp"];
/// The spawnflag of a light that is off until something switches it.
const START_OFF: u32 = 1;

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

/// The entities that lights can be aimed by, by name. The first of a name counts.
pub struct Targets<'a> {
    places: HashMap<&'a str, Vec3>,
    /// For each name, where the entity that targets it is.
    aimers: HashMap<&'a str, Vec3>,
}

impl<'a> Targets<'a> {
    fn new(entities: &'a [Entity]) -> Self {
        let by = |key| entities.iter().rev().filter_map(|entity| Some((entity.get(key)?, entity.origin()))).collect();
        Self { places: by("targetname"), aimers: by("target") }
    }

    fn aim_from(&self, light: &Entity) -> Option<Vec3> {
        (self.places.get(mark_of(light)?)? - light.origin()).try_normalize()
    }

    /// The way from whatever targets a name to what bears it.
    pub fn aim_at(&self, name: &str) -> Option<Vec3> {
        (self.places.get(name)? - self.aimers.get(name)?).try_normalize()
    }
}

impl Look {
    /// A physical sky, which must be set first, brings its own sun.
    pub(super) fn add_lights(&mut self, level: &Level, world: &Entity, warnings: &mut Warnings) {
        let targets = Targets::new(&level.entities);
        let sun_targets: Vec<_> = daylight::target_names(world).collect();
        let aims_a_sun = |entity: &Entity| mark_of(entity).is_some_and(|name| sun_targets.contains(&name));
        let lights = level.entities.iter().enumerate().filter(|(_, entity)| entity.classname().starts_with("light"));
        let mut negative = Vec::new();
        for (index, entity) in lights.filter(|(_, entity)| !aims_a_sun(entity)) {
            if let Some(name) = mark_of(entity).filter(|name| !targets.places.contains_key(name)) {
                let text = format!("a light targets \"{name:.64}\", which nothing has as its targetname");
                warnings.add(&level.entities_label, entity.problem(&text));
            }
            let switch =
                Switch { light: self.lights.len(), entity: index, starts_on: entity.spawnflags() & START_OFF == 0 };
            let strength = strength_of(entity, &["light", "_light"]).filter(|&strength| strength != 0.0);
            match strength.unwrap_or(DEFAULT_STRENGTH) {
                ..0.0 => negative.push(entity),
                strength => {
                    self.flickers
                        .extend(LightStyle::of(entity).map(|style| Flicker { light: self.lights.len(), style }));
                    let is_named = entity.get("targetname").or(entity.get("script")).is_some();
                    self.switches.extend((is_named || is_fitting(entity)).then_some(switch));
                    self.lights.push(light(entity, strength, &targets));
                }
            }
        }
        if let Some(first) = negative.first() {
            let text = format!("negative lights cannot be traced, and are left out ({} of them)", negative.len());
            warnings.add(&level.entities_label, first.problem(&text));
        }
        self.lights.extend(daylight::suns(world, &targets).filter(|_| self.sky.atmosphere.is_none()));
        self.least_light = least_level(world).clamp(Vec3::ZERO, Vec3::splat(MAX_STRENGTH)) * IRRADIANCE_PER_LEVEL;
    }

    /// Each face of the world that shines and is not drawn becomes a wide spot.
    pub(super) fn add_unseen_lamps(&mut self, level: &Level, paints: &Paints, scale: f32) {
        for face in level.faces.iter().take(1).flatten().filter(|face| face.surface.is_unseen_lamp()) {
            let (mean, area) = (paints.get(&face.surface.texture).mean, face.area() / UNITS_PER_METRE.powi(2));
            let intensity = hue(mean) * face_radiance(face.surface.value, mean) * scale * area;
            let (position, way) = (face.middle() + face.normal, space::direction_to_renderer(face.normal));
            let spot = Light::spot(space::point_to_renderer(position), way, intensity, PI / 4.0, PI / 2.0);
            self.lights.push(spot.with_core((area / PI).sqrt()));
        }
    }
}

fn is_fitting(light: &Entity) -> bool {
    FITTING_CLASSES.contains(&light.classname())
}

/// The name of what a light is aimed at.
fn mark_of(light: &Entity) -> Option<&str> {
    light.get("target").filter(|_| !is_fitting(light))
}

/// ArghRad's `_ambient`, or ericw-tools' `_minlight`, which counts in whole lightmaps if it is 2 or less.
fn least_level(world: &Entity) -> Vec3 {
    let minlight = strength_of(world, &["_minlight"]).map(|it| if it <= 2.0 { 128.0 * it } else { it });
    let level = minlight.or_else(|| strength_of(world, &["_ambient", "light"])).unwrap_or_default();
    world.vector("_ambient").unwrap_or(color_of(world, &["_minlight_color"]) * level)
}

fn light(entity: &Entity, strength: f32, targets: &Targets) -> Light {
    let color = color_of(entity, &["_color", "rgb"]);
    let degrees = |key, default| entity.number(key).filter(|&degrees| degrees > 0.0).unwrap_or(default);
    let by_point = || (entity.vector("_spotpoint")? - entity.origin()).try_normalize();
    let by_keys = || ["_spotangle", "_mangle"].iter().find_map(|key| aim_of(entity, key));
    let aim = targets.aim_from(entity).or_else(by_point).or_else(by_keys);
    let by_target = aim
        .or_else(|| entity.vector("_spotvector")?.try_normalize())
        .map(|aim| (aim, degrees("_cone", DEFAULT_CONE_DEGREES)));
    let by_mangle = aim_of(entity, "mangle").map(|aim| (aim, degrees("angle", DEFAULT_SPREAD_DEGREES) / 2.0));
    let by_class = (entity.classname() == SPOTLIGHT_CLASS)
        .then(|| (space::rotation(entity.angles()) * Vec3::X, degrees("angle_width", DEFAULT_SPREAD_DEGREES / 2.0)));
    let spot = by_target.or(by_mangle).or(by_class);
    if entity.number("_sun") == Some(1.0) {
        return daylight::sun(spot.map(|(aim, _)| aim), color * strength, entity.number("deviance"));
    }

    let Falloff { gain, core, range } = match strength_of(entity, &["intensity"]).filter(|_| by_class.is_some()) {
        Some(intensity) => Falloff::inverse_square(intensity.max(0.0) * SPOTLIGHT_DISTANCE_UNITS.powi(2)),
        None => Falloff::of(entity, strength),
    };
    let intensity = color * gain * IRRADIANCE_PER_LEVEL / UNITS_PER_METRE.powi(2);
    let position = space::point_to_renderer(entity.origin());
    let light = spot.map_or(Light::point(position, intensity), |(aim, cone)| {
        let [inner, outer] = [1.0 - SPOT_FADE, 1.0 + SPOT_FADE].map(|share| (share * cone.min(180.0)).to_radians());
        Light::spot(position, space::direction_to_renderer(aim), intensity, inner, outer.min(PI))
    });
    let radius = ["_radius", "_deviance"].iter().find_map(|key| entity.number(key)).unwrap_or(BULB_RADIUS_UNITS);
    let [range, core, radius] = [range, core, radius.clamp(0.0, MAX_COORDINATE)].map(|units| units / UNITS_PER_METRE);
    light.with_range(range).with_core(core).with_radius(radius)
}

pub fn strength_of(entity: &Entity, keys: &[&str]) -> Option<f32> {
    keys.iter().find_map(|key| entity.number(key)).map(|strength| strength.min(MAX_STRENGTH))
}

pub fn color_of(entity: &Entity, keys: &[&str]) -> Vec3 {
    keys.iter().find_map(|key| entity.vector(key)).map_or(Vec3::ONE, hue)
}

/// The direction of "yaw pitch", with or without a roll. Unlike in `angles`, positive pitch is up.
pub fn aim_of(entity: &Entity, key: &str) -> Option<Vec3> {
    let [yaw, pitch] = entity.numbers(key).or_else(|| entity.numbers(key).map(|[yaw, pitch, _]| [yaw, pitch]))?;
    Some(space::rotation(Vec3::new(-pitch, yaw, 0.0)) * Vec3::X)
}
