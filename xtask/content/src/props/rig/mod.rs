//! The skeleton that every character has, and the baking of its poses into clips. `docs/characters.md` says what the
//! engine expects of both.

mod fall;
mod gait;
mod limb;
mod pose;

use std::{f32::consts::TAU, iter};

use glam::{Affine3A, Quat, Vec3};

use self::limb::Limb;
pub use self::{
    fall::Sprawl,
    gait::Gait,
    limb::Drawing,
    pose::{Ease, LEFT, Pose, RIGHT, Reach, between, tilt},
};
use super::kit::Assembly;
use crate::{
    prop::{Clip, Prop, keys},
    shape::Solid,
};

const KEYS_PER_SECOND: f32 = 30.0;
/// A loop is slow, and needs few keys however long it is.
const LOOP_KEYS: usize = 24;

const LEG_NAMES: [[&str; 3]; 4] = [
    ["thigh_left", "shin_left", "foot_left"],
    ["thigh_right", "shin_right", "foot_right"],
    ["thigh_hind_left", "shin_hind_left", "foot_hind_left"],
    ["thigh_hind_right", "shin_hind_right", "foot_hind_right"],
];
const ARM_NAMES: [[&str; 3]; 2] =
    [["arm_left", "forearm_left", "wrist_left"], ["arm_right", "forearm_right", "wrist_right"]];

/// A character at rest. Each part of its trunk is a joint and what that carries, both in the model's space.
pub struct Body {
    pub name: &'static str,
    pub pelvis: (Vec3, Assembly),
    pub spine: (Vec3, Assembly),
    pub head: (Vec3, Assembly),
    /// One for each pair.
    pub legs: Vec<Drawing>,
    /// Left and right, both drawn as right arms.
    pub arms: [Drawing; 2],
}

pub struct Rig {
    prop: Prop,
    hips: usize,
    pelvis: usize,
    spine: usize,
    head: usize,
    legs: Vec<Limb>,
    arms: Vec<Limb>,
    footstep: usize,
    strike: usize,
}

