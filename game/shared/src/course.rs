//! How a body moves: a function of the tick, which both sides work out to the same bits.

use glam::{DQuat, DVec3, Vec3};
use serde::{Deserialize, Serialize};

use crate::angles::sin_cos;
use crate::{GridVec, Tick};

/// A place and a turn, as a level gives them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stance {
    /// In units.
    pub origin: Vec3,
    /// (Pitch, yaw, roll) in degrees.
    pub angles: Vec3,
}

/// The same, ready to move points with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// In units. It lies on the grid of a pawn's origin, so that a rider is carried with no rounding.
    pub origin: DVec3,
    /// About the origin.
    pub rotation: DQuat,
}

/// A move from one stance to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Course {
    /// Until this tick, and at it, the body is at `from`.
    pub start: Tick,
    /// Where it begins.
    pub from: Stance,
    /// Where it ends.
    pub to: Stance,
    /// How long it takes.
    pub ticks: u32,
    /// How many of them are spent gathering speed, and how many losing it.
    pub ramps: [u32; 2],
    /// It goes on past `to`, at full speed, for ever.
    pub is_endless: bool,
}

impl Course {
    /// Standing still.
    pub fn at(stance: Stance) -> Self {
        Self { from: stance, to: stance, ..Self::default() }
    }

    /// At an even speed.
    pub fn new(start: Tick, from: Stance, to: Stance, ticks: u32) -> Self {
        Self { start, from, to, ticks, ..Self::default() }
    }

    /// Where it is at a moment, counted in ticks. Angles that go round and round are kept within a turn.
    pub fn stance(&self, ticks: f64) -> Stance {
        let (origin, angles) = self.along(ticks);
        Stance { origin: origin.as_vec3(), angles: if self.is_endless { angles % 360.0 } else { angles }.as_vec3() }
    }

    pub(crate) fn pose(&self, ticks: f64) -> Pose {
        let (origin, angles) = self.along(ticks);
        Pose::new(origin, angles)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.from.is_finite() && self.to.is_finite()
    }

    fn along(&self, ticks: f64) -> (DVec3, DVec3) {
        let share = self.share((ticks - self.start.0 as f64).max(0.0));
        let between = |from: Vec3, to: Vec3| from.as_dvec3() + (to.as_dvec3() - from.as_dvec3()) * share;
        (between(self.from.origin, self.to.origin), between(self.from.angles, self.to.angles))
    }

    /// The area so far under a trapezium of speed, as a share of the whole.
    fn share(&self, elapsed: f64) -> f64 {
        let whole = f64::from(self.ticks.max(1));
        let rising = f64::from(self.ramps[0]).min(whole);
        let falling = if self.is_endless { 0.0 } else { f64::from(self.ramps[1]).min(whole - rising) };
        let gathered =
            |ticks: f64, ramp: f64| if ticks < ramp { ticks * ticks / ramp / 2.0 } else { ticks - ramp / 2.0 };
        let area = whole - (rising + falling) / 2.0;
        if self.is_endless || elapsed <= whole - falling {
            gathered(elapsed, rising) / area
        } else {
            1.0 - gathered((whole - elapsed).max(0.0), falling) / area
        }
    }
}

impl Stance {
    pub(crate) fn is_finite(&self) -> bool {
        self.origin.is_finite() && self.angles.is_finite()
    }

    pub(crate) fn pose(&self) -> Pose {
        Pose::new(self.origin.as_dvec3(), self.angles.as_dvec3())
    }
}

impl Pose {
    fn new(origin: DVec3, angles: DVec3) -> Self {
        let about = |axis: DVec3, degrees: f64| {
            let (sin, cos) = if degrees == 0.0 { (0.0, 1.0) } else { sin_cos(degrees % 720.0 / 2.0) };
            DQuat::from_vec4((axis * sin).extend(cos))
        };
        let rotation = about(DVec3::Z, angles.y) * about(DVec3::Y, angles.x) * about(DVec3::X, angles.z);
        Self { origin: GridVec::nearest(origin).units(), rotation }
    }

    /// Where a point goes if it is fixed to a body that moves from `earlier` to this pose.
    pub fn carry(&self, earlier: &Self, point: DVec3) -> DVec3 {
        if self.rotation == earlier.rotation {
            return point + (self.origin - earlier.origin);
        }
        self.origin + self.rotation * (earlier.rotation.conjugate() * (point - earlier.origin))
    }

    /// The same for another body's pose.
    pub(crate) fn carry_pose(&self, earlier: &Self, pose: Self) -> Self {
        let origin = GridVec::nearest(self.carry(earlier, pose.origin)).units();
        Self { origin, rotation: self.rotation * earlier.rotation.conjugate() * pose.rotation }
    }
}
