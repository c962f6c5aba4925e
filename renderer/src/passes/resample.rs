//! Radiance in the form that is read back.

use glam::UVec2;

use super::FLOATS;
use crate::gpu::{Graph, Image};
use crate::{Result, shaders};

/// `radiance` as floats, stretched to `size`.
pub fn resample(graph: &mut Graph, radiance: &Image, size: UVec2) -> Result<Image> {
    let resampled = graph.image(FLOATS, size)?;
    graph.run(shaders::Resample { radiance, resampled: &resampled }, size)?;
    Ok(resampled)
}
