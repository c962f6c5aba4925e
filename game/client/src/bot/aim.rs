//! A hand on a mouse: it takes time to turn, and is never quite steady.

use glam::{DVec2, DVec3};
use sconce_shared::Angles;

/// In a tick it turns by this share of what is left, and no farther than this: an about-turn takes a third of a second.
const TURN_SHARE: f64 = 0.4;
const MAX_TURN_DEGREES: f64 = 20.0;
/// How far its aim wanders at first sight of a target, and once it has settled, and how much of the excess a tick leaves.
const FIRST_ERROR_DEGREES: f64 = 7.0;
const SETTLED_ERROR_DEGREES: f64 = 2.2;
const SETTLING: f64 = 0.94;
/// The share of its wandering that is drawn anew in each tick.
const WANDER: f64 = 0.25;

/// Which way it looks, in degrees.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub pitch: f64,
    pub yaw: f64,
}

impl Look {
    pub fn gaze(self) -> DVec3 {
        Angles::from_degrees(self.pitch, self.yaw).gaze()
    }

    pub fn heading(self) -> DVec2 {
        Angles::from_degrees(0.0, self.yaw).gaze().truncate()
    }

    /// After a tick of turning towards a direction, if that is one.
    pub fn turned_towards(self, way: DVec3) -> Self {
        let Some(way) = way.try_normalize() else { return self };
        let (pitch, yaw) = (-way.z.atan2(way.truncate().length()).to_degrees(), way.y.atan2(way.x).to_degrees());
        let left = DVec2::new(pitch - self.pitch, (yaw - self.yaw + 180.0).rem_euclid(360.0) - 180.0);
        let turn = (left * TURN_SHARE).clamp_length_max(MAX_TURN_DEGREES);
        Self { pitch: self.pitch + turn.x, yaw: self.yaw + turn.y }
    }
}

/// How far off its aim is.
#[derive(Debug, Default)]
pub(super) struct Tremor {
    /// Of about unit length.
    drift: DVec3,
}

impl Tremor {
    /// Where it aims in this tick, when it has meant to aim along `way` for so many.
    pub fn spoil(&mut self, way: DVec3, ticks: u64, random: &mut fastrand::Rng) -> DVec3 {
        let jolt = DVec3::from_array([(); 3].map(|()| random.f64() * 2.0 - 1.0));
        self.drift = self.drift * (1.0 - WANDER * WANDER).sqrt() + jolt * WANDER;
        let excess = (FIRST_ERROR_DEGREES - SETTLED_ERROR_DEGREES) * SETTLING.powf(ticks as f64);
        way.normalize_or_zero() + self.drift * (SETTLED_ERROR_DEGREES + excess).to_radians()
    }
}
