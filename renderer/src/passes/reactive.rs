//! Tells anti-aliasing where effects show, so that they leave no trails.

use super::camera::Surfaces;
use crate::gpu::{Graph, Image};
use crate::{Result, shaders};

/// Marks `radiance` in place. A frame with no effects is left as it is.
pub fn mark(graph: &mut Graph, radiance: &Image, main: &Surfaces, forked: Option<&Surfaces>) -> Result<()> {
    let (Some(veils), Some(forked_veils)) = (&main.veils, &forked.unwrap_or(main).veils) else { return Ok(()) };
    graph.run(shaders::Reactive { radiance, veils, forked_veils }, radiance.size())
}
