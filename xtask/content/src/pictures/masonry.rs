//! Stone, paint and iron, all tiling. Colours are reflectances, near those of the real things.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, Vec2, Vec3, ivec2, vec2, vec3};

use super::png;
use crate::noise::{clouds, hash, ramp};

const LIMESTONE: Vec3 = vec3(0.56, 0.52, 0.45);

/// Coursed blocks of sandstone.
pub fn ashlar() -> Vec<u8> {
    png(512, |at| blocks(at, ivec2(4, 8), [vec3(0.50, 0.42, 0.32), vec3(0.36, 0.33, 0.30)], vec3(0.19, 0.17, 0.15)))
}

/// Worn grey paving.
pub fn flagstones() -> Vec<u8> {
    png(256, |at| blocks(at, ivec2(3, 4), [vec3(0.31, 0.29, 0.27), vec3(0.21, 0.21, 0.22)], Vec3::splat(0.08)))
}

/// Dressed pale stone with no joints, for arches, ribs and steps.
pub fn limestone() -> Vec<u8> {
    png(256, |at| LIMESTONE * (1.0 + 0.16 * clouds(at, ivec2(3, 5), 5, 10) + 0.12 * clouds(at, ivec2(48, 64), 2, 15)))
}

/// Black-painted iron.
pub fn iron() -> Vec<u8> {
    png(32, |at| vec3(0.045, 0.047, 0.05) * (1.0 + 0.3 * clouds(at, ivec2(4, 4), 3, 20)))
}

/// Ultramarine plaster with gilt stars, for vaults.
pub fn stars() -> Vec<u8> {
    png(256, |at| {
        let (cell, within) = staggered(at, ivec2(4, 4));
        let from_centre = within - 0.5;
        let ray = (from_centre.to_angle() * 8.0 / TAU).rem_euclid(1.0);
        let size = if (cell.x + cell.y / 2) % 2 == 0 { 0.2 } else { 0.12 };
        let is_star = from_centre.length() < size * (0.35 + 0.65 * (2.0 * ray - 1.0).powi(2));
        let paint = if is_star { vec3(0.8, 0.58, 0.2) } else { vec3(0.05, 0.12, 0.3) };
        paint * (1.0 + 0.25 * clouds(at, ivec2(4, 4), 4, 30))
    })
}

/// White marble with grey veins, which a material's colour then tints.
pub fn marble() -> Vec<u8> {
    png(256, |at| {
        let vein = |slope: Vec2, seed| {
            let wave = (PI * (at.dot(slope) + 1.1 * clouds(at, ivec2(3, 3), 6, seed))).sin().abs();
            1.0 - ramp(0.0, 0.3, wave)
        };
        let veins = 0.4 * vein(vec2(2.0, 1.0), 40) + 0.2 * vein(vec2(-1.0, 3.0), 50);
        Vec3::splat(0.88 + 0.12 * clouds(at, ivec2(4, 4), 4, 60)) * (1.0 - veins)
    })
}

/// Roughness in green, in fine streaks that run across the image; blue says that it is all metal.
pub fn brushing() -> Vec<u8> {
    png(128, |at| vec3(0.0, 0.55 + 0.4 * clouds(at, ivec2(1, 64), 2, 70), 1.0))
}

/// Blocks in a running bond, each of its own shade between two, with chipped edges.
fn blocks(at: Vec2, count: IVec2, shades: [Vec3; 2], mortar: Vec3) -> Vec3 {
    let (cell, within) = staggered(at, count);
    let to_joint = (within.min(1.0 - within) / count.as_vec2()).min_element();
    let to_joint = to_joint + 0.003 * clouds(at, ivec2(32, 32), 2, 1);

    let stone = shades[0].lerp(shades[1], hash(cell, 2)) * (0.9 + 0.2 * hash(cell, 3));
    let grain = 1.0 + 0.3 * clouds(at + hash(cell, 4), ivec2(8, 14), 4, 5) + 0.16 * clouds(at, ivec2(64, 96), 2, 9);
    let grime = 0.85 + 0.15 * ramp(0.0, 0.014, to_joint);
    mortar.lerp(stone * grain * grime, ramp(0.001, 0.0035, to_joint))
}

/// The cell that a point is in, and where in it, in a grid whose odd rows are moved along by half a cell.
fn staggered(at: Vec2, count: IVec2) -> (IVec2, Vec2) {
    let scaled = at * count.as_vec2();
    let scaled = scaled + Vec2::X * 0.5 * scaled.y.floor().rem_euclid(2.0);
    (scaled.floor().as_ivec2().rem_euclid(count), scaled.fract_gl())
}
