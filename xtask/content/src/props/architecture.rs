//! The parts of the hall that brushes cannot be: round, polished or glazed.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec2, Vec3, Vec3Swizzles, ivec2, vec2, vec3};

use crate::{
    finish::{BLACK_MARBLE, BRASS, GREEN_MARBLE, IRON, LATTICE_GLASS, ROSE_GLASS, WHITE_MARBLE},
    noise::hash,
    prop::Prop,
    shape::{Shape, Solid},
};

/// 3.25 m from plinth to abacus.
pub fn column() -> Prop {
    let base =
        [(0.58, 0.0), (0.61, 0.05), (0.58, 0.11), (0.5, 0.13), (0.48, 0.19), (0.51, 0.23), (0.48, 0.27), (0.4, 0.29)];
    let shaft = [(0.43, 0.28), (0.43, 1.1), (0.41, 2.0), (0.37, 2.75)];
    let capital =
        [(0.36, 2.7), (0.42, 2.72), (0.42, 2.77), (0.38, 2.79), (0.4, 2.95), (0.47, 3.1), (0.6, 3.2), (0.6, 3.25)];
    let turned = |profile| Shape::lathe(profile, 28);
    Prop::new("column", [(WHITE_MARBLE, turned(&base)), (GREEN_MARBLE, turned(&shaft)), (BRASS, turned(&capital))])
}

/// A rail 1 m high that runs 2 m along Z.
pub fn balustrade() -> Prop {
    let profile = [(0.05, 0.0), (0.025, 0.08), (0.055, 0.28), (0.02, 0.6), (0.02, 0.9), (0.04, 0.98)];
    let baluster = |n: i32| Shape::lathe(&profile, 8).at(Vec3::Z * (n as f32 * 0.25 - 0.875));
    let balusters = (0..8).map(baluster).fold(Shape::default(), Shape::and);
    Prop::new("balustrade", [(IRON, balusters), (BRASS, Shape::rod(vec3(0.0, 1.0, -1.0), vec3(0.0, 1.0, 1.0), 0.05))])
}

/// The nave's floor, 25 m by 8.5: a chequer laid diagonally, about a compass rose at the origin.
pub fn pavement() -> Prop {
    const HALF: Vec2 = vec2(12.75, 4.25);
    /// From a tile's centre to its corner. It divides both sides.
    const REACH: f32 = 0.85;
    /// How far each inlay lies above the last, since two faces in one plane would flicker.
    const LAYER: Vec3 = vec3(0.0, 0.002, 0.0);

    let count = (HALF / REACH).round().as_ivec2();
    let cells = (-count.x..=count.x).flat_map(|x| (-count.y..=count.y).map(move |z| ivec2(x, z)));
    let tiles = cells.filter(|cell| (cell.x + cell.y) % 2 == 0).map(|cell| {
        let corners =
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|it| ((cell.as_vec2() + it) * REACH).clamp(-HALF, HALF));
        let grain = Vec2::from_angle(TAU * hash(cell, 120)) / 2.5;
        (
            if cell.x % 2 == 0 { BLACK_MARBLE } else { WHITE_MARBLE },
            Shape::polygon(&corners, |point| grain.rotate(point)),
        )
    });

    let band = |inner, outer, layer: f32| Shape::lathe(&[(outer, 0.0), (inner, 0.0)], 72).at(LAYER * layer);
    let ray =
        |side: f32| Shape::polygon(&[vec2(2.0, 0.0), vec2(3.7, 0.0), vec2(2.0, 0.39 * side)], |point| point / 2.5);
    let inlays = [
        (GREEN_MARBLE, band(0.0, 4.1, 1.0).mapped(|vertex| vertex.position.xz() / 2.5)),
        (BRASS, band(4.05, 4.15, 2.0).and(band(3.75, 3.8, 2.0)).and(ray(1.0).around(16).at(LAYER * 2.0))),
        (WHITE_MARBLE, ray(-1.0).around(16).at(LAYER * 2.0)),
    ];
    Prop::new("pavement", tiles.chain(inlays))
}

/// A round window 6 m across, about the origin.
pub fn rose() -> Prop {
    const RADIUS: f32 = 3.03;
    let outline = Vec::from_iter((0..24).map(|n| Vec2::from_angle(n as f32 / 24.0 * TAU) * RADIUS));
    Prop::new("rose", [(ROSE_GLASS, upright(Shape::polygon(&outline, |point| 0.5 + 0.5 * point / RADIUS)))])
}

/// A round-headed window 3 m wide and 5 m tall. The origin is in the middle of its sill.
pub fn lancet() -> Prop {
    const HALF_WIDTH: f32 = 1.53;
    const SPRING: f32 = 3.5;
    let head = (0..=8).map(|n| Vec2::from_angle((n as f32 / 8.0 - 0.5) * PI) * HALF_WIDTH + Vec2::X * SPRING);
    let outline = Vec::from_iter(head.chain([vec2(0.0, HALF_WIDTH), vec2(0.0, -HALF_WIDTH)]));
    let pane = Shape::polygon(&outline, |point| vec2(point.y + HALF_WIDTH, point.x) / (2.0 * HALF_WIDTH));

    let transom = |height| Shape::block(vec3(0.06, 0.06, 2.0 * HALF_WIDTH)).at(Vec3::Y * height);
    let mullion = |z| Shape::block(vec3(0.08, 4.95, 0.06)).at(vec3(0.0, 2.475, z));
    let bars = transom(SPRING / 2.0).and(transom(SPRING)).and(mullion(-0.5)).and(mullion(0.5));
    Prop::new("lancet", [(LATTICE_GLASS, upright(pane)), (IRON, bars)])
}

/// Stands a flat shape on edge, with its +X upwards.
fn upright(shape: Shape) -> Shape {
    shape.turned(Quat::from_rotation_z(FRAC_PI_2))
}
