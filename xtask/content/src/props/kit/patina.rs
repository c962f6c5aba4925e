//! The smoke stains and pits that tell a working machine from a toy.

use glam::{IVec2, vec2};
use image::{
    GrayImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

use crate::noise::{clouds, ramp};

/// Every machine's file has a copy, so it is small, grey, and has few levels.
const SIDE: u32 = 96;
const LEVEL_STEP: f32 = 5.0;

/// What colour, roughness and metalness are all multiplied by: a stain is dark, and oily.
pub fn png() -> Vec<u8> {
    let image = GrayImage::from_fn(SIDE, SIDE, |x, y| {
        let at = vec2(x as f32, y as f32) / SIDE as f32;
        let smoke = ramp(-0.2, 0.55, clouds(at, IVec2::new(4, 3), 5, 71));
        let pits = ramp(0.4, 0.62, clouds(at, IVec2::splat(24), 2, 83) + 0.15 * smoke);
        let shade = (1.0 - 0.16 * smoke) * (1.0 - 0.22 * pits);
        [((shade * 255.0 / LEVEL_STEP).round() * LEVEL_STEP) as u8].into()
    });
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::NoFilter);
    image.write_with_encoder(encoder).expect("writing to memory cannot fail");
    bytes
}
