//! The machines' two images. Each file that uses one has a copy, so they are small and have few levels.

use glam::{IVec2, Vec2, vec2, vec3};
use image::{
    DynamicImage, GrayImage, RgbImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

use crate::noise::{clouds, ramp};

const LEVEL_STEP: f32 = 5.0;

/// The smoke stains and pits that tell a working machine from a toy. Colour, roughness and metalness are all
/// multiplied by it: a stain is dark, and oily.
pub fn patina() -> Vec<u8> {
    const SIDE: u32 = 96;
    png(GrayImage::from_fn(SIDE, SIDE, |x, y| {
        let at = vec2(x as f32, y as f32) / SIDE as f32;
        let smoke = ramp(-0.25, 0.55, clouds(at, IVec2::new(4, 3), 5, 71));
        let pits = ramp(0.45, 0.7, clouds(at, IVec2::splat(32), 2, 83) + 0.2 * smoke);
        [byte((1.0 - 0.2 * smoke) * (1.0 - 0.16 * pits))].into()
    }))
}

/// A bed of coals, under tongues of flame.
pub fn furnace() -> Vec<u8> {
    const SIDE: u32 = 48;
    png(RgbImage::from_fn(SIDE, SIDE, |x, y| {
        let at = vec2(x as f32, y as f32) / SIDE as f32;
        let flames = 1.0 - 1.35 * at.distance(Vec2::new(0.5, 0.68)) + 0.4 * clouds(at, IVec2::new(7, 2), 3, 91);
        let cracks = 1.0 - 0.75 * ramp(0.02, 0.2, clouds(at, IVec2::splat(7), 2, 97).abs());
        let heat = (flames * (1.0 + (cracks - 1.0) * ramp(0.62, 0.72, at.y))).clamp(0.15, 1.0);
        vec3(heat, heat * (0.25 + 0.45 * heat), 0.15 * heat.powi(4)).to_array().map(byte).into()
    }))
}

fn byte(share: f32) -> u8 {
    ((share * 255.0 / LEVEL_STEP).round() * LEVEL_STEP) as u8
}

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::NoFilter);
    image.into().write_with_encoder(encoder).expect("writing to memory cannot fail");
    bytes
}
