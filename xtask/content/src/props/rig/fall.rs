//! Being hit, and dying.

use glam::{Quat, Vec3, vec3};

use super::{Ease, LEFT, Pose, RIGHT, Reach, Rig, between, tilt};
use crate::prop::Clip;

/// How a two-legged machine comes to lie on its back.
pub struct Sprawl {
    pub seconds: f32,
    /// Degrees that it goes over backwards: under 90 if it is propped on what it carries.
    pub recline: f32,
    /// Degrees that it rolls onto its left side.
    pub roll: f32,
    /// How far above the floor its ankles and its wrists lie.
    pub ankle_height: f32,
    pub wrist_height: f32,
    /// How its right hand lies, with what it holds.
    pub right_hand: Quat,
}

impl Rig {
    pub fn flinch(&self, stance: Pose) -> Clip {
        let jolted = |share: f32| Pose {
            hips: stance.hips + vec3(-0.07, -0.03, 0.0) * share,
            spine: stance.spine * tilt(15.0 * share, 14.0 * share, -6.0 * share),
            head: stance.head * tilt(18.0 * share, 16.0 * share, 8.0 * share),
            hands: stance.hands.map(|hand| hand.moved(Vec3::Y * 0.06 * share)),
            ..stance
        };
        let steps = [(0.07, Ease::Snap, jolted(1.0)), (0.27, Ease::Smooth, jolted(-0.2)), (0.4, Ease::Smooth, stance)];
        self.act("flinch", 0.4, |seconds| between(stance, &steps, seconds))
    }

    /// It reels, its knees go, it lands on its back, and bounces once.
    pub fn topple(&self, stance: Pose, sprawl: Sprawl) -> Clip {
        let (leg, arm, shoulder) = (self.legs[RIGHT].length(), self.arms[RIGHT].length(), self.arms[RIGHT].joints[0]);
        let flung = |reach: Vec3| Reach::loose(shoulder + reach * arm).pair();
        let reeling = Pose {
            hips: vec3(-0.1, -0.06, 0.0) * leg,
            spine: tilt(22.0, 12.0, 0.0),
            head: tilt(25.0, 10.0, 0.0),
            hands: flung(vec3(0.55, -0.3, 0.55)),
            ..stance
        };
        let buckled = Pose {
            hips: vec3(-0.2, -0.42, 0.0) * leg,
            tumble: tilt(14.0, 0.0, 0.0),
            spine: tilt(-20.0, -8.0, 6.0),
            head: tilt(-25.0, -10.0, 0.0),
            hands: flung(vec3(0.7, -0.35, 0.3)),
            ..stance
        };

        let tumble = tilt(sprawl.recline, 0.0, 0.0) * tilt(0.0, sprawl.roll, 0.0);
        let hips = vec3(-0.24 * leg, 0.0, 0.0);
        let mut lying =
            self.laid(Pose { hips, tumble, spine: tilt(0.0, 0.0, 6.0), head: tilt(14.0, 50.0, 0.0), ..stance });
        let foot = |side: usize, along: f32, splay: f32| {
            let at = vec3(along * leg, sprawl.ankle_height, self.legs[side].joints[2].z - splay * leg / 250.0);
            Reach::firm(at, tilt(0.0, 0.0, -splay) * tilt(62.0, 0.0, 0.0)).swivelled(-splay)
        };
        lying.feet[..2].copy_from_slice(&[foot(LEFT, 0.54, 42.0), foot(RIGHT, 0.7, -22.0)]);
        let hand = |side: usize, way: Vec3| {
            let top = self.spine_frame(&lying).transform_point3(self.arms[side].joints[0]);
            let level = ((0.93 * arm).powi(2) - (top.y - sprawl.wrist_height).powi(2)).max(0.0).sqrt();
            self.resting_hand(&lying, side, (top + way.normalize() * level).with_y(sprawl.wrist_height))
        };
        let gun = Reach {
            turn: self.hand_at(&lying, Vec3::ZERO, sprawl.right_hand).turn,
            slack: 0.0,
            ..hand(RIGHT, vec3(0.8, 0.0, 0.7))
        };
        lying.hands = [hand(LEFT, vec3(0.1, 0.0, -1.0)), gun];

        let landed = Pose {
            feet: lying.feet.map(|foot| foot.moved([0.0, 0.12, 0.0])),
            head: tilt(-10.0, 10.0, 0.0),
            hands: flung(vec3(0.6, -0.4, 0.6)),
            ..lying
        };
        let bounced = Pose {
            hips: lying.hips + Vec3::Y * 0.04,
            spine: tilt(-7.0, 0.0, 3.0),
            head: tilt(10.0, 20.0, 0.0),
            feet: lying.feet.map(|foot| foot.moved([0.0, 0.22, 0.0])),
            ..landed.blend(lying, 0.6)
        };
        let steps = [
            (0.14, Ease::Snap, reeling),
            (0.42, Ease::Smooth, buckled),
            (0.66, Ease::Drop, landed),
            (0.76, Ease::Snap, bounced),
            (0.87, Ease::Drop, Pose { head: tilt(12.0, 25.0, 0.0), ..lying }),
            (1.0, Ease::Smooth, lying),
        ];
        self.act("die", sprawl.seconds, |seconds| between(stance, &steps, seconds / sprawl.seconds))
    }

    /// `pose`, raised or lowered until its trunk just touches the floor.
    pub fn laid(&self, pose: Pose) -> Pose {
        let trunk = [(self.pelvis, self.pelvis_frame(&pose)), (self.spine, self.spine_frame(&pose))];
        let heights = trunk
            .into_iter()
            .flat_map(|(bone, frame)| self.prop.bones[bone].points().map(move |point| frame.transform_point3(point).y));
        Pose { hips: pose.hips - Vec3::Y * heights.fold(f32::MAX, f32::min), ..pose }
    }

    /// A limp hand at a place on the floor, with its elbow as near the same height as a small swivel brings it.
    fn resting_hand(&self, pose: &Pose, side: usize, at: Vec3) -> Reach {
        let hand = Reach::loose(self.hand_at(pose, at, Quat::IDENTITY).at);
        let strain = |hand: &Reach| {
            let elbow = self.spine_frame(pose).transform_point3(self.arms[side].bend(*hand).0[0]);
            (elbow.y - at.y - 0.02).abs() + 1e-4 * hand.swivel.abs()
        };
        let choices = (-12..=12).map(|step| hand.swivelled(10.0 * step as f32));
        choices.min_by(|a, b| strain(a).total_cmp(&strain(b))).unwrap_or(hand)
    }
}
