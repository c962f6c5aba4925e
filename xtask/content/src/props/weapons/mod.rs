//! The player's weapons. Each has its grip on the origin, and most of its detail where its holder sees it: on top, on
//! the left and at the back.

pub mod arm;
pub mod flare_gun;
pub mod launcher;
pub mod pistol;
pub mod shotgun;

use glam::Vec3;

use super::kit::{Assembly, hardware::rivet};
use crate::{
    finish::{Finish, GUNMETAL, OLD_BRASS, STEEL},
    prop::{Clip, Prop},
    shape::{Shape, Solid},
};

/// How many times its size a weapon is while it waits to be picked up, so that it is seen from across a room.
const LYING_SCALE: f32 = 1.5;

/// `works` on a grip with panels of `finish`. It is held at rest, and its one clip centres it as a pick-up.
fn weapon(name: &'static str, works: Assembly, finish: Finish, muzzle: impl Into<Vec3>) -> Prop {
    let mut prop = Prop::new(name, works.and(grip(finish)));
    prop.bone("muzzle", 0, muzzle.into(), []);

    let points = || prop.bones[0].points();
    let centre = points().fold(Vec3::MAX, Vec3::min).midpoint(points().fold(Vec3::MIN, Vec3::max));
    let mut lying = Clip::new("lying", 1.0);
    lying.offsets.push((0, vec![-LYING_SCALE * centre]));
    lying.scales.push((0, vec![LYING_SCALE]));
    prop.playing(lying)
}

/// The same for every weapon, so that one hand fits them all.
fn grip(panels: Finish) -> Assembly {
    let outline = [
        (-0.038, -0.072),
        (0.012, -0.072),
        (0.016, -0.02),
        (0.03, 0.055),
        (-0.03, 0.055),
        (-0.018, 0.03),
        (-0.03, -0.02),
    ];
    let guard = [[0.02, 0.012, 0.0], [0.085, 0.004, 0.0], [0.095, 0.06, 0.0]];
    let trigger = [(0.044, 0.056), (0.045, 0.034), (0.056, 0.018), (0.052, 0.036), (0.056, 0.056)];
    let pommel = Shape::bevelled([0.062, 0.016, 0.038], 0.006).at([-0.014, -0.076, 0.0]);
    Assembly::of(GUNMETAL, Shape::slab(&outline, 0.022))
        .with(panels, Shape::slab(&outline, 0.034).scaled([0.8, 0.9, 1.0]))
        .with(OLD_BRASS, Shape::pipe(&guard, 0.0035).and(pommel))
        .with(STEEL, Shape::slab(&trigger, 0.007))
}

/// Screw heads at (x, y) points on both faces of a plate.
fn screws(points: &[(f32, f32)], thickness: f32) -> Shape {
    Shape::each(points, |&(x, y)| rivet(0.0036).along_z().at([x, y, thickness / 2.0])).paired()
}

/// A cocked hammer, about its pivot.
fn hammer() -> Shape {
    let outline = [
        (-0.008, -0.006),
        (0.008, -0.006),
        (0.004, 0.018),
        (0.014, 0.026),
        (0.008, 0.036),
        (-0.006, 0.032),
        (-0.026, 0.042),
        (-0.028, 0.036),
        (-0.01, 0.02),
    ];
    Shape::slab(&outline, 0.009)
}

/// A notch to aim through, on its foot.
fn rear_sight() -> Shape {
    let outline =
        [(-0.012, 0.0), (0.012, 0.0), (0.009, 0.016), (0.004, 0.016), (0.0, 0.008), (-0.004, 0.016), (-0.009, 0.016)];
    Shape::slab(&outline, 0.005).yawed(90.0)
}
