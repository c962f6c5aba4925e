//! From radiance to what the screen shows.

use glam::UVec2;
use sconce_scene::Exposure;

use crate::gpu::{Format, Graph, Image};
use crate::{Result, shaders};

pub fn tone_map(
    graph: &mut Graph,
    radiance: &Image,
    adaptation: &Image,
    exposure: Exposure,
    size: UVec2,
) -> Result<Image> {
    let (gain, is_automatic) = match exposure {
        Exposure::Fixed(gain) => (gain, 0),
        Exposure::Auto(stops) => (stops.exp2(), 1),
        _ => (1.0, 1),
    };
    let display = graph.image(Format::R8G8B8A8_UNORM, size)?;
    graph.run(shaders::ToneMap { radiance, adaptation, display: &display, gain, is_automatic }, size)?;
    Ok(display)
}
