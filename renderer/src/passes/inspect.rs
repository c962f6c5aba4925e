//! The debug views.

use glam::UVec2;

use super::camera::Surfaces;
use super::denoise::Denoised;
use super::{FLOATS, HALVES, Output, reference};
use crate::gpu::{Format, Graph, HistoryKey, Image};
use crate::world::BoundScene;
use crate::{Result, View, shaders};

const REFERENCE: HistoryKey = ("split view's reference", 0);
const REFERENCE_BOUNCES: u32 = 16;

/// One of the things that the main layer is made from, if `view` asks for one.
pub fn inspect(
    graph: &mut Graph,
    view: View,
    surfaces: &Surfaces,
    denoised: &Denoised,
    size: UVec2,
) -> Result<Option<Output>> {
    let view = match view {
        View::Albedo => shaders::VIEW_ALBEDO,
        View::Normals => shaders::VIEW_NORMALS,
        View::Motion => shaders::VIEW_MOTION,
        View::Direct => shaders::VIEW_DIRECT,
        View::Indirect => shaders::VIEW_INDIRECT,
        View::Variance => shaders::VIEW_VARIANCE,
        View::History => shaders::VIEW_HISTORY,
        View::Picture | View::Split => return Ok(None),
    };
    let (Surfaces { guides, albedos, motion, .. }, Denoised { light, mean, ages }) = (surfaces, denoised);
    let (values, display) = (&graph.image(HALVES, size)?, &graph.image(Format::R8G8B8A8_UNORM, size)?);
    graph.run(shaders::Inspect { guides, albedos, motion, light, mean, ages, values, display, view }, size)?;
    Ok(Some(Output { radiance: values.clone(), display: display.clone() }))
}

/// Real time beside reference mode, which gains a sample each frame.
#[derive(Default)]
pub struct Split {
    size: UVec2,
    samples: u32,
}

impl Split {
    /// `restart` forgets the samples so far.
    pub fn draw(&mut self, graph: &mut Graph, scene: &BoundScene, real_time: &Image, restart: bool) -> Result<Image> {
        let size = real_time.size();
        let sample_index = if restart || size != self.size { 0 } else { self.samples };
        *self = Self { size, samples: sample_index.saturating_add(1) };

        let (mean, first_pixel) = (&graph.previous(REFERENCE, FLOATS, size)?, UVec2::new(size.x / 2, 0));
        reference::add_sample(graph, scene, mean, [first_pixel, size - first_pixel], sample_index, REFERENCE_BOUNCES)?;
        graph.keep(REFERENCE, mean);

        let radiance = graph.image(HALVES, size)?;
        graph.run(shaders::Split { real_time, reference: mean, radiance: &radiance }, size)?;
        Ok(radiance)
    }
}
