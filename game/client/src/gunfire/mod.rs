//! What a player's shot looks like. None of it is sent: a client works out for itself where each ray lands.
//!
//! Each part is a function of the shot's age, so it looks the same at any frame rate.

mod discharge;
mod impact;
mod marks;

use std::collections::VecDeque;

use glam::{DVec3, Vec3};
use sconce_formats::{Contents, SurfaceFlags, space};
use sconce_shared::collision::Aabb;
use sconce_shared::{Angles, BodyId, Cue, SHOT_UNITS, Sound, Tick, Weapon};

pub(crate) use self::discharge::flash;
pub(crate) use self::marks::{MARK_MODEL, Marks};
use crate::avatar::rig_of;
use crate::effects::{Dice, fade};
use crate::visit::Visit;

/// The sparks are the last to go.
const SHOT_SECONDS: f32 = 0.8;
const RECOIL_SECONDS: f32 = 0.3;
/// The radius of the mark of a ray, in units.
const POCK_UNITS: f32 = 2.2;
/// Of a volley, no more rays than this are seen to enter water.
const MAX_SPLASHES: usize = 3;

/// One player's shots that can still be seen, oldest first.
#[derive(Default)]
pub(crate) struct Shots(VecDeque<Shot>);

struct Shot {
    tick: Tick,
    weapon: &'static Weapon,
    rays: Vec<Ray>,
}

/// In the renderer's space.
struct Ray {
    end: Vec3,
    /// Of what it hit, if that is to throw sparks.
    normal: Option<Vec3>,
}

impl Shots {
    /// How far the weapon is thrown back: 1 by the heaviest, at first.
    pub fn recoil(&self, seconds: f64) -> f32 {
        let Some(shot) = self.0.back() else { return 0.0 };
        let weight = f32::from(shot.weapon.reload_ticks) / f32::from(Weapon::SHOTGUN.reload_ticks);
        fade(shot.age(seconds).max(0.0), RECOIL_SECONDS).unwrap_or(0.0) * weight
    }
}

impl Shot {
    fn age(&self, seconds: f64) -> f32 {
        (seconds - self.tick.seconds()) as f32
    }

    fn dice(&self) -> Dice {
        Dice(self.tick.0)
    }
}

impl Visit {
    /// Shows and sounds a shot by the player themselves, or by another.
    pub(crate) fn show_shot(&mut self, shooter: BodyId, weapon: &'static Weapon, eye: DVec3, aim: Angles) {
        let (tick, is_own) = (self.tick(), shooter == self.actor);
        self.noises.play(Sound::new(weapon.sound, 1.0, 1.0), (!is_own).then(|| eye.as_vec3()));
        let rays: Vec<_> =
            weapon.rays(aim).enumerate().map(|(index, way)| self.land(shooter, eye, way, index)).collect();
        if let Some(ray) = rays.iter().find(|ray| ray.normal.is_some()) {
            self.noises.play(Sound::new("weapons/ricochet", 0.5, 1.5), Some(space::point_to_game(ray.end)));
        }
        let others = self.crowd.others.get_mut(&shooter).map(|other| &mut other.shots);
        let Shots(shots) = others.unwrap_or(&mut self.own.shots);
        shots.retain(|shot| (0.0..SHOT_SECONDS).contains(&shot.age(tick.seconds())) && shot.tick != tick);
        shots.push_back(Shot { tick, weapon, rays });
    }

    /// It ends at the first solid or character, and leaves a mark or a splash.
    fn land(&mut self, shooter: BodyId, eye: DVec3, way: DVec3, index: usize) -> Ray {
        let met = self.solids.sweep(Aabb::cube(0.0), eye, eye + way * SHOT_UNITS, Contents::BLOCKS_SHOTS);
        let others = self.crowd.others.iter().filter(|(id, other)| **id != shooter && !other.figure.pawn.is_dead());
        let wounds = others.filter_map(|(&id, other)| rig_of(self, id).wound(&other.figure, eye, met.end));
        // Sparks in one's own face would blind.
        let own = self.pawn.hull().moved(self.pawn.origin()).entry(eye, met.end).filter(|_| shooter != self.actor);
        let nearest = wounds.map(|wound| (wound.share, Some(-way))).chain(own.map(|share| (share, None)));
        let (end, normal) = match nearest.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((share, normal)) => (eye.lerp(met.end, share), normal),
            None => {
                self.marks.add(&self.solids, &met, POCK_UNITS);
                (met.end, met.normal.filter(|_| !met.surface.contains(SurfaceFlags::SKY)))
            }
        };

        let surface = self.solids.sweep(Aabb::cube(0.0), eye, end, Contents::LIQUID);
        let is_dry = surface.normal.is_none() || self.solids.overlaps(Aabb::cube(0.01), eye, Contents::LIQUID);
        if !is_dry && index < MAX_SPLASHES {
            let cue = splash(surface.contents, surface.end, 0.3);
            self.noises.cue(&cue);
            self.cues.begin(cue, self.tick());
        }
        let normal = normal.filter(|_| is_dry).map(|normal| space::direction_to_renderer(normal.as_vec3()));
        Ray { end: space::point_to_renderer(end.as_vec3()), normal }
    }
}

/// Some of a liquid, thrown up.
pub(crate) fn splash(liquid: Contents, place: DVec3, strength: f32) -> Cue {
    let [_, water, _, slime, lava, _] = Cue::SPLASHES;
    let kinds = [(Contents::LAVA, lava), (Contents::SLIME, slime)];
    let name = kinds.into_iter().find(|&(kind, _)| liquid.contains(kind)).map_or(water, |(_, name)| name);
    Cue::new(name, place.as_vec3()).with_strength(strength)
}