impl Rig {
    pub fn new(body: Body) -> Self {
        let mut prop = Prop { name: body.name, skinned: true, ..Prop::new("root", []) };
        let hips = prop.bone("hips", 0, body.pelvis.0, []);
        let mut add = |name, parent, (joint, part): (Vec3, Assembly)| prop.bone(name, parent, joint, part.at(-joint));
        let (pelvis, spine) = (add("pelvis", hips, body.pelvis), add("spine", hips, body.spine));
        let head = add("head", spine, body.head);

        let mut limbs = |parent: usize, names: &[[&'static str; 3]], drawings: Vec<Drawing>| {
            let limb = |(index, drawing)| Limb::add(&mut prop, parent, names[index], drawing, index % 2 == LEFT);
            Vec::from_iter(drawings.into_iter().enumerate().map(limb))
        };
        let legs = limbs(pelvis, &LEG_NAMES, body.legs.into_iter().flat_map(|leg| [leg.clone(), leg]).collect());
        let arms = limbs(spine, &ARM_NAMES, body.arms.into());
        let [footstep, strike] = ["event.footstep", "event.strike"].map(|name| prop.bone(name, 0, Vec3::ZERO, []));
        Self { prop, hips, pelvis, spine, head, legs, arms, footstep, strike }
    }

    /// Adds the node `eye`, at a place in the model's space.
    pub fn with_eye(mut self, at: impl Into<Vec3>) -> Self {
        self.prop.bone("eye", self.head, at.into(), []);
        self
    }

    /// Adds a node to the right hand, at a place from the wrist.
    pub fn with_in_hand(mut self, name: &'static str, at: Vec3) -> Self {
        let arm = &self.arms[RIGHT];
        self.prop.bone(name, arm.bones[2], arm.joints[2] + at, []);
        self
    }

    pub fn into_prop(self, clips: impl IntoIterator<Item = Clip>) -> Prop {
        clips.into_iter().fold(self.prop, Prop::playing)
    }

    /// The pose that it is drawn in.
    pub fn rest(&self) -> Pose {
        let mut pose = Pose::default();
        pose.feet.iter_mut().zip(&self.legs).for_each(|(foot, leg)| foot.at = leg.joints[2]);
        pose.hands.iter_mut().zip(&self.arms).for_each(|(hand, arm)| *hand = Reach::loose(arm.joints[2]));
        pose
    }

    /// A hand that lies as given from the root, when the trunk is as in `pose`.
    pub fn hand_at(&self, pose: &Pose, at: impl Into<Vec3>, turn: Quat) -> Reach {
        let at = self.spine_frame(pose).inverse().transform_point3(at.into());
        Reach::firm(at, (pose.tumble * pose.spine).inverse() * turn)
    }

    /// A slow loop, from a function of the angle in radians that has passed of it.
    pub fn repeat(&self, name: &'static str, seconds: f32, pose: impl Fn(f32) -> Pose) -> Clip {
        self.bake(name, seconds, &keys(LOOP_KEYS, |share| pose(share * TAU)))
    }

    /// A clip from a function of the seconds that have passed.
    pub fn act(&self, name: &'static str, seconds: f32, pose: impl Fn(f32) -> Pose) -> Clip {
        self.bake(name, seconds, &keys((seconds * KEYS_PER_SECOND).round() as usize, |share| pose(share * seconds)))
    }

    /// `clip`, for the spine and what it carries alone.
    pub fn upper_body(&self, mut clip: Clip) -> Clip {
        let is_upper = |bone: usize| {
            iter::successors(Some(bone), |&bone| self.prop.bones[bone].parent).any(|bone| bone == self.spine)
        };
        clip.rotations.retain(|(bone, _)| is_upper(*bone));
        clip.offsets.clear();
        clip
    }

    pub fn striking(&self, mut clip: Clip, seconds: &[f32]) -> Clip {
        clip.events.push((self.strike, seconds.into()));
        clip
    }

    /// What moves the pelvis from rest to `pose`, root motion aside.
    pub fn pelvis_frame(&self, pose: &Pose) -> Affine3A {
        self.hips_frame(pose) * self.about(self.pelvis, pose.pelvis)
    }

    fn spine_frame(&self, pose: &Pose) -> Affine3A {
        self.hips_frame(pose) * self.about(self.spine, pose.spine)
    }

    fn hips_frame(&self, pose: &Pose) -> Affine3A {
        Affine3A::from_translation(pose.hips) * self.about(self.hips, pose.tumble)
    }

    fn about(&self, bone: usize, turn: Quat) -> Affine3A {
        let pivot = self.prop.bones[bone].pivot;
        Affine3A::from_rotation_translation(turn, pivot - turn * pivot)
    }

    fn bake(&self, name: &'static str, seconds: f32, poses: &[Pose]) -> Clip {
        let mut clip = Clip::new(name, seconds);
        clip.offsets.push((0, poses.iter().map(|pose| pose.travel).collect()));
        clip.offsets.push((self.hips, poses.iter().map(|pose| pose.hips).collect()));
        clip.rotations = self.rotations(&poses[0]).into_iter().map(|(bone, _)| (bone, Vec::new())).collect();
        for pose in poses {
            for ((_, track), (_, key)) in clip.rotations.iter_mut().zip(self.rotations(pose)) {
                // A rotation has two quaternions. Not every player of glTF knows to take the nearer.
                let sign = track.last().map_or(1.0, |last| last.dot(key).signum());
                track.push(key.normalize() * sign);
            }
        }
        // What a clip does not move stays at rest.
        clip.rotations.retain(|(_, track)| track.iter().any(|key| *key != Quat::IDENTITY));
        clip.offsets.retain(|(_, track)| track.iter().any(|key| *key != Vec3::ZERO));
        clip
    }

    fn rotations(&self, pose: &Pose) -> Vec<(usize, Quat)> {
        let trunk =
            [(self.hips, pose.tumble), (self.pelvis, pose.pelvis), (self.spine, pose.spine), (self.head, pose.head)];
        let (to_rest, unturn) = (self.pelvis_frame(pose).inverse(), (pose.tumble * pose.pelvis).inverse());
        let feet =
            pose.feet.map(|foot| Reach { at: to_rest.transform_point3(foot.at), turn: unturn * foot.turn, ..foot });
        let limbs = self.legs.iter().zip(feet).chain(self.arms.iter().zip(pose.hands));
        trunk.into_iter().chain(limbs.flat_map(|(limb, reach)| limb.bones.into_iter().zip(limb.solve(reach)))).collect()
    }
}
