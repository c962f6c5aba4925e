//! The player's right hand and forearm, as its owner sees them, closed round a grip at the origin.

use glam::{Vec3, vec3};

use crate::{
    finish::{GUNMETAL, IRON, OLD_BRASS, OLD_COPPER, STEEL},
    prop::Prop,
    props::kit::{
        Assembly,
        hardware::{band, piston, plate, studs},
    },
    shape::{Shape, Solid},
};

const WRIST: Vec3 = vec3(-0.078, -0.018, 0.018);
/// From the wrist towards the elbow.
const FOREARM: Vec3 = vec3(-0.85, -0.48, 0.2);

pub fn arm() -> Prop {
    let curled = [[0.006, 0.0, 0.034], [0.036, 0.0, 0.018], [0.032, 0.0, -0.016], [0.004, 0.0, -0.027]];
    let fingers = finger(&curled, 0.0098).at([0.0, -0.006, 0.0]).row(3, [-0.003, -0.0215, 0.0]);
    let index =
        finger(&[[0.01, 0.02, 0.034], [0.045, 0.028, 0.028], [0.066, 0.03, 0.008], [0.062, 0.03, -0.012]], 0.0092);
    let thumb = finger(
        &[[-0.058, 0.008, -0.002], [-0.03, 0.028, -0.026], [0.002, 0.03, -0.03], [0.028, 0.022, -0.027]],
        0.0115,
    );
    let back = Shape::slab(&[(-0.07, -0.045), (-0.005, -0.062), (0.008, 0.033), (-0.05, 0.03), (-0.072, 0.008)], 0.022);
    let heel = Shape::bevelled([0.04, 0.07, 0.046], 0.013).at([-0.05, -0.016, 0.006]);
    let hand = Assembly::of(OLD_BRASS, back.yawed(-6.0).at([0.0, 0.0, 0.034]))
        .with(GUNMETAL, heel.and(Shape::sphere(0.027, 12).at(WRIST)))
        .and(fingers.and(index).and(thumb));
    Prop::new("arm", hand.and(forearm().along(FOREARM).at(WRIST)))
}

/// Brass bones on dark ball joints, through some points.
fn finger(joints: &[[f32; 3]], girth: f32) -> Assembly {
    Assembly::each(joints.windows(2), |ends| {
        let (from, to) = (Vec3::from(ends[0]), Vec3::from(ends[1]));
        let length = from.distance(to);
        let bone = [(0.6, 0.12), (1.0, 0.25), (0.92, 0.85), (0.6, 1.05), (0.0, 1.12)];
        Assembly::of(OLD_BRASS, Shape::lathe(&bone.map(|(out, along)| (out * girth, along * length)), 8))
            .with(GUNMETAL, Shape::sphere(0.98 * girth, 8))
            .along(to - from)
            .at(from)
    })
}

/// Upright, from the wrist.
fn forearm() -> Assembly {
    let sleeve = [(0.0, 0.085), (0.041, 0.085), (0.04, 0.13), (0.05, 0.26), (0.052, 0.45), (0.0, 0.46)];
    Assembly::of(OLD_COPPER, Shape::drum(0.031, 0.012, 0.028, 16))
        .with(GUNMETAL, Shape::rod(Vec3::ZERO, Vec3::Y * 0.1, 0.014))
        .and(piston([0.027, 0.1, 0.0], [0.021, 0.02, 0.0], 0.007).around(5))
        .with(IRON, Shape::spun(&sleeve, 16))
        .with(OLD_BRASS, band(0.041, 0.024, 16).at([0.0, 0.097, 0.0]))
        .with(STEEL, studs(0.049, 10, 0.004).at([0.0, 0.097, 0.0]))
        .and(plate(OLD_BRASS, &[(0.047, 0.135), (0.057, 0.26), (0.058, 0.36)], 55.0).yawed(20.0))
}
