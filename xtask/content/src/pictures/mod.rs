//! Images, each a function from a point of the unit square to a linear colour.

pub mod cargo;
pub mod editor;
pub mod foundry;
pub mod glass;
pub mod grid;
pub mod masonry;
pub mod observatory;
pub mod sky;
pub mod surface;
pub mod village;

use glam::{Vec2, Vec3, vec2, vec3};
use image::DynamicImage;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use crate::Recipe;

pub const FILES: &[Recipe] = &[
    ("icon.png", editor::icon),
    ("env/dusk.hdr", sky::dusk),
    ("textures/grid/door.png", grid::door),
    ("textures/grid/exit.png", grid::exit),
    ("textures/grid/lamp.png", grid::lamp),
    ("textures/orrery/ashlar.png", masonry::ashlar),
    ("textures/orrery/flagstones.png", masonry::flagstones),
    ("textures/orrery/iron.png", masonry::iron),
    ("textures/orrery/limestone.png", masonry::limestone),
    ("textures/orrery/stars.png", masonry::stars),
    ("textures/special/glass.png", || editor::label("GLASS", vec3(0.62, 0.82, 0.8))),
    ("textures/special/mirror.png", || editor::label("MIRROR", vec3(0.6, 0.62, 0.68))),
    ("textures/special/sky.png", || editor::label("SKY", vec3(0.2, 0.45, 0.9))),
    ("textures/special/water.png", editor::water),
    ("textures/tools/clip.png", || editor::label("CLIP", vec3(0.7, 0.1, 0.1))),
    ("textures/tools/ladder.png", || editor::label("LADDER", vec3(0.2, 0.6, 0.15))),
    ("textures/tools/origin.png", || editor::label("ORIGIN", vec3(0.5, 0.2, 0.7))),
    ("textures/tools/skip.png", || editor::label("SKIP", vec3(0.7, 0.65, 0.15))),
    ("textures/tools/trigger.png", || editor::label("TRIGGER", vec3(0.85, 0.35, 0.04))),
];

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
    encode_png(&image.into(), FilterType::Adaptive)
}

fn encode_png(image: &DynamicImage, filter: FilterType) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, filter);
    image.write_with_encoder(encoder).expect("writing to memory cannot fail");
    bytes
}

fn srgb_byte(linear: f32) -> u8 {
    let encoded = if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    ((encoded * 255.0 / LEVEL_STEP).round() * LEVEL_STEP) as u8
}
