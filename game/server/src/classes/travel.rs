//! Which way a mover goes, and how long it takes.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::{Angles, Course, Stance};
use serde::{Deserialize, Serialize};

use super::{has_flag, number};
use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::{EntityId, Me, Signal};

/// The flag of something that turns the other way.
pub(super) const REVERSE: u32 = 2;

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
    let axes = [(x_axis, Vec3::Z), (y_axis, Vec3::X)];
    let axis = axes.into_iter().find(|&(flag, _)| has_flag(keys, flag)).map_or(Vec3::Y, |(_, axis)| axis);
    if has_flag(keys, REVERSE) { -axis } else { axis }
}

/// Where an entity that was built at `from` is once it has slid its own length, less `lip`.
pub(super) fn slid(me: &Me, from: Stance, way: Vec3, lip: f32) -> Stance {
    let length = way.abs().dot(me.bounds().size().as_vec3());
    Stance { origin: from.origin + way * (length - lip), ..from }
}

/// What a mover that does not give way does to whatever it has caught: it harms a player, and breaks a thing.
pub(super) fn crush(me: &mut Me, victim: EntityId, damage: i32) {
    if me.world().pawn(victim).is_some() {
        me.hurt(victim, damage);
    } else if damage > 0 {
        me.send_to([victim], &Signal::new("break"), 0.0);
    }
}

/// The key for that.
pub(super) fn crushes(manual: Manual, damage: f32) -> Manual {
    manual.number("dmg", damage, "Ten times a second, to a player whom it has caught")
}

/// The key that says which way a mover goes.
pub(super) fn slides(manual: Manual) -> Manual {
    manual.key("angle", Kind::Amount, "The way that it goes: a yaw, or -1 for up, or -2 for down")
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Pace {
    /// In units or degrees a second.
    speed: f32,
    /// The seconds that it takes to reach that, and to lose it.
    ramps: [f32; 2],
}

impl Pace {
    /// From `speed`, and from `accel` and `decel`, which are the speed gained or lost in a tenth of a second.
    pub fn of(keys: &Keys) -> Self {
        let speed = number(keys, "speed").abs();
        let ramp =
            |key| Some(number(keys, key).abs()).filter(|&gain| gain > 0.0).map_or(0.0, |gain| 0.1 * speed / gain);
        Self { speed, ramps: ["accel", "decel"].map(ramp) }
    }

    /// Those keys, with their defaults.
    pub fn keys(manual: Manual, speed: f32, accel: Option<f32>) -> Manual {
        let accel = accel.map(|accel| accel.to_string()).unwrap_or_default();
        manual
            .number("speed", speed, "In units or degrees a second")
            .key_or("accel", Kind::Number, &accel, "The speed that it gains in a tenth of a second")
            .key_or("decel", Kind::Number, &accel, "The speed that it loses in one")
    }

    /// Goes this many times as fast.
    pub fn scale(&mut self, factor: f32) {
        self.speed *= factor;
    }

    /// How long a journey takes at full speed.
    pub fn seconds(self, from: Stance, to: Stance) -> f32 {
        from.origin.distance(to.origin).max(from.angles.distance(to.angles)) / self.speed
    }

    /// Sets a mover on its way. It thinks when it gets there.
    pub fn go(self, me: &mut Me, to: Stance) {
        let from = me.stance();
        let seconds = self.seconds(from, to);
        let ramps = self.ramps.map(|ramp| ramp.min(seconds));
        let mut course = Course::new(me.now(), from, to, ticks(seconds + (ramps[0] + ramps[1]) / 2.0).max(1));
        course.ramps = ramps.map(ticks);
        me.steer(course);
        me.think_after(course.ticks);
    }
}
