//! Makes a view's picture from its radiance, with a fixed exposure: the game's automatic one would hide
//! an error of brightness.

use std::{fs, io::Cursor, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, RgbImage, codecs::jpeg::JpegEncoder};

use crate::views::View;

/// Any lower, and dark gradients show bands.
const JPEG_QUALITY: u8 = 90;

/// Renders `view` with the program `sconce`, reading its scene relative to `captures`.
pub fn render(view: &View, sconce: &Path, captures: &Path) -> Result<RgbImage> {
    let scratch = tempfile::tempdir()?;
    let exr = scratch.path().join("radiance.exr");
    let mut command = Command::new(sconce);
    command.current_dir(captures).arg("render").args(view.render.split_whitespace()).arg("--out").arg(&exr);
    let output = command.output().with_context(|| format!("cannot start {}", sconce.display()))?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`sconce render {}` failed ({})\n{}", view.render, output.status, log.trim_end());

    let radiance = image::open(&exr).context("cannot read what sconce rendered")?.into_rgb32f();
    ensure!(radiance.iter().all(|value| value.is_finite()), "the render holds NaN or infinite values");
    Ok(RgbImage::from_fn(radiance.width(), radiance.height(), |x, y| {
        radiance[(x, y)].0.map(|value| tone_map(value * view.exposure)).into()
    }))
}

/// Reinhard's curve, which keeps differences among highlights, then sRGB's encoding.
fn tone_map(exposed: f32) -> u8 {
    let linear = exposed.max(0.0) / (1.0 + exposed.max(0.0));
    let encoded = if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (encoded * 255.0).round() as u8
}

/// Writes a PNG or a JPEG, by its name, whole or not at all.
pub fn save(picture: &RgbImage, path: &Path) -> Result<()> {
    let save = || -> Result<()> {
        let mut bytes = Cursor::new(Vec::new());
        match ImageFormat::from_path(path)? {
            ImageFormat::Jpeg => picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY))?,
            format => picture.write_to(&mut bytes, format)?,
        }
        fs::create_dir_all(path.parent().context("it is in no folder")?)?;
        let partial = path.with_added_extension("partial");
        fs::write(&partial, bytes.into_inner())?;
        Ok(fs::rename(partial, path)?)
    };
    save().with_context(|| format!("cannot write {}", path.display()))
}
