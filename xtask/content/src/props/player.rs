//! The player: a smaller cousin of the lamplighter, and the arm and pistol that it holds out.
//!
//! The client's `avatar` module places both, and knows the eye's height, the shoulder and the clip's two halves.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3, vec3};

use super::automaton::{ARM_BONE, HIP_HEIGHT, LEG_BONE, boot, chest, head, limb, pelvis, winding_key};
use crate::{
    finish::{ARC_LIGHT, BRASS, BRUSHED_STEEL, COPPER, Finish, IRON, RED_ENAMEL},
    prop::{Prop, keys},
    shape::Shape,
};

/// Brings the lamplighter's eyes down to a player's.
const SCALE: f32 = 0.755;
/// In radians, at a full crouch: how far the thighs rise, the knees fold and the chest leans.
const SQUAT: [f32; 3] = [1.9, 2.9, 1.0];

/// A figure with no right arm, standing on its origin. Its clip is one second of a stride, and then one of crouching.
/// It stands straight at the start and middle of the stride.
pub fn body(enamel: Finish) -> Prop {
    let mut prop = Prop { loop_seconds: 2.0, ..Prop::new("player", []) };
    let [thigh_rise, knee_fold, lean] = SQUAT;

    let hips_at = Vec3::Y * HIP_HEIGHT;
    let hips = prop.bone("hips", 0, hips_at, [pelvis()]);
    prop.bones[hips].offsets = clip(|swing, crouch| {
        let legs = LEG_BONE * ((thigh_rise * crouch).cos() + ((thigh_rise - knee_fold) * crouch).cos());
        vec3(-0.4 * crouch, legs - 2.0 * LEG_BONE + 0.08 * crouch - 0.08 * swing * swing, 0.0)
    });

    let chest_at = hips_at + Vec3::Y * 0.1;
    let mut torso = chest();
    // The cuirass is what tells one team from the other.
    torso[0].0 = enamel;
    let chest = prop.bone("chest", hips, chest_at, torso);
    prop.bones[chest].rotations = bend(|_, crouch| -lean * crouch);
    prop.bone("winding key", chest, chest_at + vec3(-0.15, 0.36, 0.0), winding_key());
    let head = prop.bone("head", chest, chest_at + Vec3::Y * 0.6, head(enamel));
    prop.bones[head].rotations = bend(|_, crouch| lean * crouch);

    let shoulder = chest_at + vec3(0.0, 0.46, -0.28);
    let pauldron = (BRASS, Shape::sphere(0.095, 12));
    let upper = prop.bone("upper arm", chest, shoulder, limb(ARM_BONE, 0.055).into_iter().chain([pauldron]));
    prop.bones[upper].rotations = bend(|swing, crouch| 0.7 * swing + 1.2 * crouch);
    let fist = (COPPER, Shape::sphere(0.055, 10).at(Vec3::Y * -ARM_BONE));
    let elbow = shoulder - Vec3::Y * ARM_BONE;
    let fore = prop.bone("forearm", upper, elbow, limb(ARM_BONE, 0.05).into_iter().chain([fist]));
    prop.bones[fore].rotations = bend(|swing, crouch| 0.4 + 0.6 * swing * swing + crouch);

    for side in [1.0, -1.0] {
        let hip = hips_at + Vec3::Z * 0.12 * side;
        let thigh = prop.bone("thigh", hips, hip, limb(LEG_BONE, 0.085));
        prop.bones[thigh].rotations = bend(|swing, crouch| 0.6 * side * swing + thigh_rise * crouch);
        let shin = prop.bone("shin", thigh, hip - Vec3::Y * LEG_BONE, limb(LEG_BONE, 0.068));
        prop.bones[shin].rotations = bend(|swing, crouch| swing * (0.4 * side - 0.7 * swing) - knee_fold * crouch);
        let foot = prop.bone("foot", shin, hip - Vec3::Y * 2.0 * LEG_BONE, [boot()]);
        prop.bones[foot].rotations = bend(|_, crouch| (knee_fold - thigh_rise) * crouch);
    }
    prop.scaled(SCALE)
}

/// Keys from a function of how far forward the right leg is, from -1 to 1, and of how deep the crouch is.
fn clip<T>(at: impl Fn(f32, f32) -> T) -> Vec<T> {
    keys(32, |share| if share < 0.5 { at((2.0 * share * TAU).sin(), 0.0) } else { at(0.0, 2.0 * share - 1.0) })
}

