//! The village's surfaces. Their numbers are drawings: there is no reason for them but that they look right.

use glam::{IVec2, Vec2, ivec2, vec3};

use super::surface::{Surface, Texel};
use crate::Recipe;
use crate::noise::{clouds, hash, ramp};

pub const FILES: &[Recipe] = &[
    ("textures/village/daub.jpg", || Surface { units: 128.0, texel: daub }.color_jpeg(96)),
    ("textures/village/earth.jpg", || Surface { units: 128.0, texel: earth }.color_jpeg(128)),
    ("textures/village/grass.jpg", || Surface { units: 256.0, texel: grass }.color_jpeg(256)),
    ("textures/village/roof.jpg", || Surface { units: 96.0, texel: roof }.color_jpeg(128)),
];

fn daub(at: Vec2) -> Texel {
    Texel::matte(vec3(0.66, 0.59, 0.46) * (1.0 + 0.3 * clouds(at, IVec2::splat(3), 5, 400)))
}

fn earth(at: Vec2) -> Texel {
    let (ruts, pebbles) = (clouds(at, IVec2::splat(5), 4, 410), ramp(0.3, 0.45, clouds(at, IVec2::splat(36), 1, 415)));
    Texel::matte((vec3(0.19, 0.135, 0.085) * (1.0 + 0.5 * ruts)).lerp(vec3(0.27, 0.24, 0.2), 0.7 * pebbles))
}

fn grass(at: Vec2) -> Texel {
    let (drought, tufts) = (ramp(-0.4, 0.6, clouds(at, IVec2::splat(5), 4, 420)), clouds(at, IVec2::splat(48), 3, 425));
    Texel::matte(vec3(0.065, 0.125, 0.03).lerp(vec3(0.125, 0.15, 0.045), drought) * (1.0 + 0.7 * tufts))
}

/// Rounded tiles, each shaded by the course above.
fn roof(at: Vec2) -> Texel {
    let (row, down) = ((at.y * 8.0).floor(), (at.y * 8.0).fract());
    let along = at.x * 8.0 + 0.5 * (row % 2.0);
    let fired = vec3(0.36, 0.125, 0.06).lerp(vec3(0.2, 0.09, 0.06), hash(ivec2(along as i32 % 8, row as i32), 430));
    let to_edge = 0.5 - (along.fract() - 0.5).abs() - 0.3 * ramp(0.6, 1.0, down).powi(2);
    Texel::matte(fired * (0.35 + 0.65 * ramp(0.0, 0.35, down) * ramp(0.0, 0.08, to_edge)))
}
