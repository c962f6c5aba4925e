//! How different two pictures look, by FLIP (Andersson et al. 2020): from 0, the same, to 1.

use image::RgbImage;
use nv_flip::{DEFAULT_PIXELS_PER_DEGREE, FlipImageFloat, FlipImageRgb8};

/// Large enough to average a stray bright sample away, and small enough to isolate one object.
const TILE_SIDE: usize = 16;

/// The error at each pixel.
pub struct Difference(FlipImageFloat);

impl Difference {
    /// Compares two pictures of one size.
    pub fn between(old: &RgbImage, new: &RgbImage) -> Self {
        let [old, new] = [old, new].map(|image| FlipImageRgb8::with_data(image.width(), image.height(), image));
        Self(nv_flip::flip(old, new, DEFAULT_PIXELS_PER_DEGREE))
    }

    pub fn mean(&self) -> f32 {
        let errors = self.0.to_vec();
        errors.iter().sum::<f32>() / errors.len() as f32
    }

    /// The highest mean of any tile. It shows a local fault that the whole picture's mean would dilute.
    pub fn worst_tile(&self) -> f32 {
        let (errors, width, height) = (self.0.to_vec(), self.0.width() as usize, self.0.height() as usize);
        let (across, down) = (TILE_SIDE.min(width), TILE_SIDE.min(height));
        let tile = |left: usize, top: usize| {
            let rows = errors.chunks(width).skip(top).take(down);
            rows.flat_map(|row| &row[left..left + across]).sum::<f32>() / (across * down) as f32
        };
        // Tiles start at every pixel, so that no fault is split between them.
        let corners = (0..=height - down).flat_map(|top| (0..=width - across).map(move |left| (left, top)));
        corners.map(|(left, top)| tile(left, top)).fold(0.0, f32::max)
    }

    /// The errors as colours, from black through red to pale yellow.
    pub fn heat_map(&self) -> RgbImage {
        let colours = self.0.apply_color_lut(&nv_flip::magma_lut());
        RgbImage::from_raw(colours.width(), colours.height(), colours.to_vec()).expect("FLIP gives three bytes a pixel")
    }
}
