//! Images, each a function from a point of the unit square to a linear colour.

pub mod cargo;
pub mod editor;
pub mod glass;
pub mod grid;
pub mod masonry;
pub mod sky;

use glam::{Vec2, Vec3, vec2};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

/// Where a texel is sampled: a rotated grid, which smooths edges at any angle.
const SAMPLES: [Vec2; 4] = [vec2(0.375, 0.125), vec2(0.875, 0.375), vec2(0.625, 0.875), vec2(0.125, 0.625)];
/// Only every other level of a byte is used, which cannot be seen and saves a third of the file.
const LEVEL_STEP: f32 = 2.0;

/// A square sRGB PNG of `color`, which is given (0, 0) at the top left and (1, 1) at the bottom right.
fn png(side: u32, color: impl Fn(Vec2) -> Vec3) -> Vec<u8> {
    let image = image::RgbImage::from_fn(side, side, |x, y| {
        let sum: Vec3 = SAMPLES.iter().map(|&offset| color((vec2(x as f32, y as f32) + offset) / side as f32)).sum();
        (sum / SAMPLES.len() as f32).to_array().map(srgb_byte).into()
    });
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::Adaptive);
    image.write_with_encoder(encoder).expect("writing to memory cannot fail");
    bytes
}

fn srgb_byte(linear: f32) -> u8 {
    let encoded = if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    ((encoded * 255.0 / LEVEL_STEP).round() * LEVEL_STEP) as u8
}
