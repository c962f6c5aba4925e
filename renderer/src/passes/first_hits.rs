//! What each pixel meets first: depth, normals, albedo and motion, for whoever asks.

use glam::{UVec2, Vec2};

use super::FLOATS;
use crate::gpu::{Graph, Image};
use crate::world::BoundScene;
use crate::{Result, shaders};

/// See first_hits.rgen for what each image holds.
#[derive(Clone)]
pub struct FirstHits {
    pub shapes: Image,
    pub albedos: Image,
    pub motion: Image,
}

impl FirstHits {
    pub fn of_view(graph: &mut Graph, scene: &BoundScene, size: UVec2) -> Result<Self> {
        Self::trace(graph, scene, size, Vec2::ZERO, Vec2::ONE)
    }

    /// Of one point of the view, in images of one texel.
    pub fn at(graph: &mut Graph, scene: &BoundScene, uv: Vec2) -> Result<Self> {
        Self::trace(graph, scene, UVec2::ONE, uv, Vec2::ZERO)
    }

    fn trace(graph: &mut Graph, scene: &BoundScene, size: UVec2, first_uv: Vec2, uv_span: Vec2) -> Result<Self> {
        let mut image = || graph.image(FLOATS, size);
        let hits = Self { shapes: image()?, albedos: image()?, motion: image()? };
        let (Self { shapes, albedos, motion }, scene, tlas) = (&hits, &scene.constants, scene.tlas);
        graph.run(shaders::FirstHits { scene, tlas, shapes, albedos, motion, first_uv, uv_span }, size)?;
        Ok(hits)
    }
}
