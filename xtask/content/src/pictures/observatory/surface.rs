//! From a surface to the images that a level looks for.
//!
//! Roughness and metalness travel in alpha channels, which only a PNG has. The rest are JPEGs, at a quarter of the size.

use glam::{FloatExt, Vec2, Vec3, vec2};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{RgbImage, RgbaImage};

use crate::pictures::{SAMPLES, srgb_byte};

/// Any lower, and the edges of its blocks show under a grazing light.
const JPEG_QUALITY: u8 = 82;
/// A PNG's colours and normals are rounded to steps of this, and its alpha to four times this, to pack smaller.
const PNG_STEP: u8 = 4;

/// What lies at a point of the unit square, which has (0, 0) at its top left.
pub type Surface = fn(Vec2) -> Spot;

#[derive(Clone, Copy)]
pub struct Spot {
    /// Linear reflectance.
    pub color: Vec3,
    /// As a share of the image's side.
    pub height: f32,
    pub roughness: f32,
    pub metalness: f32,
}

impl Spot {
    pub fn matte(color: Vec3, height: f32) -> Self {
        Self { color, height, roughness: 1.0, metalness: 0.0 }
    }

    pub fn metal(color: Vec3, height: f32, roughness: f32) -> Self {
        Self { color, height, roughness, metalness: 1.0 }
    }

    pub fn glossy(self, roughness: f32) -> Self {
        Self { roughness, ..self }
    }

    /// With `share` of it covered by `other`.
    pub fn under(self, other: Self, share: f32) -> Self {
        Self {
            color: self.color.lerp(other.color, share),
            height: self.height.lerp(other.height, share),
            roughness: self.roughness.lerp(other.roughness, share),
            metalness: self.metalness.lerp(other.metalness, share),
        }
    }
}

pub fn color(side: u32, surface: Surface) -> Vec<u8> {
    jpeg(side, |x, y| texel(side, x, y, surface).color.to_array().map(srgb_byte))
}

pub fn color_and_gloss(side: u32, surface: Surface) -> Vec<u8> {
    png(side, |x, y| {
        let spot = texel(side, x, y, surface);
        (spot.color.to_array().map(srgb_byte), spot.roughness)
    })
}

pub fn bumps(side: u32, surface: Surface) -> Vec<u8> {
    jpeg(side, |x, y| normal(side, x, y, surface))
}

pub fn bumps_and_metal(side: u32, surface: Surface) -> Vec<u8> {
    png(side, |x, y| (normal(side, x, y, surface), texel(side, x, y, surface).metalness))
}

fn texel(side: u32, x: u32, y: u32, surface: Surface) -> Spot {
    let [a, b, c, d] = SAMPLES.map(|offset| surface(((vec2(x as f32, y as f32) + offset) / side as f32).fract_gl()));
    a.under(b, 0.5).under(c.under(d, 0.5), 0.5)
}

/// Its green points down the image.
fn normal(side: u32, x: u32, y: u32, surface: Surface) -> [u8; 3] {
    let height = |x: u32, y: u32| texel(side, x % side, y % side, surface).height;
    let fall = vec2(height(x + side - 1, y) - height(x + 1, y), height(x, y + side - 1) - height(x, y + 1));
    let normal = (fall * side as f32 / 2.0).extend(1.0).normalize();
    normal.to_array().map(|part| (128.0 + 127.0 * part).round() as u8)
}

fn jpeg(side: u32, texel: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    let image = RgbImage::from_fn(side, side, |x, y| texel(x, y).into());
    image.write_with_encoder(encoder).expect("writing to memory cannot fail");
    bytes
}

fn png(side: u32, texel: impl Fn(u32, u32) -> ([u8; 3], f32)) -> Vec<u8> {
    let rounded = |byte: u8, step: u8| (f32::from(step) * (f32::from(byte) / f32::from(step)).round()) as u8;
    let image = RgbaImage::from_fn(side, side, |x, y| {
        let (color, alpha) = texel(x, y);
        let [red, green, blue] = color.map(|byte| rounded(byte, PNG_STEP));
        [red, green, blue, rounded((alpha * 255.0) as u8, 4 * PNG_STEP)].into()
    });
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Best, FilterType::Adaptive);
    image.write_with_encoder(encoder).expect("writing to memory cannot fail");
    bytes
}
