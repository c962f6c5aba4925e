//! From radiance to what the screen shows.

use glam::UVec2;
use sconce_scene::Camera;

use super::bloom;
use super::exposure::Gain;
use crate::gpu::{Format, Graph, Image};
use crate::{Result, shaders};

pub fn tone_map(
    graph: &mut Graph,
    radiance: &Image,
    adaptation: &Image,
    camera: &Camera,
    size: UVec2,
) -> Result<Image> {
    let (gain, bloom) = (Gain::of(camera.exposure), camera.bloom.clamp(0.0, 1.0));
    let glow = &if bloom > 0.0 { bloom::glow(graph, radiance, adaptation, gain)? } else { radiance.clone() };
    let (display, Gain { gain, is_automatic }) = (graph.image(Format::R8G8B8A8_UNORM, size)?, gain);
    graph.run(shaders::ToneMap { radiance, adaptation, glow, display: &display, gain, is_automatic, bloom }, size)?;
    Ok(display)
}
