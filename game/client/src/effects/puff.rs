//! The picture of a cloud: a heap of balls, each with smaller ones on it, seen from one side.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec3, vec2};
use sconce_scene::{Texels, Texture, Wrap};

use super::Dice;

const SIDE: u32 = 96;
/// How many balls there are of each size, how far from the middle, and how large, in halves of the picture.
const HEAPS: [(u16, f32, f32); 3] = [(5, 0.25, 0.42), (18, 0.52, 0.24), (44, 0.72, 0.13)];
/// How sharply one ball ends where it meets another.
const CRISPNESS: f32 = 22.0;

/// Its colour is bright on the billows and dark in the creases, and its alpha thins towards the edge.
pub(super) fn texture() -> Texture {
    let ball = |heap: u64, index: u16, (count, distance, radius): (u16, f32, f32)| {
        let [turn, tilt, size] = Dice(heap).roll(index);
        let around = Vec2::from_angle((f32::from(index) + turn) / f32::from(count) * TAU) * tilt.sqrt();
        (around.extend((1.0 - tilt).sqrt()) * distance, radius * (0.7 + 0.6 * size))
    };
    let heaps = (0..).zip(HEAPS).flat_map(|(number, heap)| (0..heap.0).map(move |index| ball(number, index, heap)));
    let balls: Vec<(Vec3, f32)> = heaps.collect();

    let texel = |index: u32| {
        let at = (vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0;
        let (mut depth, mut facing, mut weights) = (0.0, 0.0, f32::MIN_POSITIVE);
        for &(centre, radius) in &balls {
            let cover = (1.0 - at.distance_squared(centre.truncate()) / (radius * radius)).max(0.0);
            let weight = cover * cover * (CRISPNESS * (centre.z + radius * cover)).exp();
            depth += cover * cover * radius;
            (facing, weights) = (facing + weight * cover, weights + weight);
        }
        let (shade, alpha) = (0.2 + 0.8 * facing / weights, 1.0 - (-6.0 * depth).exp());
        // Fire is redder where it is dimmer.
        [shade, shade.powf(1.35), shade.powf(1.6), alpha].map(|value| (value * 255.0).round() as u8)
    };
    let texels = Texels::Linear8((0..SIDE * SIDE).flat_map(texel).collect());
    Texture::new("puff", UVec2::splat(SIDE), texels).expect("its size is its own").with_wrap(Wrap::Clamp, Wrap::Clamp)
}
