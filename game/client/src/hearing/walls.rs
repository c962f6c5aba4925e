//! How much is in the way of a sound.

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::collision::{Aabb, Solids};

use super::ear::{Ear, source_of};
use super::noises::Noise;

pub(super) const STOPS_SOUND: Contents = Contents::SOLID.union(Contents::WINDOW);
/// A sound is often made on a surface, and is taken to come from this far off it.
const LIFT_UNITS: f64 = 4.0;
/// How far to the side a sound looks for a way round, and the obstruction that is left if it finds one there.
const DETOURS: [(f64, f32); 2] = [(48.0, 0.25), (144.0, 0.55)];

/// 0 for a noise in plain sight, 1 for one behind a wall or a shut door, and between for one round a pillar or a corner.
pub(super) fn obstruction(noise: &Noise, ear: &Ear, solids: &Solids) -> f32 {
    let Some(source) = source_of(noise) else { return 0.0 };
    let ear = ear.place.as_dvec3();
    let source = source.as_dvec3().move_towards(ear, LIFT_UNITS);
    // A sweep leaves the brush that it starts in, so a source that is sunk in one is still heard.
    let is_clear = |from, to| {
        let sweep = match noise.body {
            Some(body) => solids.sweep_without(body, Aabb::cube(0.0), from, to, STOPS_SOUND),
            None => solids.sweep(Aabb::cube(0.0), from, to, STOPS_SOUND),
        };
        sweep.normal.is_none()
    };
    if is_clear(source, ear) {
        return 0.0;
    }
    let way = (ear - source).normalize_or(DVec3::X);
    let aside = way.cross(DVec3::Z).normalize_or(DVec3::Y);
    let is_passed = |units: f64| {
        let mut turns = [aside, -aside, aside.cross(way)].into_iter().map(|side| source.midpoint(ear) + side * units);
        turns.any(|turn| is_clear(source, turn) && is_clear(turn, ear) && is_clear(ear, turn))
    };
    DETOURS.into_iter().find(|&(units, _)| is_passed(units)).map_or(1.0, |(_, obstruction)| obstruction)
}
