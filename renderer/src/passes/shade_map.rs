//! The shade map: which sources of light are hidden from where. Start with shaders/lib/shade_map.glsl.

use glam::UVec2;

use super::HALVES;
use crate::Result;
use crate::gpu::{Format, Graph, HistoryKey, Image};
use crate::shaders::{self, CACHE_WIDTH};

const MAP: HistoryKey = ("shade map", 0);
const TALLIES: HistoryKey = ("shade tallies", 0);
/// Its regions are a fixed share of the view, so a larger picture needs no more entries, and no more rays to fill them.
const SIZE: UVec2 = UVec2::new(CACHE_WIDTH, 64);
const TALLIED_PIXELS: u32 = 16_384;

pub struct ShadeMap {
    pub map: Image,
    pub tallies: Image,
}

impl ShadeMap {
    /// With all that the last frame's shadow rays found.
    pub fn update(graph: &mut Graph) -> Result<Self> {
        let map = graph.previous(MAP, HALVES, SIZE)?;
        let tallies = graph.previous(TALLIES, Format::R32_UINT, SIZE * UVec2::new(4, 1))?;
        graph.run(shaders::ShadeMap { tallies: &tallies, shade_map: &map }, SIZE)?;
        graph.keep(MAP, &map);
        graph.keep(TALLIES, &tallies);
        Ok(Self { map, tallies })
    }

    /// One pixel in this many is to tally its first ray.
    pub fn tally_period(size: UVec2) -> u32 {
        size.element_product().div_ceil(TALLIED_PIXELS)
    }
}
