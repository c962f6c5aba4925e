//! Bloom: the picture blurred at every width from two pixels to its whole height, as a lens scatters light.

use glam::UVec2;

use super::HALVES;
use super::exposure::Gain;
use crate::gpu::{Graph, Image};
use crate::{Result, shaders};

/// The pyramid ends at a level with no more rows than this.
const LEAST_ROWS: u32 = 4;
/// The level with this many rows gives the most to the glow, and those this many octaves away give about a third as
/// much. Going by rows and not by level keeps the glow's width when the picture's size changes.
const STRONGEST_ROWS: f32 = 64.0;
const SPREAD_OCTAVES: f32 = 3.0;

/// The glow of `radiance`, exposed, at half its size.
pub fn glow(graph: &mut Graph, radiance: &Image, adaptation: &Image, gain: Gain) -> Result<Image> {
    let mut levels = Vec::new();
    let mut glow = halve(graph, radiance, adaptation, gain)?;
    while glow.size().y > LEAST_ROWS {
        let coarser = halve(graph, &glow, adaptation, Gain::UNITY)?;
        levels.push(std::mem::replace(&mut glow, coarser));
    }

    let mut total = weight(glow.size());
    while let Some(level) = levels.pop() {
        let (wider, size) = (std::mem::replace(&mut glow, graph.image_like(&level)?), level.size());
        total += weight(size);
        let level_share = weight(size) / total;
        graph.run(shaders::BloomUp { wider: &wider, level: &level, glow: &glow, level_share }, size)?;
    }
    Ok(glow)
}

fn halve(graph: &mut Graph, finer: &Image, adaptation: &Image, gain: Gain) -> Result<Image> {
    let coarser = graph.image(HALVES, finer.size().map(|side| side.div_ceil(2)))?;
    let Gain { gain, is_automatic } = gain;
    graph.run(shaders::BloomDown { finer, adaptation, coarser: &coarser, gain, is_automatic }, coarser.size())?;
    Ok(coarser)
}

fn weight(level: UVec2) -> f32 {
    (-((level.y as f32 / STRONGEST_ROWS).log2() / SPREAD_OCTAVES).powi(2)).exp()
}
