//! Parts that the machines' limbs have in common.

use glam::{Vec3, vec3};

use crate::{
    finish::{Finish, GUNMETAL, OLD_BRASS},
    props::kit::{Assembly, hardware::hinge},
    shape::{Shape, Solid},
};

/// Where a fist closes, from its wrist.
pub const GRASP: Vec3 = vec3(0.075, 0.0, -0.012);

/// A bar that hangs from a hinge.
pub fn strut(length: f32, girth: f32) -> Assembly {
    let bar = Shape::bevelled([1.5 * girth, length, 1.2 * girth], 0.3 * girth).at([0.0, -length / 2.0, 0.0]);
    hinge(1.5 * girth, 2.3 * girth).with(GUNMETAL, bar)
}

/// A right hand, closed round an upright grip.
pub fn fist() -> Assembly {
    let finger = Shape::bevelled([0.034, 0.024, 0.066], 0.007).at([0.1, -0.027, -0.005]).row(3, [0.003, 0.026, 0.0]);
    let thumb = Shape::bevelled([0.06, 0.022, 0.022], 0.006).yawed(12.0).at([0.058, 0.034, -0.033]);
    Assembly::of(GUNMETAL, Shape::bevelled([0.09, 0.07, 0.045], 0.012).at([0.045, 0.0, 0.006]))
        .with(OLD_BRASS, finger.and(thumb))
}

/// A boot about its ankle, whose sole is 0.1 m below.
pub fn boot(spat: Finish) -> Assembly {
    let sole = Shape::hull(&[(-0.09, -0.075, 0.185, 0.055), (-0.078, -0.072, 0.18, 0.053)], 0.65);
    let upper =
        Shape::hull(&[(-0.07, -0.06, 0.13, 0.047), (-0.035, -0.055, 0.09, 0.043), (0.0, -0.035, 0.04, 0.03)], 0.6);
    let toe = Shape::hull(&[(-0.07, 0.085, 0.178, 0.05), (-0.05, 0.085, 0.15, 0.042)], 0.7);
    hinge(0.034, 0.08).with(GUNMETAL, sole).with(spat, upper).with(OLD_BRASS, toe)
}
