//! The split view: real time beside reference mode, which gains a sample each frame.

use glam::UVec2;

use super::lens::FocusedLens;
use super::reference::Film;
use super::{FLOATS, HALVES};
use crate::gpu::{Graph, HistoryKey, Image};
use crate::world::BoundScene;
use crate::{Result, shaders};

const MEAN: HistoryKey = ("split view's reference", 0);
const BOUNCES: u32 = 16;

#[derive(Default)]
pub struct Split {
    samples: u32,
}

impl Split {
    /// `restart` forgets the samples so far, as does losing the history.
    pub fn draw(&mut self, graph: &mut Graph, scene: &BoundScene, real_time: &Image, restart: bool) -> Result<Image> {
        let (size, mut mean) = (real_time.size(), graph.previous_of_any_size(MEAN, FLOATS)?);
        if restart || mean.size() != size {
            (mean, self.samples) = (graph.zeroed(FLOATS, size)?, 0);
        }
        let first_pixel = UVec2::new(size.x / 2, 0);
        let film = Film { mean: mean.clone(), lens: FocusedLens::pinhole(graph)?, bounces: BOUNCES };
        film.expose(graph, scene, [first_pixel, size - first_pixel], self.samples)?;
        self.samples = self.samples.saturating_add(1);
        graph.keep(MEAN, &mean);

        let radiance = graph.image(HALVES, size)?;
        graph.run(shaders::Split { real_time, reference: &mean, radiance: &radiance }, size)?;
        Ok(radiance)
    }
}
