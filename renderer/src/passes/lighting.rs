//! Lighting: one path from each pixel's surface.

use super::camera::Surfaces;
use crate::gpu::{Graph, Image};
use crate::world::BoundScene;
use crate::{Result, shaders};

#[derive(Clone, Copy)]
pub struct PathLength {
    pub bounces: u32,
    /// Russian roulette spares this many.
    pub sure_bounces: u32,
}

/// Noisy diffuse and specular light, with albedo divided out.
pub fn trace(
    graph: &mut Graph,
    scene: &BoundScene,
    surfaces: &Surfaces,
    adaptation: &Image,
    frame: u32,
    length: PathLength,
) -> Result<Image> {
    let (Surfaces { hits, rays, .. }, PathLength { bounces, sure_bounces }) = (surfaces, length);
    let (scene, tlas, light) = (&scene.constants, scene.tlas, graph.image_like(hits)?);
    graph.run(
        shaders::Lighting { scene, tlas, hits, rays, adaptation, light: &light, frame, bounces, sure_bounces },
        light.size(),
    )?;
    Ok(light)
}