fn bend(angle: impl Fn(f32, f32) -> f32) -> Vec<Quat> {
    clip(|swing, crouch| Quat::from_rotation_z(angle(swing, crouch)))
}

/// An arc pistol whose muzzle is at the origin, with the arm that holds it.
pub fn pistol() -> Prop {
    let along_x = |shape: Shape| shape.turned(Quat::from_rotation_z(-FRAC_PI_2));
    let turned = |profile: &[(f32, f32)]| along_x(Shape::lathe(profile, 24));
    let ring = |x: f32, radius: f32, width: f32| along_x(Shape::hoop(0.008, radius, width, 24)).at(Vec3::X * x);
    let row = |first: f32, step: f32, count: u8, one: &dyn Fn(f32, f32) -> Shape| {
        (0..count).map(f32::from).map(|index| one(first + step * index, index)).fold(Shape::default(), Shape::and)
    };

    let bulb = [(0.02, -0.345), (0.031, -0.33), (0.039, -0.305), (0.042, -0.275), (0.04, -0.245), (0.032, -0.215)];
    let cap = [(0.0, -0.372), (0.007, -0.37), (0.01, -0.363), (0.007, -0.356), (0.018, -0.352), (0.023, -0.342)];
    let collar = [(0.032, -0.218), (0.035, -0.216), (0.035, -0.206), (0.024, -0.198), (0.014, -0.19), (0.0, -0.19)];
    let bell = [(0.0, -0.075), (0.011, -0.07), (0.011, -0.04), (0.014, -0.02), (0.022, -0.003), (0.022, 0.0)];
    let brass = turned(&cap).and(turned(&collar)).and(turned(&bell)).and(ring(-0.275, 0.044, 0.008));
    let fins = row(-0.175, 0.024, 5, &|x, index| ring(x, 0.034 - 0.0032 * index, 0.004));
    let core = along_x(Shape::lathe(&[(0.015, -0.19), (0.012, -0.078)], 6));
    let bore = turned(&[(0.022, 0.0), (0.0, -0.012)]);
    let crest = Shape::sphere(1.0, 12).scaled(vec3(0.055, 0.026, 0.003)).at(vec3(-0.285, 0.03, 0.0));
    let rivets = along_x(Shape::sphere(0.003, 8).at(vec3(0.0385, -0.305, 0.0)).around(12));
    let rails = along_x(Shape::rod(vec3(0.03, -0.21, 0.0), vec3(0.016, -0.07, 0.0), 0.0018).around(3));

    let (hand, elbow, shoulder) = (vec3(-0.305, -0.08, 0.0), vec3(-0.52, -0.24, 0.06), vec3(-0.7, -0.09, 0.02));
    let grip = Shape::rod(vec3(-0.28, -0.02, 0.0), vec3(-0.315, -0.13, 0.0), 0.016);
    let guard = Shape::hoop(0.02, 0.024, 0.008, 14).turned(Quat::from_rotation_x(FRAC_PI_2));
    let finger = Shape::sphere(1.0, 10).scaled(vec3(0.032, 0.011, 0.026));
    let fingers = row(-0.056, -0.019, 4, &|y, index| finger.clone().at(vec3(-0.283 - 0.006 * index, y, 0.0)));
    let palm = Shape::sphere(1.0, 12).scaled(vec3(0.036, 0.042, 0.028)).at(hand - Vec3::X * 0.012);

    let pieces = [
        (RED_ENAMEL, turned(&bulb)),
        (BRASS, Shape::sphere(0.072, 12).at(shoulder)),
        (BRASS, brass.and(crest).and(rivets).and(guard.at(vec3(-0.245, -0.055, 0.0)))),
        (COPPER, fins.and(fingers).and(palm)),
        (BRUSHED_STEEL, rails),
        (IRON, bore.and(grip)),
        (ARC_LIGHT, core),
    ];
    let arm = limb_between(shoulder, elbow).into_iter().chain(limb_between(elbow, hand));
    Prop::new("pistol", pieces.into_iter().chain(arm))
}

fn limb_between(from: Vec3, to: Vec3) -> [(Finish, Shape); 2] {
    let turn = Quat::from_rotation_arc(Vec3::NEG_Y, (to - from).normalize());
    limb(from.distance(to), 0.04).map(|(finish, shape)| (finish, shape.turned(turn).at(from)))
}
