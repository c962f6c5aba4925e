//! Automatic exposure: the luminance that the eye is adapted to, kept on the GPU in an image of one texel.

use glam::UVec2;

use crate::gpu::{Format, Graph, HistoryKey, Image};
use crate::{Result, shaders};

const HISTORY: HistoryKey = ("adaptation", 0);
const FORMAT: Format = Format::R32_SFLOAT;

/// The adaptation that the last frame left.
pub fn adaptation(graph: &mut Graph) -> Result<Image> {
    graph.previous(HISTORY, FORMAT, UVec2::ONE)
}

/// An eye that has seen nothing yet, and so adapts at once.
pub fn unadapted(graph: &mut Graph) -> Result<Image> {
    graph.zeroed(FORMAT, UVec2::ONE)
}

/// Moves the adaptation towards the brightness of `radiance`.
pub fn adapt(graph: &mut Graph, adaptation: &Image, radiance: &Image, elapsed_seconds: f32) -> Result<()> {
    graph.keep(HISTORY, adaptation);
    graph.run(shaders::Exposure { radiance, adaptation, elapsed_seconds: elapsed_seconds.max(0.0) }, UVec2::ONE)
}
