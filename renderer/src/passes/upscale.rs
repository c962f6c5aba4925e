//! Temporal anti-aliasing and upscaling.

use glam::{UVec2, Vec2};

use super::HALVES;
use super::compose::Composed;
use crate::gpu::{Graph, HistoryKey, Image};
use crate::{Result, shaders};

const PICTURE: HistoryKey = ("upscaled", 0);
const NOTES: HistoryKey = ("upscaler's notes", 0);
/// Past this many pixels to a sample each way, a pixel waits too long for one. The rest is a plain stretch.
const MOST_ZOOM: u32 = 3;

/// Where in their pixels a frame's camera rays go: Roberts's R2 sequence, which is even over any run of frames.
pub fn jitter(frame: u32) -> Vec2 {
    let turns = [0xc13f_a9a9_u32, 0x91e1_0da6].map(|step| step.wrapping_mul(frame) as i32);
    Vec2::from_array(turns.map(|turn| turn as f32 / 2f32.powi(32)))
}

/// The picture at `output` size, or as near to it as is worth the work.
pub fn upscale(graph: &mut Graph, picture: &Composed, frame: u32, output: UVec2) -> Result<Image> {
    let Composed { radiance, motion } = picture;
    let size = output.min(radiance.size() * MOST_ZOOM);
    let previous = &graph.previous_of_any_size(PICTURE, HALVES)?;
    let previous_notes = &graph.previous_of_any_size(NOTES, HALVES)?;
    let (upscaled, notes, jitter) = (graph.image(HALVES, size)?, &graph.image(HALVES, size)?, jitter(frame));
    graph.run(
        shaders::Upscale { radiance, motion, previous, previous_notes, upscaled: &upscaled, notes, jitter },
        size,
    )?;
    graph.keep(PICTURE, &upscaled);
    graph.keep(NOTES, notes);
    Ok(upscaled)
}
