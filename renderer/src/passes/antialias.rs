//! Temporal anti-aliasing.

use crate::gpu::{Graph, HistoryKey, Image};
use crate::{Result, shaders};

const HISTORY: HistoryKey = ("antialias", 0);

pub fn smooth(graph: &mut Graph, radiance: &Image, motion: &Image) -> Result<Image> {
    let (previous, smoothed) =
        (&graph.previous(HISTORY, radiance.format(), radiance.size())?, graph.image_like(radiance)?);
    graph.run(shaders::Antialias { radiance, motion, previous, smoothed: &smoothed }, smoothed.size())?;
    graph.keep(HISTORY, &smoothed);
    Ok(smoothed)
}
