//! How much light falls on a player: the renderer's own lights and its law of falloff, with one shadow ray to each.
//!
//! It leaves out what only a path tracer could say: light that has bounced, and faces that glow.

use glam::{DVec3, Vec3};
use sconce_formats::{Contents, Level, SurfaceFlags, space};
use sconce_scene::{Light, LightKind};
use sconce_shared::animation::Deed;
use sconce_shared::collision::Aabb;
use sconce_shared::{BodyId, SHOT_UNITS};

use super::World;
use crate::EntityId;

/// The irradiance that gives a player away. A light of 300 gives this at about 270 units.
const TELLING_IRRADIANCE: f32 = 0.7;
/// A light that would give less than this share of that is not worth a ray.
const FAINTEST_SHARE: f32 = 0.05;
/// Of a physical sky's sun, while it is up.
const SUNLIGHT: Vec3 = Vec3::splat(10.0);
/// For how long a player is given away by their own muzzle.
const FLASH_TICKS: u64 = 20;
/// And from how far by a flare.
const FLARE_UNITS: f64 = 320.0;

#[derive(Default)]
pub(crate) struct Lighting(Vec<Lamp>);

struct Lamp {
    light: Light,
    /// If it can be switched: its entity's index, and whether it starts on.
    switch: Option<(u32, bool)>,
}

impl Lighting {
    pub fn new(level: &Level) -> Self {
        let look = level.lighting();
        let sun = look.sky.atmosphere.map(|air| air.to_sun).filter(|towards| towards.y > 0.0);
        let lights = look.lights.into_iter().chain(sun.map(|towards| Light::sun(-towards, SUNLIGHT)));
        let mut lamps: Vec<_> = lights.map(|light| Lamp { light, switch: None }).collect();
        look.switches.iter().for_each(|it| lamps[it.light].switch = Some((it.entity as u32, it.starts_on)));
        Self(lamps)
    }
}

impl World {
    /// Whether a player stands in enough light to be seen from afar.
    pub fn is_lit(&mut self, id: EntityId) -> bool {
        let Some(pawn) = self.pawn(id) else { return false };
        self.solids.seek(self.tick, self.tick);
        let (place, deed) = (pawn.origin(), self.entities[id].common.carriage.deed());
        let has_fired = deed.is_some_and(|(deed, at)| deed == Deed::Fire && self.tick < at.after(FLASH_TICKS));
        let mut flares = self.flares.iter().filter_map(|&flare| Some(self.stance(flare)?.origin.as_dvec3()));
        let mut shares = self.setting.lighting.0.iter().scan(0.0, |sum, lamp| {
            *sum += self.irradiance(lamp, place);
            Some(*sum)
        });
        has_fired
            || flares.any(|flare| flare.distance(place) < FLARE_UNITS && self.is_in_sight(flare, place))
            || shares.any(|sum| sum >= TELLING_IRRADIANCE)
    }

    /// The same, worked out once a tick however many ask.
    pub(crate) fn is_seen_lit(&mut self, id: EntityId) -> bool {
        let now = self.tick;
        let known = self.presence(id).lit.filter(|&(tick, _)| tick == now);
        let lit = known.unwrap_or_else(|| (now, self.is_lit(id)));
        self.presence(id).lit.insert(lit).1
    }

    /// Whether nothing opaque is between two points, among the bodies as they were last sought.
    pub(crate) fn is_in_sight(&self, from: DVec3, to: DVec3) -> bool {
        self.solids.sweep(Aabb::cube(0.0), from, to, Contents::SOLID).normal.is_none()
    }

    /// The lights that can be switched within some units of a place.
    pub(crate) fn lights_near(&self, place: DVec3, units: f32) -> impl Iterator<Item = EntityId> {
        let is_near = move |lamp: &&Lamp| space::point_to_game(lamp.light.position).distance(place.as_vec3()) < units;
        self.setting.lighting.0.iter().filter(is_near).filter_map(|lamp| self.owner(BodyId(lamp.switch?.0)))
    }

    fn irradiance(&self, Lamp { light, switch }: &Lamp, place: DVec3) -> f32 {
        let brightness = switch.map_or(1.0, |(index, is_on)| self.lights.get(&index).copied().unwrap_or(is_on.into()));
        let unshadowed =
            brightness * light.intensity.max_element() * reach(light, space::point_to_renderer(place.as_vec3()));
        let is_clear = || match light.kind {
            LightKind::Sun => {
                let far = place - space::point_to_game(light.direction).as_dvec3().normalize_or_zero() * SHOT_UNITS;
                let met = self.solids.sweep(Aabb::cube(0.0), place, far, Contents::SOLID);
                met.normal.is_none() || met.surface.contains(SurfaceFlags::SKY)
            }
            _ => self.is_in_sight(space::point_to_game(light.position).as_dvec3(), place),
        };
        if unshadowed > TELLING_IRRADIANCE * FAINTEST_SHARE && is_clear() { unshadowed } else { 0.0 }
    }
}

/// The share of a light's intensity that comes to a point, which is in the renderer's space.
fn reach(light: &Light, point: Vec3) -> f32 {
    let (way, metres) = (point - light.position).normalize_and_length();
    match light.kind {
        LightKind::Sun => 1.0,
        LightKind::Spot { outer_angle, .. } if way.angle_between(light.direction) > outer_angle => 0.0,
        _ => (1.0 - (metres / light.range).powi(4)) / (metres * metres + light.core * light.core),
    }
}
