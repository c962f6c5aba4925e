//! What the weapons throw, and the mark that it leaves.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2};

use super::kit::{
    Assembly,
    hardware::{band, rivet},
};
use crate::{
    finish::{Finish, GLARE, GUNMETAL, OLD_BRASS, RED_PAINT, SOOT},
    noise::hash,
    prop::Prop,
    shape::{Shape, Solid},
};

pub fn rocket() -> Prop {
    Prop::new("rocket", upright_rocket().along_x().at([-0.2, 0.0, 0.0]))
}

/// It burns at its front.
pub fn flare() -> Prop {
    let tip = Shape::lathe(&[(0.018, 0.135), (0.0, 0.16)], 4);
    Prop::new("flare", cartridge(RED_PAINT, 0.02, 0.14).with(GLARE, tip).along_x().at([-0.08, 0.0, 0.0]))
}

/// A rocket that stands on its tail, 0.4 m tall.
pub fn upright_rocket() -> Assembly {
    let body = [(0.0, 0.02), (0.032, 0.0), (0.022, 0.05), (0.04, 0.1), (0.04, 0.27)];
    let nose = [(0.04, 0.27), (0.047, 0.29), (0.04, 0.335), (0.022, 0.375), (0.0, 0.4)];
    let fin = Shape::block([0.05, 0.09, 0.006]).pitched(20.0).at([0.045, 0.06, 0.0]);
    Assembly::of(GUNMETAL, Shape::lathe(&body, 10))
        .with(RED_PAINT, Shape::lathe(&nose, 10))
        .with(OLD_BRASS, fin.around(4).and(band(0.04, 0.022, 10).at([0.0, 0.26, 0.0])))
}

/// A paper tube on a brass base.
pub fn cartridge(paper: Finish, radius: f32, length: f32) -> Assembly {
    let base = [(0.0, 0.0), (1.15 * radius, 0.0), (1.08 * radius, 0.06 * length), (radius, 0.3 * length)];
    let tube = [(radius, 0.28 * length), (radius, 0.96 * length), (0.0, length)];
    Assembly::of(OLD_BRASS, Shape::lathe(&base, 10))
        .with(paper, Shape::lathe(&tube, 10))
        .with(GUNMETAL, rivet(0.35 * radius).pitched(180.0))
}

/// A blot with rays, in a spatter of specks that thins towards a radius of 1 m.
pub fn scorch() -> Prop {
    const RAYS: i32 = 56;
    const SPECKS: i32 = 130;
    let chance = |n: i32, what: i32| hash(IVec2::new(n, what), 5);
    let flat = |outline: &[Vec2]| Shape::polygon(outline, |point| point);
    let edge = |n: i32| {
        let reach = if n % 2 == 0 { 0.34 + 0.12 * chance(n % RAYS, 0) } else { 0.48 + 0.5 * chance(n, 0).powi(2) };
        Vec2::from_angle((n as f32 + 0.6 * chance(n % RAYS, 1)) / RAYS as f32 * TAU) * reach
    };
    let speck = |n: i32| {
        let (out, reach) = (Vec2::from_angle(chance(n, 2) * TAU), 0.5 + 0.44 * chance(n, 3).powi(2));
        let size = (1.1 - reach) * (0.02 + 0.06 * chance(n, 4));
        flat(&[2.0 * out, 0.6 * out.perp(), -out, -0.6 * out.perp()].map(|corner| out * reach + corner * size))
    };
    let blot = Shape::each(0..RAYS, |n| flat(&[Vec2::ZERO, edge(n), edge(n + 1)]));
    Prop::new("scorch", [(SOOT, blot.and(Shape::each(0..SPECKS, speck)))])
}
