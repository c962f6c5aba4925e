//! What is read back from the GPU.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use glam::{UVec2, Vec2, Vec3};
use image::{ColorType, ImageFormat, ImageResult};

use crate::{Error, Result};

/// Linear radiance or sRGB bytes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture<T> {
    /// Its width and height.
    pub size: UVec2,
    /// Three values for each pixel, row by row from the top left.
    pub rgb: Vec<T>,
}

/// What the ray through the middle of each pixel meets first, be it glass or a mirror. Effects and fog do not count.
///
/// Each list has one value for each pixel, row by row from the top left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surfaces {
    /// The picture's width and height.
    pub size: UVec2,
    /// In metres along the camera's axis. It is infinite where the sky shows.
    pub depth: Vec<f32>,
    /// Shading normals in the world's axes, with normal maps, on the side that is seen. Zero where the sky shows.
    pub normals: Vec<Vec3>,
    /// The material's linear base colour, with its texture and vertex colours. Zero where the sky shows.
    pub albedo: Vec<Vec3>,
    /// How many pixels it has moved to the right and down since the frame before.
    pub motion: Vec<Vec2>,
}

impl Picture<u8> {
    /// Writes it as a PNG file, which appears whole or not at all.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), &self.rgb, self.size, ColorType::Rgb8, ImageFormat::Png)
    }
}

impl Picture<f32> {
    /// Writes it as an OpenEXR file, which appears whole or not at all.
    pub fn save_exr(&self, path: impl AsRef<Path>) -> Result<()> {
        save(path.as_ref(), bytemuck::cast_slice(&self.rgb), self.size, ColorType::Rgb32F, ImageFormat::OpenExr)
    }
}

fn save(path: &Path, bytes: &[u8], size: UVec2, color: ColorType, format: ImageFormat) -> Result<()> {
    let failure = |cause: String| Error::Save { path: path.into(), cause };
    if bytes.len() as u128 != u128::from(size.as_u64vec2().element_product()) * u128::from(color.bytes_per_pixel()) {
        return Err(failure("the picture does not have three values for each pixel".into()));
    }
    let write = || -> ImageResult<()> {
        // Opened here, so that it has an ordinary file's permissions and not a secret's.
        let folder = path.parent().unwrap_or(Path::new(""));
        let draft = tempfile::Builder::new().prefix(".sconce-").make_in(folder, |path| File::create_new(path))?;
        let mut writer = BufWriter::new(draft.as_file());
        image::write_buffer_with_format(&mut writer, bytes, size.x, size.y, color, format)?;
        writer.flush()?;
        drop(writer);
        draft.as_file().sync_all()?;
        Ok(draft.persist(path).map(drop).map_err(|failed| failed.error)?)
    };
    write().map_err(|error| failure(error.to_string()))
}
