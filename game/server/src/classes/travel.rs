//! Which way a mover goes, and how long it takes.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::{Angles, Course, Stance};

use super::{has_flag, number_or};
use crate::Me;
use crate::events::ticks;

/// The way that an entity's angles point. An `angle` of -1 is up, and -2 is down.
pub(super) fn direction(keys: &Keys) -> Vec3 {
    match keys.angles().to_array() {
        [0.0, -1.0, 0.0] => Vec3::Z,
        [0.0, -2.0, 0.0] => Vec3::NEG_Z,
        [pitch, yaw, _] => Angles::from_degrees(pitch.into(), yaw.into()).gaze().as_vec3(),
    }
}

/// The (pitch, yaw, roll) of one degree of an entity's turning, given its class's flags for the X and Y axes.
pub(super) fn spin(keys: &Keys, [x_axis, y_axis]: [u32; 2]) -> Vec3 {
    const REVERSE: u32 = 2;
    let axes = [(x_axis, Vec3::Z), (y_axis, Vec3::X)];
    let axis = axes.into_iter().find(|&(flag, _)| has_flag(keys, flag)).map_or(Vec3::Y, |(_, axis)| axis);
    if has_flag(keys, REVERSE) { -axis } else { axis }
}

/// Where an entity that was built at `from` is once it has slid its own length, less `lip`.
pub(super) fn slid(me: &Me, from: Stance, way: Vec3, lip: f32) -> Stance {
    let length = way.abs().dot(me.bounds().size().as_vec3());
    Stance { origin: from.origin + way * (length - lip), ..from }
}

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// In units or degrees a second.
    speed: f32,
    /// The seconds that it takes to reach that, and to lose it.
    ramps: [f32; 2],
}

impl Pace {
    /// From `speed`, and from `accel` and `decel`, which are the speed gained or lost in a tenth of a second.
    pub fn of(keys: &Keys, speed: f32, accel: f32) -> Self {
        let speed = number_or(keys, "speed", speed).abs();
        Self { speed, ramps: ["accel", "decel"].map(|key| 0.1 * speed / number_or(keys, key, accel).abs()) }
    }

    /// Sets a mover on its way. It thinks when it gets there.
    pub fn go(self, me: &mut Me, to: Stance) {
        let from = me.stance();
        let seconds = from.origin.distance(to.origin).max(from.angles.distance(to.angles)) / self.speed;
        let ramps = self.ramps.map(|ramp| ramp.min(seconds));
        let mut course = Course::new(me.now(), from, to, ticks(seconds + (ramps[0] + ramps[1]) / 2.0).max(1));
        course.ramps = ramps.map(ticks);
        me.steer(course);
        me.think_after(course.ticks);
    }
}
