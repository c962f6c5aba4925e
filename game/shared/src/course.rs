//! How a body moves: a function of the tick, which both sides work out to the same bits.

use glam::{DMat3, DQuat, DVec3, Quat, Vec3};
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
#[serde(default)]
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
    /// Something is in its way: until this tick, it stays where it will be then.
    pub held_until: Tick,
    /// It tumbles: this point of its shape goes straight, and it turns about that by the shortest way.
    pub pivot: Option<Vec3>,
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
        if self.pivot.is_some() {
            return if self.share(ticks) < 1.0 { self.pose(ticks).stance() } else { self.to };
        }
        let (origin, angles) = self.along(ticks);
        Stance { origin: origin.as_vec3(), angles: if self.is_endless { angles % 360.0 } else { angles }.as_vec3() }
    }

    pub(crate) fn pose(&self, ticks: f64) -> Pose {
        let Some(pivot) = self.pivot.map(|pivot| pivot.as_dvec3()) else {
            let (origin, angles) = self.along(ticks);
            return Pose::new(origin, angles);
        };
        let share = match self.share(ticks) {
            ..=0.0 => return self.from.pose(),
            1.0.. => return self.to.pose(),
            share => share,
        };
        let [from, to] = [self.from, self.to].map(|stance| stance.pose());
        let rotation = from.rotation.lerp(to.rotation, share);
        let middle = (from.origin + from.rotation * pivot).lerp(to.origin + to.rotation * pivot, share);
        Pose { origin: GridVec::nearest(middle - rotation * pivot).units(), rotation }
    }

    /// The tick from which it stands still, if it ever does.
    pub fn end(&self) -> Option<Tick> {
        match (self.from == self.to, self.is_endless) {
            (true, _) => Some(self.start),
            (false, true) => None,
            (false, false) => Some(self.start.after(self.ticks.max(1).into())),
        }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.from.is_finite() && self.to.is_finite() && self.pivot.is_none_or(Vec3::is_finite)
    }

    fn along(&self, ticks: f64) -> (DVec3, DVec3) {
        let share = self.share(ticks);
        let between = |from: Vec3, to: Vec3| from.as_dvec3() + (to.as_dvec3() - from.as_dvec3()) * share;
        (between(self.from.origin, self.to.origin), between(self.from.angles, self.to.angles))
    }

    /// The area so far under a trapezium of speed, as a share of the whole.
    fn share(&self, ticks: f64) -> f64 {
        let elapsed = (ticks.max(self.held_until.0 as f64) - self.start.0 as f64).max(0.0);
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
    /// One that is in whole steps, this many to a unit or a degree, takes half as many bits to send.
    pub const STEPS: f32 = 64.0;

    /// The nearest such.
    pub fn stepped(self) -> Self {
        let [origin, angles] = [self.origin, self.angles].map(|it| (it * Self::STEPS).round() / Self::STEPS);
        Self { origin, angles }
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.origin.is_finite() && self.angles.is_finite()
    }

    /// The same, ready to move points with.
    pub fn pose(&self) -> Pose {
        Pose::new(self.origin.as_dvec3(), self.angles.as_dvec3())
    }
}

impl Pose {
    /// Takes the origin as it is, on the grid or not.
    pub fn of(origin: Vec3, rotation: Quat) -> Self {
        Self { origin: origin.as_dvec3(), rotation: rotation.as_dquat().normalize() }
    }

    fn new(origin: DVec3, angles: DVec3) -> Self {
        let about = |axis: DVec3, degrees: f64| {
            let (sin, cos) = if degrees == 0.0 { (0.0, 1.0) } else { sin_cos(degrees % 720.0 / 2.0) };
            DQuat::from_vec4((axis * sin).extend(cos))
        };
        let rotation = about(DVec3::Z, angles.y) * about(DVec3::Y, angles.x) * about(DVec3::X, angles.z);
        Self { origin: GridVec::nearest(origin).units(), rotation }
    }

    /// The same, as a level would give it.
    pub fn stance(&self) -> Stance {
        let DMat3 { x_axis: ahead, y_axis: left, z_axis: up } = DMat3::from_quat(self.rotation);
        let level = ahead.truncate().length();
        // Pointing straight up or down, a roll is the same as a yaw.
        let (yaw, roll) = if level > 1e-7 {
            (libm::atan2(ahead.y, ahead.x), libm::atan2(left.z, up.z))
        } else {
            (libm::atan2(-left.x, left.y), 0.0)
        };
        let angles = DVec3::new(libm::atan2(-ahead.z, level), yaw, roll).map(f64::to_degrees);
        Stance { origin: self.origin.as_vec3(), angles: angles.as_vec3() + Vec3::ZERO }
    }

    /// Where a point goes if it is fixed to a body that moves from `earlier` to this pose.
    pub fn carry(&self, earlier: &Self, point: DVec3) -> DVec3 {
        if self.rotation == earlier.rotation {
            return point + (self.origin - earlier.origin);
        }
        self.origin + self.rotation * (earlier.rotation.conjugate() * (point - earlier.origin))
    }

    /// The same for another body's pose.
    pub fn carry_pose(&self, earlier: &Self, pose: Self) -> Self {
        let origin = GridVec::nearest(self.carry(earlier, pose.origin)).units();
        Self { origin, rotation: self.rotation * earlier.rotation.conjugate() * pose.rotation }
    }
}
