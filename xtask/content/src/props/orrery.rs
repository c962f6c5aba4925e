//! The great orrery: rings and planets that turn about a shining sun.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Quat, Vec3, vec3};

use crate::{
    finish::{BLACK_MARBLE, BLUE_ENAMEL, BRASS, BRUSHED_STEEL, COPPER, RED_ENAMEL, SILVERING, SUN_LIGHT},
    prop::{Clip, Prop, keys},
    shape::{Shape, Solid},
};

const SUN: Vec3 = vec3(0.0, 2.95, 0.0);
const LOOP_SECONDS: f32 = 120.0;

pub fn orrery() -> Prop {
    let foot = [(1.05, 0.0), (1.05, 0.14), (0.9, 0.18), (0.9, 0.3), (0.6, 0.36)];
    let stem = [(0.62, 0.34), (0.34, 0.48), (0.22, 0.7), (0.3, 0.85), (0.3, 0.92), (0.14, 1.0), (0.1, 1.12)];
    let meridian = Shape::hoop(1.72, 1.88, 0.07, 56).turned(Quat::from_rotation_z(FRAC_PI_2));
    let studs =
        Shape::lathe(&[(0.06, 0.0), (0.0, 0.22)], 4).at(Vec3::Y * 1.87).turned(Quat::from_rotation_z(FRAC_PI_2));
    let studs = studs.around(24).turned(Quat::from_rotation_z(FRAC_PI_2));
    let axle = Shape::rod(Vec3::Y * -1.75, Vec3::Y * -0.3, 0.035);
    let pieces = [
        (BLACK_MARBLE, Shape::lathe(&foot, 32)),
        (BRASS, Shape::lathe(&stem, 24).and(meridian.and(studs).and(axle).at(SUN))),
        (SUN_LIGHT, Shape::sphere(0.34, 16).at(SUN)),
    ];
    let mut prop = Prop::new("orrery", pieces);
    let mut clip = Clip::new("loop", LOOP_SECONDS);

    // Each ring leans, carries a planet, and turns a whole number of times in the loop.
    let rings = [
        (BRASS, 1.52, 0.42, 2, 0.1, BLUE_ENAMEL, 0.19),
        (BRUSHED_STEEL, 1.18, -0.75, -3, 0.35, RED_ENAMEL, 0.14),
        (COPPER, 0.82, 1.05, 5, 0.62, SILVERING, 0.12),
    ];
    for (metal, radius, lean, turns, start, surface, size) in rings {
        let leaning = |shape: Shape| shape.turned(Quat::from_rotation_x(lean));
        let ring = leaning(Shape::hoop(radius - 0.02, radius + 0.02, 0.13, 48));
        let planet = leaning(Shape::sphere(size, 18).at(Vec3::Z * radius));
        let spoke = Shape::rod(Vec3::X * 0.3, Vec3::X * radius, 0.015).around(2);
        let bone = prop.bone("ring", 0, SUN, [(metal, ring.and(spoke)), (surface, planet)]);
        let quarter_turns = 4 * i32::unsigned_abs(turns) as usize;
        clip.rotations
            .push((bone, keys(quarter_turns, |share| Quat::from_rotation_y((start + share * turns as f32) * TAU))));
    }
    prop.playing(clip)
}
