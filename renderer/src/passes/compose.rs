//! Puts denoised light, albedo and emission back together, and then the two layers.

use super::HALVES;
use super::camera::Surfaces;
use crate::gpu::{Graph, Image};
use crate::{Result, shaders};

/// A layer's light as it reaches the eye, and how that has moved since the last frame.
pub struct Composed {
    pub radiance: Image,
    pub motion: Image,
}

pub fn compose(graph: &mut Graph, surfaces: &Surfaces, light: &Image) -> Result<Composed> {
    let (Surfaces { albedos, emission, motion, .. }, radiance) = (surfaces, graph.image(HALVES, light.size())?);
    graph.run(shaders::Compose { light, albedos, emission, radiance: &radiance }, radiance.size())?;
    Ok(Composed { radiance, motion: motion.clone() })
}

/// Adds the forked layer to the main one, in place.
pub fn merge(graph: &mut Graph, main: &Composed, forked: &Composed) -> Result<()> {
    let (Composed { radiance, motion }, forked_radiance, forked_motion) = (main, &forked.radiance, &forked.motion);
    graph.run(shaders::Merge { radiance, motion, forked_radiance, forked_motion }, radiance.size())
}
