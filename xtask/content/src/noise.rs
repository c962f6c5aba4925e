//! Repeatable randomness.

use glam::{FloatExt, IVec2, Vec2};

/// A number from 0 to 1 that depends on nothing but its arguments.
pub fn hash(cell: IVec2, seed: u32) -> f32 {
    let stir = |bits: u32| (bits ^ bits >> 16).wrapping_mul(0x7feb_352d).rotate_left(13).wrapping_mul(0x846c_a68b);
    let bits = stir(stir(stir(seed.wrapping_add(1)) ^ cell.x as u32).wrapping_add(cell.y as u32));
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Cloudy noise from about -1 to 1 that repeats with the unit square. Its largest blots are `cells` to a side.
pub fn clouds(at: Vec2, cells: IVec2, octaves: u32, seed: u32) -> f32 {
    /// How much each finer octave counts. Over a half, it is as gritty as stone.
    const PERSISTENCE: f32 = 0.6;
    let octave = |n: u32| (smooth(at, cells << n, seed + n) - 0.5) * PERSISTENCE.powi(n as i32);
    (0..octaves).map(octave).sum()
}

/// 0 up to `from`, 1 beyond `to`, and an S between.
pub fn ramp(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn smooth(at: Vec2, cells: IVec2, seed: u32) -> f32 {
    let scaled = at * cells.as_vec2();
    let (cell, within) = (scaled.floor().as_ivec2(), scaled.fract_gl().map(|t| ramp(0.0, 1.0, t)));
    let corner = |x, y| hash((cell + IVec2::new(x, y)).rem_euclid(cells), seed);
    corner(0, 0).lerp(corner(1, 0), within.x).lerp(corner(0, 1).lerp(corner(1, 1), within.x), within.y)
}
