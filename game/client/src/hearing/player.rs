//! The player's own noises, found from how they have changed since the last hearing.

use glam::FloatExt;
use sconce_formats::Contents;
use sconce_shared::collision::Aabb;
use sconce_shared::movement::Pawn;
use sconce_shared::{Sound, Tick};

use super::noises::Noise;
use crate::visit::Visit;

/// In units a second. Leaving the ground faster than this is a jump, and not the top of a ramp.
const JUMP_SPEED: f64 = 180.0;
/// The speeds of the softest landing that is heard, which is from about a stair, and of the loudest.
const LANDING_SPEEDS: [f64; 2] = [150.0, 600.0];
const SPLASH_SPEEDS: [f64; 2] = [-250.0, 400.0];
/// Lava hurts ten times a second, and bobbing crosses the surface nearly as often. Neither is heard each time.
const REST_TICKS: u64 = 16;

pub(super) struct Player {
    last: State,
    next_pain: Tick,
    next_splash: Tick,
}

struct State {
    pawn: Pawn,
    is_wading: bool,
    hurt_until: Tick,
    hit_until: Tick,
    taken_at: Option<Tick>,
}

impl Player {
    pub fn new(visit: &Visit) -> Self {
        Self { last: State::of(visit), next_pain: Tick::default(), next_splash: Tick::default() }
    }

    /// Adds the noises of what has happened to them.
    pub fn follow(&mut self, visit: &Visit, noises: &mut Vec<Noise>) {
        let (last, tick) = (std::mem::replace(&mut self.last, State::of(visit)), visit.tick());
        let (now, before, pawn) = (&self.last, &last.pawn, &visit.pawn);
        let noise = |name, volume: f64| Noise::new(Sound::new(name, volume as f32, 0.0), None);
        let has_rested = |next: &mut Tick| (tick >= *next).then(|| *next = tick.after(REST_TICKS)).is_some();

        if pawn.is_dead() && !before.is_dead() {
            noises.push(noise("player/death", 1.0));
        } else if now.hurt_until != last.hurt_until && !pawn.is_dead() && has_rested(&mut self.next_pain) {
            noises.push(noise("player/pain", 1.0).varied());
        }
        noises.extend((now.hit_until != last.hit_until).then(|| noise("player/hit", 1.0)));
        noises.extend((now.taken_at != last.taken_at).then(|| noise("player/pick_up", 1.0)));
        if pawn.teleported_since(before) || pawn.is_flying() {
            return;
        }
        noises.extend((pawn.arms().slot() != before.arms().slot()).then(|| noise("player/draw", 1.0).varied()));

        let fall = -before.velocity().z;
        let share_of = |[least, most]: [f64; 2]| f64::inverse_lerp(least, most, fall).clamp(0.0, 1.0);
        if now.is_wading && !last.is_wading && has_rested(&mut self.next_splash) {
            noises.push(noise("effects/splash", share_of(SPLASH_SPEEDS)).varied());
        } else if before.on_ground() && !pawn.on_ground() && pawn.velocity().z > JUMP_SPEED && !pawn.is_dead() {
            noises.push(noise("player/jump", 1.0).varied());
        } else if pawn.on_ground() && !before.on_ground() && !now.is_wading {
            noises.push(noise("player/land", share_of(LANDING_SPEEDS).sqrt()).varied());
        }
    }
}

impl State {
    fn of(visit: &Visit) -> Self {
        let &Visit { pawn, hurt_until, hit_until, .. } = visit;
        let is_wading = visit.solids.overlaps(Aabb::cube(0.0), pawn.origin(), Contents::LIQUID);
        Self { pawn, is_wading, hurt_until, hit_until, taken_at: visit.taken.as_ref().map(|&(_, tick)| tick) }
    }
}
