//! Things to look into: a mirror, a crystal ball and a telescope.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3, vec3};

use crate::{
    finish::{BLACK_MARBLE, BRASS, BRUSHED_STEEL, CRYSTAL, IRON, SILVERING},
    prop::Prop,
    shape::{Shape, Solid},
};

/// A round mirror 2.2 m across, hung between two posts.
pub fn mirror() -> Prop {
    const RADIUS: f32 = 1.1;
    const CENTRE: Vec3 = vec3(0.0, 1.5, 0.0);
    let hung = |shape: Shape| shape.turned(Quat::from_rotation_z(-FRAC_PI_2)).at(CENTRE);
    let glass = Shape::lathe(&[(RADIUS, 0.02), (0.0, 0.02)], 56);
    let moulding = [(0.0, -0.04), (0.1, -0.04), (0.12, 0.02), (0.09, 0.07), (0.04, 0.07), (-0.01, 0.02)];
    let frame = Shape::lathe(&moulding.map(|(out, forward)| (RADIUS + out, forward)), 56);
    let back = Shape::lathe(&[(0.0, -0.12), (0.6, -0.09), (RADIUS, -0.04)], 56);

    let post = [(0.3, 0.0), (0.3, 0.05), (0.1, 0.12), (0.045, 0.3), (0.07, 0.6), (0.04, 0.9), (0.04, 1.5)];
    let side = Vec3::Z * (RADIUS + 0.25);
    let trunnion = Shape::sphere(0.1, 12).and(Shape::rod(Vec3::ZERO, Vec3::Z * -0.2, 0.035)).at(CENTRE + side);
    let stand = Shape::lathe(&post, 12).at(side).and(Shape::rod(Vec3::Y * 0.18, Vec3::Y * 0.18 + side, 0.03));
    let brass = hung(frame).and(trunnion.around(2));
    Prop::new(
        "mirror",
        [(SILVERING, hung(glass)), (BRASS, brass), (BRUSHED_STEEL, hung(back)), (IRON, stand.around(2))],
    )
}

/// A ball of solid glass, 1 m across, on a pedestal.
pub fn orb() -> Prop {
    let foot = [(0.5, 0.0), (0.5, 0.1), (0.42, 0.12), (0.42, 0.18), (0.26, 0.24)];
    let stem = [(0.27, 0.22), (0.18, 0.34), (0.14, 0.55), (0.16, 0.76), (0.24, 0.9)];
    let cup = [(0.22, 0.88), (0.3, 0.91), (0.3, 0.96), (0.26, 0.98), (0.33, 1.08), (0.3, 1.08), (0.0, 0.95)];
    let turned = |profile| Shape::lathe(profile, 28);
    let ball = Shape::sphere(0.5, 48).at(Vec3::Y * 1.5);
    Prop::new(
        "orb",
        [(BLACK_MARBLE, turned(&foot)), (BRUSHED_STEEL, turned(&stem)), (BRASS, turned(&cup)), (CRYSTAL, ball)],
    )
}

/// A refractor on a tripod, aimed well above the horizon.
pub fn telescope() -> Prop {
    const PIVOT: Vec3 = vec3(0.0, 1.9, 0.0);
    let aimed = |profile: &[(f32, f32)]| Shape::lathe(profile, 20).turned(Quat::from_rotation_z(-0.95)).at(PIVOT);
    let tube = aimed(&[(0.0, -0.9), (0.13, -0.9), (0.19, 1.5)]);
    let hood = aimed(&[(0.18, 1.4), (0.23, 1.42), (0.23, 1.85), (0.21, 1.85), (0.21, 1.6)]);
    let collar = aimed(&[(0.14, -0.2), (0.19, -0.18), (0.19, 0.18), (0.14, 0.2)]);
    let eyepiece = aimed(&[(0.0, -1.35), (0.04, -1.35), (0.04, -1.1), (0.07, -1.1), (0.07, -0.9)]);
    let legs = Shape::rod(vec3(0.75, -0.02, 0.0), Vec3::Y * 1.5, 0.04).around(3);
    let stand = legs.and(Shape::rod(Vec3::Y * 1.35, PIVOT, 0.08));
    let lens = aimed(&[(0.21, 1.6), (0.1, 1.63), (0.0, 1.64)]);
    Prop::new(
        "telescope",
        [(BRUSHED_STEEL, tube), (BRASS, hood.and(collar).and(eyepiece)), (SILVERING, lens), (IRON, stand)],
    )
}
