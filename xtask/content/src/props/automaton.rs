//! The lamplighter: a brass figure that paces a circle about its origin, holding out a lantern.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::lamps::lantern;
use crate::{
    finish::{BLUE_ENAMEL, BRASS, BRUSHED_STEEL, COPPER, EYE_LIGHT, FLAME_LIGHT, Finish, IRON},
    noise::ramp,
    prop::{Clip, Prop, keys},
    shape::{Shape, Solid},
};

const PATH_RADIUS: f32 = 3.2;
/// Pairs of steps in one lap.
const STRIDES: usize = 18;
const STRIDE_SECONDS: f32 = 1.4;
const KEYS_PER_STRIDE: usize = 12;
/// The share of a stride that a foot spends on the ground.
const STANCE: f32 = 7.0 / 12.0;

const HIP_HEIGHT: f32 = 1.04;
const ANKLE_HEIGHT: f32 = 0.08;
/// The length of a thigh, and of a shin.
const LEG_BONE: f32 = (HIP_HEIGHT - ANKLE_HEIGHT) / 2.0;
const ARM_BONE: f32 = 0.33;

pub fn automaton() -> Prop {
    let mut clip = Clip::new("loop", STRIDES as f32 * STRIDE_SECONDS);
    let mut prop = Prop { skinned: true, ..Prop::new("automaton", []) };
    clip.rotations.push((0, keys(4, |lap| Quat::from_rotation_y(lap * TAU))));

    let hips_at = vec3(0.0, HIP_HEIGHT, PATH_RADIUS);
    let hips = prop.bone("hips", 0, hips_at, [pelvis()]);
    clip.offsets.push((hips, each_stride(|phase| Vec3::Y * -crouch(phase))));

    let chest_at = hips_at + Vec3::Y * 0.1;
    let chest = prop.bone("chest", hips, chest_at, chest());
    clip.rotations.push((chest, each_stride(|phase| Quat::from_rotation_y(-0.08 * (phase * TAU).cos()))));

    let key = prop.bone("winding key", chest, chest_at + vec3(-0.15, 0.36, 0.0), winding_key());
    clip.rotations.push((key, keys(2 * STRIDES, |lap| Quat::from_rotation_x(lap * STRIDES as f32 * PI))));

    let head = prop.bone("head", chest, chest_at + Vec3::Y * 0.6, head(EYE_LIGHT));
    clip.rotations.push((head, keys(36, |lap| Quat::from_rotation_y(0.5 * (3.0 * lap * TAU).sin()))));

    for (side, lag) in [(1.0, 0.0), (-1.0, 0.5)] {
        leg(&mut prop, &mut clip, hips, hips_at + Vec3::Z * 0.12 * side, lag);
        arm(&mut prop, &mut clip, chest, chest_at + vec3(0.0, 0.46, 0.28 * side), side > 0.0);
    }
    prop.playing(clip)
}

/// Keys for a whole lap, from a function of the share of a stride that has passed.
fn each_stride<T>(at: impl Fn(f32) -> T) -> Vec<T> {
    keys(STRIDES * KEYS_PER_STRIDE, |lap| at(lap * STRIDES as f32))
}

/// How far the hips are let down: most when the legs are furthest apart.
fn crouch(phase: f32) -> f32 {
    0.04 + 0.025 * (2.0 * phase * TAU).cos()
}

/// Where an ankle is, forward and up from its hip. On the ground it slides back just as fast as the figure advances.
fn ankle(phase: f32) -> Vec2 {
    let (phase, reach) = (phase.rem_euclid(1.0), STANCE * TAU * PATH_RADIUS / STRIDES as f32);
    let swing = ((phase - STANCE) / (1.0 - STANCE)).max(0.0);
    let forward = if phase < STANCE { 0.5 - phase / STANCE } else { ramp(0.0, 1.0, swing) - 0.5 };
    vec2(forward * reach, 0.1 * (swing * PI).sin() + crouch(phase) - 2.0 * LEG_BONE)
}

fn leg(prop: &mut Prop, clip: &mut Clip, hips: usize, hip: Vec3, lag: f32) {
    let thigh = prop.bone("thigh", hips, hip, limb(LEG_BONE, 0.085));
    let shin = prop.bone("shin", thigh, hip - Vec3::Y * LEG_BONE, limb(LEG_BONE, 0.068));
    let foot = prop.bone("foot", shin, hip - Vec3::Y * 2.0 * LEG_BONE, [boot()]);

    // The two bones and the line from hip to ankle make an isosceles triangle. The foot stays level.
    let angles = |phase: f32| {
        let to_ankle = ankle(phase + lag);
        let (aim, bend) = (to_ankle.to_angle() + FRAC_PI_2, (to_ankle.length() / (2.0 * LEG_BONE)).min(1.0).acos());
        [aim + bend, -2.0 * bend, bend - aim]
    };
    for (joint, bone) in [thigh, shin, foot].into_iter().enumerate() {
        clip.rotations.push((bone, each_stride(|phase| Quat::from_rotation_z(angles(phase)[joint]))));
    }
}

