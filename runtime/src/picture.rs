//! A renderer's last frame, as a file.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use image::{ImageFormat, Rgb32FImage, RgbImage};
use sconce_renderer::Renderer;

use crate::output;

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

    /// The first of `sconce-001.png`, `sconce-002.png` and so on that the working folder does not have.
    pub fn next_screenshot() -> Self {
        let mut paths = (1u32..).map(|number| PathBuf::from(format!("sconce-{number:03}.png")));
        Self { path: paths.find(|path| !path.exists()).unwrap_or_default(), content: Content::Display }
    }

    /// Fails if the file could not be written.
    pub fn check(&self) -> Result<()> {
        output::check(&self.path)
    }

    /// Writes the frame that `renderer` drew last.
    pub fn save(&self, renderer: &mut Renderer) -> Result<()> {
        const SHORT: &str = "the renderer's picture has too few pixels";
        puffin::profile_function!();
        match self.content {
            Content::Radiance => {
                let picture = renderer.read_radiance()?;
                let image = Rgb32FImage::from_raw(picture.size.x, picture.size.y, picture.rgb).context(SHORT)?;
                output::write(&self.path, |file| Ok(image.write_to(file, ImageFormat::OpenExr)?))?;
            }
            Content::Display => {
                let picture = renderer.read_display()?;
                let image = RgbImage::from_raw(picture.size.x, picture.size.y, picture.rgb).context(SHORT)?;
                output::write(&self.path, |file| Ok(image.write_to(file, ImageFormat::Png)?))?;
            }
        }
        tracing::info!("wrote {}", self.path.display());
        Ok(())
    }
}
