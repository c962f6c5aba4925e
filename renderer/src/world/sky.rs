//! The sky, and the table by which shaders/lib/sky.glsl samples its bright parts.

use std::f64::consts::{PI, TAU};

use glam::UVec2;
use sconce_scene::Texture;

use super::alias_table;
use super::packing::{self, BRIGHTEST, luminance};
use super::textures::{Source, Textures, float_on_gpu};
use crate::Result;
use crate::gpu::{Buffer, Commands};
use crate::shaders::{self, SkyCell};

/// A cell is then under a degree across: about the size of the sun.
const MOST_CELLS: UVec2 = UVec2::new(512, 256);
/// Only what is this many times brighter than the sky's mean is sampled.
const STANDS_OUT: f64 = 2.0;

#[derive(Default)]
pub struct Sky {
    source: Option<Source>,
    /// `None` if nothing in the image stands out.
    sampling: Option<Sampling>,
}

struct Sampling {
    cells: Buffer,
    counts: UVec2,
    /// The luminance that stands out, integrated over the sphere.
    flux: f32,
}

impl Sky {
    pub fn update(
        &mut self,
        commands: &mut Commands,
        sky: &sconce_scene::Sky,
        textures: &Textures,
    ) -> Result<shaders::Sky> {
        let source = textures.source(sky.texture);
        if self.source.as_ref() != source {
            self.source = source.cloned();
            self.sampling = source.map_or(Ok(None), |source| Sampling::of(commands, &source.texture))?;
        }
        let (color, sampling) = (packing::color(sky.color, BRIGHTEST), self.sampling.as_ref());
        Ok(shaders::Sky {
            sky_from_world: packing::rotation(sky.rotation).transpose(),
            color,
            cells: sampling.map(|sampling| sampling.cells.address()).unwrap_or_default(),
            cell_counts: sampling.map_or(UVec2::ZERO, |sampling| sampling.counts),
            image: textures.reference(sky.texture),
            // A surface that faces any way at random catches a quarter of it.
            sampled_irradiance: sampling.map_or(0.0, |sampling| 0.25 * sampling.flux * luminance(color)),
            half_texel_height: source.map_or(0.0, |source| 0.5 / source.texture.size().y as f32),
            unused: 0,
        })
    }
}

impl Sampling {
    fn of(commands: &mut Commands, texture: &Texture) -> Result<Option<Self>> {
        puffin::profile_function!();
        let counts = texture.size().min(MOST_CELLS);
        let height = |row: u32| (PI * f64::from(row) / f64::from(counts.y)).cos();
        let cells = (0..counts.y).flat_map(|y| (0..counts.x).map(move |x| UVec2::new(x, y)));
        let (luminances, solid_angles): (Vec<f64>, Vec<f64>) = cells
            .map(|cell| {
                (
                    mean_luminance(texture, cell, counts),
                    TAU / f64::from(counts.x) * (height(cell.y) - height(cell.y + 1)),
                )
            })
            .unzip();

        let mean =
            luminances.iter().zip(&solid_angles).map(|(luminance, angle)| luminance * angle).sum::<f64>() / (2.0 * TAU);
        let excess = |(luminance, angle): (&f64, &f64)| (luminance - STANDS_OUT * mean).max(0.0) * angle;
        let weights: Vec<f64> = luminances.iter().zip(&solid_angles).map(excess).collect();
        let flux: f64 = weights.iter().sum();
        if flux == 0.0 {
            return Ok(None);
        }
        let table = alias_table::build(&weights).into_iter().zip(weights.iter().zip(&solid_angles));
        let cells: Vec<_> = table
            .map(|((keep, alias), (weight, angle))| SkyCell { keep, alias, pdf: (weight / flux / angle) as f32 })
            .collect();
        Ok(Some(Self { cells: commands.buffer_of("sky cells", &cells)?, counts, flux: flux as f32 }))
    }
}

/// Over the texels of a cell and one more all round, since filtering spills a bright texel that far.
fn mean_luminance(texture: &Texture, cell: UVec2, counts: UVec2) -> f64 {
    let (size, first) = (texture.size(), cell * texture.size() / counts);
    let end = (cell + 1) * size / counts;
    let rows = first.y.saturating_sub(1)..(end.y + 1).min(size.y);
    let columns = (first.x + size.x - 1..end.x + size.x + 1).map(|x| x % size.x);
    let count = rows.len() * columns.len();
    let texels = rows.flat_map(|y| columns.clone().map(move |x| texture.texel(UVec2::new(x, y))));
    texels.map(|texel| f64::from(luminance(texel.truncate().map(float_on_gpu)))).sum::<f64>() / count as f64
}
