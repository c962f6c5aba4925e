//! The small picture that is kept beside a save.
//!
//! It is made from the renderer's radiance, which no menu or HUD covers, and so has a tone curve of its own.

use std::{io::Cursor, path::Path};

use anyhow::Result;
use glam::{UVec2, Vec2, Vec3};
use image::{ImageFormat, ImageReader, Limits, Rgb, RgbImage, codecs::jpeg::JpegEncoder};
use sconce_scene::{Texels, Texture, Wrap};

use crate::{bounded, output};

const SIZE: UVec2 = UVec2::new(512, 288);
const QUALITY: u8 = 88;
/// Each of its pixels is the mean of this many samples across, and as many down.
const SAMPLES: u32 = 3;
/// The middle brightness of the picture is brought to this: a little under mid grey, as suits a dark game.
const KEY: f32 = 0.08;
const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
const MAX_FILE_MIB: u64 = 1;

/// `radiance` has three values for each pixel of a picture of any shape, of which the middle is kept.
pub fn write(path: &Path, size: UVec2, radiance: &[f32]) -> Result<()> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, QUALITY).encode_image(&develop(&shrink(size, radiance)))?;
    output::store(path, &bytes)
}

/// `None` if there is none, or it is damaged.
pub fn read(path: &Path) -> Option<Texture> {
    let mut reader = ImageReader::with_format(Cursor::new(bounded::read(path, MAX_FILE_MIB).ok()?), ImageFormat::Jpeg);
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(SIZE.x), Some(SIZE.y));
    reader.limits(limits);
    let image = reader.decode().ok()?.into_rgba8();
    let texture = Texture::new("thumbnail", image.dimensions().into(), Texels::Linear8(image.into_raw())).ok()?;
    Some(texture.with_wrap(Wrap::Clamp, Wrap::Clamp))
}

fn shrink(size: UVec2, radiance: &[f32]) -> Vec<Vec3> {
    let step = (size.as_vec2() / SIZE.as_vec2()).min_element();
    let corner = (size.as_vec2() - SIZE.as_vec2() * step) / 2.0;
    let sample = |at: Vec2| {
        let pixel = (corner + at * step).as_uvec2();
        let start = 3 * (pixel.y as usize * size.x as usize + pixel.x as usize);
        radiance.get(start..start + 3).map(Vec3::from_slice).filter(|color| color.is_finite()).unwrap_or_default()
    };
    let grid = |size: UVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y).as_vec2()));
    let mean = |pixel: Vec2| {
        let samples = grid(UVec2::splat(SAMPLES)).map(|part| sample(pixel + (part + 0.5) / SAMPLES as f32));
        samples.sum::<Vec3>() / SAMPLES.pow(2) as f32
    };
    grid(SIZE).map(mean).collect()
}

fn develop(pixels: &[Vec3]) -> RgbImage {
    let mut lit = Vec::from_iter(pixels.iter().map(|color| color.dot(LUMINANCE)).filter(|&luminance| luminance > 0.0));
    lit.sort_by(f32::total_cmp);
    // A little above the median, so that a view that is mostly shadow stays dark.
    let gain = lit.get(lit.len() * 3 / 5).map_or(1.0, |middle| KEY / middle);
    RgbImage::from_fn(SIZE.x, SIZE.y, |x, y| {
        let exposed = (pixels[(y * SIZE.x + x) as usize] * gain).max(Vec3::ZERO);
        Rgb(((exposed / (exposed + 1.0)).powf(1.0 / 2.2) * 255.0).round().as_u8vec3().into())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_middle_of_a_wide_picture_comes_back_at_any_exposure() {
        let (folder, size) = (tempfile::tempdir().unwrap(), UVec2::new(64, 9));
        for gain in [0.001, 1000.0] {
            let color = |x| if (24..32).contains(&x) { Vec3::X } else { Vec3::Z } * gain;
            let radiance = Vec::from_iter((0..size.element_product()).flat_map(|at| color(at % size.x).to_array()));
            write(&folder.path().join("a.jpg"), size, &radiance).unwrap();
            let picture = read(&folder.path().join("a.jpg")).unwrap();
            let [left, right] = [8, SIZE.x - 8].map(|x| picture.texel(UVec2::new(x, 100)));
            assert!(left.x > 0.4 && left.x < 0.8 && left.z < 0.1 && right.z > 0.4 && right.x < 0.1, "{left} {right}");
        }
    }
}
