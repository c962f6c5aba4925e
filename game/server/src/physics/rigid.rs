//! One thing that tumbles, as plain data.

use glam::{Quat, Vec3};
use sconce_shared::{GridVec, Pose, Stance, TICK_SECONDS};
use serde::{Deserialize, Serialize};

/// In units a second: as fast as a player can fall.
pub(super) const MAX_SPEED: f32 = 4000.0;
/// In radians a second. A course takes the short way round, so this must be well under half a turn a tick.
const MAX_SPIN: f32 = 30.0;
/// The most speed that one blow adds, so that a blast does not send a splinter through a wall.
const MAX_BLOW: f32 = 700.0;
/// What is carried closes this share of the gap to its place in each tick, at no more than this speed.
const DRAW: (f32, f32) = (0.6, 700.0);

/// What shape it collides as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Hull {
    /// Its brushes, or its model's box.
    #[default]
    Own,
    /// The upright cylinder in that box.
    Cylinder,
    /// That box, which touches only the level and its movers, and holds none of them up.
    Splinter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Rigid {
    pub hull: Hull,
    /// In kilograms.
    pub mass: f32,
    /// Beside water's. Below 1 it floats.
    pub density: f32,
    pub is_portable: bool,
    pub is_carried: bool,
    /// The middle of its shape, relative to its origin.
    pub pivot: Vec3,
    /// Where that is in the world.
    pub center: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    /// In radians a second, about each axis.
    pub spin: Vec3,
    pub is_asleep: bool,
}

impl Rigid {
    const MASSES: std::ops::RangeInclusive<f32> = 0.1..=100_000.0;
    const DENSITIES: std::ops::RangeInclusive<f32> = 0.1..=100.0;

    pub fn new(hull: Hull, mass: f32, density: f32) -> Self {
        let within = |number: f32, range: std::ops::RangeInclusive<f32>| number.clamp(*range.start(), *range.end());
        Self { hull, mass: within(mass, Self::MASSES), density: within(density, Self::DENSITIES), ..Self::default() }
    }

    pub fn is_sane(&self) -> bool {
        let is_within = |vector: Vec3, limit: f32| vector.abs().cmple(Vec3::splat(limit)).all();
        let is_placed = [self.pivot, self.center].iter().all(|&point| is_within(point, GridVec::LIMIT as f32));
        let is_made = Self::MASSES.contains(&self.mass) && Self::DENSITIES.contains(&self.density);
        let is_paced = is_within(self.velocity, 2.0 * MAX_SPEED) && is_within(self.spin, 2.0 * MAX_SPIN);
        is_placed && is_made && is_paced && self.rotation.is_normalized()
    }

    pub(super) fn within_limits(self) -> Self {
        let limited = |vector: Vec3, limit: f32| vector.as_dvec3().clamp_length_max(limit.into()).as_vec3();
        Self { velocity: limited(self.velocity, MAX_SPEED), spin: limited(self.spin, MAX_SPIN), ..self }
    }

    /// Of its origin.
    pub(super) fn set_pose(&mut self, pose: Pose) {
        self.center = (pose.origin + pose.rotation * self.pivot.as_dvec3()).as_vec3();
        self.rotation = pose.rotation.as_quat().normalize();
    }

    pub(super) fn stance(&self) -> Stance {
        Pose::of(self.center - self.rotation * self.pivot, self.rotation).stance()
    }

    /// It is taken for a cube of about its size, and the blow to land within it.
    pub(super) fn strike(&mut self, impulse: Vec3, point: Vec3, size: Vec3) {
        let gain = (impulse / self.mass).clamp_length_max(MAX_BLOW);
        let arm = (point - self.center).clamp_length_max(size.min_element() / 2.0);
        self.velocity += gain;
        self.spin += arm.cross(gain) / (size.length_squared() / 18.0);
    }

    /// Sends it towards a place, turning so that the side that is most nearly up is level, and square to a yaw.
    pub fn draw_towards(&mut self, place: Vec3, yaw_degrees: f32) {
        let rate = DRAW.0 / TICK_SECONDS as f32;
        self.velocity = ((place - self.center) * rate).clamp_length_max(DRAW.1);
        let sides = || Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(|axis| self.rotation * axis);
        let turn_to = |way: Vec3| sides().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))).unwrap_or(way).cross(way);
        let ahead = Quat::from_rotation_z(yaw_degrees.to_radians()) * Vec3::X;
        self.spin = (turn_to(Vec3::Z) + Vec3::Z * turn_to(ahead).z) * rate / 2.0;
    }
}