fn arm(prop: &mut Prop, clip: &mut Clip, chest: usize, shoulder: Vec3, holds_lantern: bool) {
    let pauldron = (BLUE_ENAMEL, Shape::sphere(0.095, 12));
    let upper = prop.bone("upper arm", chest, shoulder, limb(ARM_BONE, 0.055).into_iter().chain([pauldron]));
    let fist = (COPPER, Shape::sphere(0.055, 10).at(Vec3::Y * -ARM_BONE));
    let fore =
        prop.bone("forearm", upper, shoulder - Vec3::Y * ARM_BONE, limb(ARM_BONE, 0.05).into_iter().chain([fist]));

    let swing = |phase: f32| (phase * TAU).cos();
    let (raised, sway, elbow) = if holds_lantern { (1.15, -0.04, 0.75) } else { (-0.05, 0.35, 0.35) };
    clip.rotations.push((upper, each_stride(|phase| Quat::from_rotation_z(raised + sway * swing(phase)))));
    clip.rotations.push((fore, keys(1, |_| Quat::from_rotation_z(elbow))));
    if holds_lantern {
        let bone = prop.bone("lantern", fore, shoulder - Vec3::Y * 2.0 * ARM_BONE, lantern(FLAME_LIGHT, 0.5));
        clip.rotations
            .push((bone, each_stride(|phase| Quat::from_rotation_z(0.15 * swing(phase - 0.2) - raised - elbow))));
    }
}

/// A ball joint at the origin, and a tapering sleeve that hangs from it.
fn limb(length: f32, girth: f32) -> [(Finish, Shape); 2] {
    let sleeve = [(0.0, 1.0), (0.5, 0.97), (0.6, 0.75), (1.0, 0.35), (0.9, 0.16), (0.0, 0.1)];
    let sleeve = Shape::lathe(&sleeve.map(|(radius, down)| (radius * girth, -down * length)), 10);
    [(IRON, Shape::sphere(0.85 * girth, 8)), (BRASS, sleeve)]
}

fn boot() -> (Finish, Shape) {
    (COPPER, Shape::sphere(1.0, 10).scaled(vec3(0.17, 0.055, 0.07)).at(vec3(0.06, 0.055 - ANKLE_HEIGHT, 0.0)))
}

fn pelvis() -> (Finish, Shape) {
    (COPPER, Shape::sphere(1.0, 12).scaled(vec3(0.13, 0.12, 0.18)))
}

fn chest() -> [(Finish, Shape); 4] {
    let cuirass = [(0.0, 0.13), (0.13, 0.14), (0.19, 0.26), (0.24, 0.42), (0.21, 0.52), (0.1, 0.57), (0.0, 0.58)];
    let bellows = Vec::from_iter((0..7).map(|fold| (0.085 + 0.025 * (fold % 2) as f32, 0.025 * fold as f32)));
    let on_breast = |shape: Shape| shape.turned(Quat::from_rotation_z(-FRAC_PI_2)).at(vec3(0.165, 0.39, 0.0));
    [
        (BRASS, Shape::lathe(&cuirass, 16).scaled(vec3(0.72, 1.0, 1.0))),
        (IRON, Shape::lathe(&bellows, 10).and(Shape::rod(Vec3::Y * 0.55, Vec3::Y * 0.66, 0.04))),
        (BRUSHED_STEEL, on_breast(Shape::hoop(0.06, 0.085, 0.05, 14))),
        (BLUE_ENAMEL, on_breast(Shape::lathe(&[(0.06, 0.01), (0.0, 0.025)], 14))),
    ]
}

fn head(eyes: Finish) -> [(Finish, Shape); 3] {
    let skull = Shape::sphere(1.0, 14).scaled(vec3(0.12, 0.135, 0.11)).at(Vec3::Y * 0.15);
    let hat = Shape::lathe(&[(0.0, 0.22), (0.19, 0.22), (0.19, 0.235), (0.105, 0.24), (0.12, 0.42), (0.0, 0.42)], 14);
    let eye = |z| {
        Shape::lathe(&[(0.022, 0.0), (0.0, 0.012)], 6)
            .turned(Quat::from_rotation_z(-FRAC_PI_2))
            .at(vec3(0.113, 0.165, z))
    };
    [(BRASS, skull), (IRON, hat), (eyes, eye(0.045).and(eye(-0.045)))]
}

fn winding_key() -> [(Finish, Shape); 1] {
    let bow = Shape::hoop(0.045, 0.08, 0.02, 12).at(Vec3::Z * 0.08).around(2).at(Vec3::X * -0.2);
    [(BRUSHED_STEEL, bow.and(Shape::rod(Vec3::ZERO, Vec3::X * -0.2, 0.018)))]
}
