//! A tiling surface, described once and written out as the images that a level's material is made of.
//!
//! Levels read roughness from the base's alpha, and metalness from the normal map's. A JPEG has no alpha, so it is
//! for what is matte, or no metal. It holds grit in a quarter of the bytes.

use std::array;

use glam::{FloatExt, Vec2, Vec3, vec2};
use image::codecs::{jpeg::JpegEncoder, png::FilterType};
use image::{DynamicImage, RgbImage, RgbaImage};

use super::{SAMPLES, encode_png, png, srgb_byte};

/// Below this, blocks show in a normal map under grazing light.
const JPEG_QUALITY: u8 = 80;
/// Roughness and metalness are rounded to this many steps: more cannot be seen, and cost bytes.
const ALPHA_STEPS: f32 = 15.0;

/// What a surface is like at one point.
#[derive(Clone, Copy)]
pub struct Texel {
    /// Linear reflectance.
    pub color: Vec3,
    /// How far it stands out, in a level's units.
    pub height: f32,
    pub roughness: f32,
    pub metalness: f32,
}

impl Texel {
    pub const fn matte(color: Vec3) -> Self {
        Self::glazed(color, 1.0)
    }

    pub const fn glazed(color: Vec3, roughness: f32) -> Self {
        Self { color, height: 0.0, roughness, metalness: 0.0 }
    }

    pub const fn metal(color: Vec3, roughness: f32) -> Self {
        Self { color, height: 0.0, roughness, metalness: 1.0 }
    }

    pub fn raised(self, units: f32) -> Self {
        Self { height: self.height + units, ..self }
    }

    pub fn shaded(self, times: f32) -> Self {
        Self { color: self.color * times, ..self }
    }

    pub fn roughened(self, by: f32) -> Self {
        Self { roughness: self.roughness + by, ..self }
    }

    pub fn mix(self, other: Self, share: f32) -> Self {
        Self { height: self.height.lerp(other.height, share), ..self.coated(other, share) }
    }

    /// Under a film of something, such as rust, that follows its shape.
    pub fn coated(self, film: Self, share: f32) -> Self {
        Self {
            color: self.color.lerp(film.color, share),
            height: self.height,
            roughness: self.roughness.lerp(film.roughness, share),
            metalness: self.metalness.lerp(film.metalness, share),
        }
    }
}

/// Each method makes one square image of it, `side` texels across.
pub struct Surface {
    /// How many of a level's units one repeat is meant to cover.
    pub units: f32,
    /// Given a point of the unit square, as [`png`] gives it.
    pub texel: fn(Vec2) -> Texel,
}

impl Surface {
    pub fn color_jpeg(&self, side: u32) -> Vec<u8> {
        jpeg(RgbImage::from_fn(side, side, |x, y| self.mean(side, x, y).color.to_array().map(srgb_byte).into()))
    }

    pub fn color_and_roughness_png(&self, side: u32) -> Vec<u8> {
        png_with_alpha(side, |x, y| {
            let texel = self.mean(side, x, y);
            (texel.color.to_array().map(srgb_byte), texel.roughness)
        })
    }

    pub fn normals_jpeg(&self, side: u32) -> Vec<u8> {
        jpeg(RgbImage::from_fn(side, side, |x, y| self.normal(side, x, y, 1.0).into()))
    }

    pub fn normals_and_metalness_png(&self, side: u32) -> Vec<u8> {
        /// Two levels of a byte are a degree of slope.
        const STEP: f32 = 2.0;
        png_with_alpha(side, |x, y| (self.normal(side, x, y, STEP), self.mean(side, x, y).metalness))
    }

    /// White where it is solid, and black where its height is below zero.
    pub fn mask_png(&self, side: u32) -> Vec<u8> {
        png(side, |at| Vec3::splat(f32::from((self.texel)(at).height >= 0.0)))
    }

    fn mean(&self, side: u32, x: u32, y: u32) -> Texel {
        let corner = vec2((x % side) as f32, (y % side) as f32);
        let [a, b, c, d] = SAMPLES.map(|offset| (self.texel)((corner + offset) / side as f32));
        a.mix(b, 0.5).mix(c.mix(d, 0.5), 0.5)
    }

    /// With green down the image, in bytes that are multiples of `step`.
    fn normal(&self, side: u32, x: u32, y: u32, step: f32) -> [u8; 3] {
        let height = |x, y| self.mean(side, x, y).height;
        let fall = vec2(height(x + side - 1, y) - height(x + 1, y), height(x, y + side - 1) - height(x, y + 1));
        let normal = fall.extend(2.0 * self.units / side as f32).normalize();
        array::from_fn(|axis| (128.0 + (127.0 * normal[axis] / step).round() * step) as u8)
    }
}

fn jpeg(image: RgbImage) -> Vec<u8> {
    let mut bytes = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY);
    image.write_with_encoder(encoder).expect("writing to memory cannot fail");
    bytes
}

fn png_with_alpha(side: u32, texel: impl Fn(u32, u32) -> ([u8; 3], f32)) -> Vec<u8> {
    let image = DynamicImage::from(RgbaImage::from_fn(side, side, |x, y| {
        let ([red, green, blue], alpha) = texel(x, y);
        [red, green, blue, ((alpha * ALPHA_STEPS).round() / ALPHA_STEPS * 255.0) as u8].into()
    }));
    // An image of few colours packs better as it is than as differences.
    let [plain, filtered] = [FilterType::NoFilter, FilterType::Adaptive].map(|filter| encode_png(&image, filter));
    if plain.len() < filtered.len() { plain } else { filtered }
}
