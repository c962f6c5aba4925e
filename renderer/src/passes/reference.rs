//! Reference mode: the mean of many unbiased samples, gathered in pieces that each take the GPU only a moment.

use std::time::Duration;

use glam::UVec2;
use sconce_scene::Frame;

use super::lens::FocusedLens;
use super::{FLOATS, Output, exposure, overlay, tone_map};
use crate::gpu::{Graph, Image};
use crate::world::{BoundScene, Scene};
use crate::{Result, shaders};

/// Windows resets a GPU that is busy for two seconds. This leaves room for a piece to cost far more than the last.
const PIECE_TIME: Duration = Duration::from_millis(50);
/// The first piece is small enough for any GPU and scene, and no piece is smaller.
const LEAST_PATHS: f64 = 16_384.0;
/// No piece is larger, however cheap the last was: the rows under an empty sky may be a thousand times dearer.
const MOST_BOUNCES_PER_PIECE: f64 = 32e6;
/// Each is a pass, so a tiny picture would otherwise put thousands in one piece.
const MOST_DISPATCHES: usize = 128;
const MOST_BOUNCES: u32 = 1024;

/// The running mean of samples, and how they are taken.
pub struct Film {
    pub mean: Image,
    pub lens: FocusedLens,
    pub bounces: u32,
}

impl Film {
    /// Adds one sample to a block of pixels, which is given by its first pixel and its size.
    pub fn expose(&self, graph: &mut Graph, bound: &BoundScene, block: [UVec2; 2], sample_index: u32) -> Result<()> {
        let &Self { ref mean, lens: FocusedLens { lens_radius, vergence, ref subject }, bounces } = self;
        let (scene, tlas, [first_pixel, block_size]) = (&bound.constants, bound.tlas, block);
        macro_rules! run {
            ($pass:ident) => {
                graph.run(
                    shaders::$pass {
                        scene,
                        tlas,
                        mean,
                        subject,
                        first_pixel,
                        block_size,
                        sample_index,
                        bounces,
                        lens_radius,
                        vergence,
                    },
                    block_size,
                )
            };
        }
        run!(Reference)?;
        if bound.has_fog { run!(FogReference) } else { Ok(()) }
    }
}

/// A reference render under way. Its unit of work is one sample of one row.
pub struct Accumulation {
    film: Film,
    rows_done: u64,
    paths_per_piece: f64,
}

impl Accumulation {
    pub fn new(graph: &mut Graph, scene: &Scene, frame: &Frame, size: UVec2, bounces: u32) -> Result<Self> {
        let bound = scene.bind(graph.commands)?;
        let (mean, lens) = (graph.zeroed(FLOATS, size)?, FocusedLens::new(graph, &bound, frame.camera.lens)?);
        let film = Film { mean, lens, bounces: bounces.min(MOST_BOUNCES) };
        Ok(Self { film, rows_done: 0, paths_per_piece: LEAST_PATHS })
    }

    /// How many a pixel has, on average.
    pub fn samples(&self) -> f64 {
        self.rows_done as f64 / f64::from(self.film.mean.size().y)
    }

    /// Records the next piece of the way to so many samples.
    pub fn advance(&mut self, graph: &mut Graph, scene: &Scene, samples: u32) -> Result<()> {
        let (bound, size) = (scene.bind(graph.commands)?, self.film.mean.size());
        let (rows_in_piece, height) = ((self.paths_per_piece / f64::from(size.x)).ceil() as u64, u64::from(size.y));
        let end = (self.rows_done + rows_in_piece).min(height * u64::from(samples));
        for _ in 0..MOST_DISPATCHES {
            let (sample_index, first_row) = ((self.rows_done / height) as u32, self.rows_done % height);
            let rows = (height - first_row).min(end.saturating_sub(self.rows_done));
            if rows == 0 {
                break;
            }
            let block = [UVec2::new(0, first_row as u32), UVec2::new(size.x, rows as u32)];
            self.film.expose(graph, &bound, block, sample_index)?;
            self.rows_done += rows;
        }
        Ok(())
    }

    /// Sizes the next piece by how long the last one took.
    pub fn took(&mut self, time: Duration) {
        let growth = PIECE_TIME.div_duration_f64(time).min(2.0);
        let most_paths = MOST_BOUNCES_PER_PIECE / f64::from(self.film.bounces + 1);
        self.paths_per_piece = (self.paths_per_piece * growth).clamp(LEAST_PATHS, most_paths);
    }

    /// The picture so far.
    pub fn develop(&self, graph: &mut Graph, scene: &Scene, frame: &Frame) -> Result<Output> {
        let (radiance, adaptation) = (self.film.mean.clone(), exposure::unadapted(graph)?);
        exposure::adapt(graph, &adaptation, &radiance, 0.0)?;
        let display = tone_map::tone_map(graph, &radiance, &adaptation, &frame.camera, radiance.size())?;
        overlay::draw(graph, &display, scene.textures, &frame.overlay)?;
        Ok(Output { radiance, display })
    }
}
