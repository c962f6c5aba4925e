//! Walking and running, with feet that stay where they are put.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use super::{Pose, Rig, tilt};
use crate::{
    noise::ramp,
    prop::{Clip, keys},
};

/// Every stride has as many keys, so that a foot lands and leaves exactly on one.
const STRIDE_KEYS: usize = 32;
/// The share of a stride by which each foot follows the left one. Four legs trot.
const LAGS: [f32; 4] = [0.0, 0.5, 0.5, 0.0];
/// Under 1, a foot is well clear of the floor before it gathers speed.
const LIFT_POWER: f32 = 0.7;
/// Degrees that a foot tips for each metre that it lifts.
const TIP_PER_METRE: f32 = 170.0;

#[derive(Clone, Copy, Default)]
pub struct Gait {
    pub velocity: Vec3,
    pub seconds: f32,
    /// For how many of a stride's 32 keys a foot is down.
    pub planted_keys: usize,
    /// How high a foot rises.
    pub lift: f32,
    /// How far the hips dip over a planted foot, as in a run. In a walk they rise, and this is negative.
    pub bounce: f32,
    /// How far a hand swings.
    pub swing: f32,
    /// Degrees that the shoulders turn against the pelvis.
    pub twist: f32,
    /// Degrees that the body rocks over a planted foot.
    pub waddle: f32,
}

impl Gait {
    fn duty(&self) -> f32 {
        self.planted_keys as f32 / STRIDE_KEYS as f32
    }

    /// `stance` with the share `phase` of a stride added. Its feet are in the middle of their strokes.
    fn pose(&self, stance: Pose, phase: f32) -> Pose {
        let (stride, duty) = (self.velocity * self.seconds, self.duty());
        let (left_ahead, over_left) = ((phase * TAU).cos(), ((phase - duty / 2.0) * TAU).cos());
        let shoulders = tilt(0.0, self.twist * left_ahead, -self.waddle * over_left);
        let mut pose = Pose {
            travel: stride * phase,
            hips: stance.hips - Vec3::Y * self.bounce * (2.0 * over_left * over_left - 1.0),
            pelvis: stance.pelvis * tilt(0.0, -self.twist * left_ahead, 0.0),
            spine: stance.spine * shoulders,
            head: shoulders.inverse() * stance.head,
            ..stance
        };
        for (foot, lag) in pose.feet.iter_mut().zip(LAGS) {
            let phase = (phase + lag).fract();
            let flight = ((phase - duty) / (1.0 - duty)).max(0.0);
            let height = self.lift * (flight * PI).sin().max(0.0).powf(LIFT_POWER);
            foot.at += stride * (duty / 2.0 - phase + ramp(0.0, 1.0, flight)) + Vec3::Y * height;
            foot.turn *= Quat::from_rotation_z((TIP_PER_METRE * height * (1.6 * flight - 1.3)).to_radians());
        }
        for (hand, ahead) in pose.hands.iter_mut().zip([-left_ahead, left_ahead]) {
            hand.at += self.swing * Vec3::new(ahead, 0.5 * ahead * ahead.max(0.0), 0.0);
        }
        pose
    }
}

impl Rig {
    /// One stride, from when the left foot lands. The hips sink as far as they must for planted feet to reach.
    pub fn cycle(&self, name: &'static str, gait: Gait, stance: Pose) -> Clip {
        let shortfall = |phase: f32| {
            let pose = gait.pose(stance, phase);
            let legs = self.legs.iter().zip(pose.feet).zip(LAGS);
            let planted = legs.filter(|(_, lag)| (phase + lag).fract() <= gait.duty());
            let shortfalls = planted.map(|((leg, foot), _)| {
                let span = self.pelvis_frame(&pose).transform_point3(leg.joints[0]) - foot.at;
                let level = span.with_y(0.0).length();
                assert!(level < leg.length(), "the stride of {name} is too long for its legs");
                span.y - (leg.length().powi(2) - level * level).sqrt()
            });
            shortfalls.fold(0.0, f32::max)
        };
        let sink = keys(STRIDE_KEYS, shortfall).into_iter().fold(0.0, f32::max);
        let stance = Pose { hips: stance.hips - Vec3::Y * sink, ..stance };

        let mut clip = self.bake(name, gait.seconds, &keys(STRIDE_KEYS, |phase| gait.pose(stance, phase)));
        // Half a key late, because an event at the very start of a loop is ambiguous.
        let landings = [0.0, 0.5].map(|phase| (phase + 0.5 / STRIDE_KEYS as f32) * gait.seconds);
        clip.events.push((self.footstep, landings.into()));
        clip
    }
}
