//! Rivets, pistons, gauges and the like. Each stands on the origin with Y as its axis, unless it says otherwise.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec3};

use super::Assembly;
use crate::{
    finish::{Finish, GUNMETAL, IRON, OLD_BRASS, RED_PAINT, STEEL},
    prop::keys,
    shape::{Shape, Solid},
};

pub fn rivet(radius: f32) -> Shape {
    Shape::lathe(&[(radius, 0.0), (0.0, 0.47 * radius)], 7)
}

/// Rivets round the side of a cylinder.
pub fn studs(girth: f32, count: usize, radius: f32) -> Shape {
    rivet(radius).along_x().at(Vec3::X * girth).around(count)
}

/// Rivets in a circle on a flat face.
pub fn stud_circle(reach: f32, count: usize, radius: f32) -> Shape {
    rivet(radius).at(Vec3::X * reach).around(count)
}

pub fn nut(radius: f32) -> Shape {
    Shape::lathe(&[(radius, 0.0), (radius, 0.6 * radius), (0.0, 0.75 * radius)], 6)
}

/// A strap round a cylinder, from which it stands proud by a third of its width.
pub fn band(girth: f32, width: f32, sides: usize) -> Shape {
    let (half, proud) = (width / 2.0, (width / 3.0).min(0.012));
    let profile = [(-0.4, -1.0), (1.0, -0.6), (1.0, 0.6), (-0.4, 1.0)];
    Shape::spun(&profile.map(|(out, up)| (girth + out * proud, up * half)), sides)
}

/// A flat face, of as few triangles as can be, for each one that glows is a light.
pub fn disc(radius: f32, sides: usize) -> Shape {
    let corner = |side: usize| Vec2::from_angle(side as f32 / sides as f32 * TAU) * radius;
    Shape::polygon(&Vec::from_iter((0..sides).map(corner)), |point| point)
}

/// A lens that glows, sunk in a brass bezel.
pub fn lamp(light: Finish, radius: f32) -> Assembly {
    let bezel = [(1.35, -0.3), (1.3, 0.3), (1.1, 0.4), (0.9, 0.1)].map(|(out, up)| (out * radius, up * radius));
    Assembly::of(OLD_BRASS, Shape::spun(&bezel, 10)).with(light, disc(1.05 * radius, 6).at(Vec3::Y * 0.18 * radius))
}

/// A pressure gauge, whose dial's top is towards +X.
pub fn gauge(dial: Finish, radius: f32) -> Assembly {
    let case = Shape::spun(&[(0.0, -0.5), (1.0, -0.5), (1.0, 0.16), (0.84, 0.16), (0.8, -0.02)], 20);
    let mark = |length: f32, width: f32| disc(0.5, 4).scaled([length, 1.0, width]);
    let ticks = Shape::each(-3..=3, |n| mark(0.24, 0.1).at([0.62, 0.02, 0.0]).yawed(40.0 * n as f32));
    Assembly::of(OLD_BRASS, case)
        .with(dial, disc(0.93, 7))
        .with(IRON, ticks.and(rivet(0.15).at([0.0, 0.04, 0.0])))
        .with(RED_PAINT, mark(0.9, 0.14).at([0.25, 0.04, 0.0]).yawed(-35.0))
        .scaled(Vec3::splat(radius))
}

/// A cylinder at `from`, whose rod reaches `to`.
pub fn piston(from: impl Into<Vec3>, to: impl Into<Vec3>, radius: f32) -> Assembly {
    let (from, to) = (from.into(), to.into());
    let sleeve = [(0.0, 0.0), (radius, 0.02), (radius, 0.55), (0.0, 0.57)];
    let sleeve = Shape::lathe(&sleeve.map(|(out, share)| (out, share * from.distance(to))), 8);
    Assembly::of(OLD_BRASS, sleeve.along(to - from).at(from)).with(STEEL, Shape::tube(&[from, to], 0.5 * radius, 6))
}

/// A joint about the origin that turns about Z.
pub fn hinge(radius: f32, width: f32) -> Assembly {
    let half = width / 2.0;
    let cap = Shape::lathe(&[(0.7 * radius, half), (0.0, half + 0.25 * radius)], 10);
    Assembly::of(
        GUNMETAL,
        Shape::spun(&[(0.6 * radius, -half), (radius, -half), (radius, half), (0.6 * radius, half)], 10).along_z(),
    )
    .with(OLD_BRASS, cap.along_z().paired())
}

pub fn coil(radius: f32, length: f32, turns: usize, girth: f32) -> Shape {
    let point = |share: f32| Quat::from_rotation_y(share * turns as f32 * TAU) * vec3(radius, share * length, 0.0);
    Shape::tube(&keys(9 * turns, point), girth, 4)
}

/// The hand wheel of a valve, on its stem.
pub fn valve(radius: f32) -> Assembly {
    let spokes = Shape::tube(&[Vec3::Y * 0.4, vec3(1.0, 0.6, 0.0)], 0.1, 4).around(5);
    Assembly::of(RED_PAINT, Shape::torus(1.0, 0.16, 12).at([0.0, 0.6, 0.0]).and(spokes))
        .with(OLD_BRASS, Shape::rod(Vec3::ZERO, Vec3::Y * 0.65, 0.24))
        .scaled(Vec3::splat(radius))
}

/// A closed belt.
pub fn belt(girth: f32, width: f32) -> Shape {
    Shape::drum(girth, -width / 2.0, width / 2.0, 12)
}

/// Armour: a [`Shape::shell`], with a brass bead along its lower edge.
pub fn plate(paint: Finish, profile: &[(f32, f32)], degrees: f32) -> Assembly {
    let girth = 0.004 + 0.025 * profile[0].0;
    Assembly::of(paint, Shape::shell(profile, degrees, girth)).with(OLD_BRASS, Shape::bead(profile[0], degrees, girth))
}

/// The key that winds a clockwork.
pub fn winding_key(size: f32) -> Assembly {
    let bow = Shape::torus(0.3, 0.085, 10).pitched(90.0).at([0.0, 0.85, 0.36]).paired();
    let stem = Shape::spun(&[(0.22, 0.0), (0.1, 0.2), (0.09, 0.65), (0.15, 0.85), (0.0, 1.05)], 8);
    Assembly::of(OLD_BRASS, bow.and(stem)).scaled(Vec3::splat(size))
}
