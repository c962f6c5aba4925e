//! Puts denoised light, albedo and emission back together.

use glam::UVec2;

use super::HALVES;
use super::camera::Surfaces;
use crate::gpu::{Graph, Image};
use crate::{Result, shaders};

/// A layer's radiance, with that of the `forked` layer added where its rays forked.
pub fn compose(graph: &mut Graph, surfaces: &Surfaces, light: &Image, forked: Option<&Image>) -> Result<Image> {
    let forked_layer = &forked.cloned().map_or_else(|| graph.zeroed(HALVES, UVec2::ONE), Ok)?;
    let (Surfaces { albedos, emission, .. }, radiance) = (surfaces, graph.image(HALVES, light.size())?);
    graph.run(shaders::Compose { light, albedos, emission, forked_layer, radiance: &radiance }, radiance.size())?;
    Ok(radiance)
}
