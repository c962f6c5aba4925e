//! Automatic exposure: the luminance that the eye is adapted to, kept on the GPU in an image of one texel.

use glam::UVec2;
use sconce_scene::Exposure;

use crate::gpu::{Format, Graph, HistoryKey, Image};
use crate::{Result, shaders};

const HISTORY: HistoryKey = ("adaptation", 0);
const FORMAT: Format = Format::R32_SFLOAT;
/// Any picture is white long before its exposure is this many stops.
const MOST_STOPS: f32 = 40.0;

/// An [`Exposure`] as lib/exposure.glsl takes it.
#[derive(Clone, Copy)]
pub struct Gain {
    pub gain: f32,
    pub is_automatic: u32,
}

impl Gain {
    pub const UNITY: Self = Self { gain: 1.0, is_automatic: 0 };

    pub fn of(exposure: Exposure) -> Self {
        let (gain, is_automatic) = match exposure {
            Exposure::Fixed(gain) => (gain, 0),
            Exposure::Auto(stops) => (stops.exp2(), 1),
            _ => (1.0, 1),
        };
        Self { gain: if gain.is_nan() { 1.0 } else { gain.clamp(0.0, MOST_STOPS.exp2()) }, is_automatic }
    }
}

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
