//! Reference mode: the mean of many unbiased samples, gathered in pieces that each take the GPU only a moment.

use std::time::Duration;

use glam::UVec2;
use sconce_scene::Frame;

use super::{FLOATS, Output, exposure, overlay, tone_map};
use crate::gpu::{Graph, Image};
use crate::world::{BoundScene, Scene};
use crate::{Reference, Result, shaders};

/// Windows resets a GPU that is busy for two seconds. This leaves room for a piece to cost far more than the last.
const PIECE_TIME: Duration = Duration::from_millis(50);
/// The first piece is small enough for any GPU and scene, and no piece is smaller.
const LEAST_PATHS: f64 = 16_384.0;
/// No piece is larger, however cheap the last was: the rows under an empty sky may be a thousand times dearer.
const MOST_BOUNCES_PER_PIECE: f64 = 32e6;
/// Each is a pass, so a tiny picture would otherwise put thousands in one piece.
const MOST_DISPATCHES: usize = 128;
const MOST_BOUNCES: u32 = 1024;

/// Adds one sample to the running mean of a block of pixels, which is given by its first pixel and its size.
pub fn add_sample(
    graph: &mut Graph,
    bound: &BoundScene,
    mean: &Image,
    [first_pixel, block_size]: [UVec2; 2],
    sample_index: u32,
    bounces: u32,
) -> Result<()> {
    let (scene, tlas) = (&bound.constants, bound.tlas);
    graph.run(shaders::Reference { scene, tlas, mean, first_pixel, block_size, sample_index, bounces }, block_size)?;
    if bound.has_fog {
        graph.run(
            shaders::FogReference { scene, tlas, mean, first_pixel, block_size, sample_index, bounces },
            block_size,
        )?;
    }
    Ok(())
}

/// A reference render under way. Its unit of work is one sample of one row.
pub struct Accumulation {
    mean: Image,
    bounces: u32,
    rows_done: u64,
    rows_in_all: u64,
    paths_per_piece: f64,
}

impl Accumulation {
    pub fn new(graph: &mut Graph, size: UVec2, reference: Reference) -> Result<Self> {
        Ok(Self {
            mean: graph.zeroed(FLOATS, size)?,
            bounces: reference.bounces.min(MOST_BOUNCES),
            rows_done: 0,
            rows_in_all: u64::from(size.y) * u64::from(reference.samples.max(1)),
            paths_per_piece: LEAST_PATHS,
        })
    }

    pub fn progress(&self) -> f64 {
        self.rows_done as f64 / self.rows_in_all as f64
    }

    /// Records the next piece.
    pub fn advance(&mut self, graph: &mut Graph, scene: &Scene) -> Result<()> {
        let (bound, width, height) = (scene.bind(graph.commands)?, self.mean.size().x, u64::from(self.mean.size().y));
        let end = self.rows_in_all.min(self.rows_done + (self.paths_per_piece / f64::from(width)).ceil() as u64);
        for _ in 0..MOST_DISPATCHES {
            let (sample_index, first_row) = ((self.rows_done / height) as u32, self.rows_done % height);
            let rows = (height - first_row).min(end - self.rows_done);
            if rows == 0 {
                break;
            }
            let block = [UVec2::new(0, first_row as u32), UVec2::new(width, rows as u32)];
            add_sample(graph, &bound, &self.mean, block, sample_index, self.bounces)?;
            self.rows_done += rows;
        }
        Ok(())
    }

    /// Sizes the next piece by how long the last one took.
    pub fn took(&mut self, time: Duration) {
        let growth = PIECE_TIME.div_duration_f64(time).min(2.0);
        let most_paths = MOST_BOUNCES_PER_PIECE / f64::from(self.bounces + 1);
        self.paths_per_piece = (self.paths_per_piece * growth).clamp(LEAST_PATHS, most_paths);
    }

    pub fn finish(self, graph: &mut Graph, scene: &Scene, frame: &Frame) -> Result<Output> {
        let (radiance, adaptation) = (self.mean, exposure::unadapted(graph)?);
        exposure::adapt(graph, &adaptation, &radiance, 0.0)?;
        let display = tone_map::tone_map(graph, &radiance, &adaptation, &frame.camera, radiance.size())?;
        overlay::draw(graph, &display, scene.textures, &frame.overlay)?;
        Ok(Output { radiance, display })
    }
}
