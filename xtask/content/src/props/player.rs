//! The arm and pistol that the player holds out.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};

use super::automaton::limb;
use crate::{
    finish::{ARC_LIGHT, BRASS, BRUSHED_STEEL, COPPER, Finish, IRON, RED_ENAMEL},
    prop::Prop,
    shape::{Shape, Solid},
};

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
