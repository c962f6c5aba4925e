//! A renderer's last frame, as a file.

use std::{
    fs, iter,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU32, Ordering},
};

use anyhow::{Context, Result, bail};
use image::ImageFormat;
use sconce_renderer::Renderer;

use crate::{home, output};

/// Where a picture goes. The name's extension says what it holds.
#[derive(Clone, Debug)]
pub struct PictureFile {
    path: PathBuf,
    content: Content,
}

#[derive(Clone, Copy, Debug)]
enum Content {
    /// Linear radiance, before exposure and tone mapping.
    Radiance,
    /// What a player sees.
    Display,
}

impl PictureFile {
    pub fn new(path: impl Into<PathBuf>) -> Result<Self> {
        let path = path.into();
        let content = match ImageFormat::from_path(&path) {
            Ok(ImageFormat::OpenExr) => Content::Radiance,
            Ok(ImageFormat::Png) => Content::Display,
            _ => bail!("a picture's name must end in .png or .exr"),
        };
        Ok(Self { path, content })
    }

    /// The first of `sconce-001`, `sconce-002` and so on that the folder of pictures does not have.
    pub fn next(extension: &str) -> Result<Self> {
        let folder = home::pictures().context(home::HOMELESS)?;
        fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        // No number is given twice, as the last may be for a photograph that is still being rendered.
        static NUMBER: AtomicU32 = AtomicU32::new(1);
        let numbers = iter::repeat_with(|| NUMBER.fetch_add(1, Ordering::Relaxed));
        let mut paths = numbers.map(|number| folder.join(format!("sconce-{number:03}.{extension}")));
        Self::new(paths.find(|path| !path.exists()).unwrap_or_default())
    }

    /// One of a series. The number takes the place of the last run of `#` in its name, or else follows the name.
    pub fn numbered(&self, number: u32) -> Self {
        let [stem, extension] =
            [self.path.file_stem(), self.path.extension()].map(|it| it.unwrap_or_default().to_string_lossy());
        let stem = match stem.rsplit_once('#') {
            Some((before, after)) => {
                let start = before.trim_end_matches('#');
                format!("{start}{number:0digits$}{after}", digits = before.len() - start.len() + 1)
            }
            None => format!("{stem}-{number:04}"),
        };
        Self { path: self.path.with_file_name(format!("{stem}.{extension}")), content: self.content }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails if the file could not be written.
    pub fn check(&self) -> Result<()> {
        output::check(&self.path)
    }

    /// Writes the frame that `renderer` drew last.
    pub fn save(&self, renderer: &mut Renderer) -> Result<()> {
        puffin::profile_function!();
        match self.content {
            Content::Radiance => renderer.read_radiance()?.save_exr(&self.path)?,
            Content::Display => renderer.read_display()?.save_png(&self.path)?,
        }
        tracing::info!("wrote {}", self.path.display());
        Ok(())
    }
}
