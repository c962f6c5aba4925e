//! A camera's lens, as lib/lens.glsl takes it.

use glam::{UVec2, Vec2};
use sconce_scene::{Focus, Lens};

use super::{FLOATS, FirstHits};
use crate::Result;
use crate::gpu::{Graph, Image};
use crate::world::BoundScene;

/// In metres.
const NEAREST_FOCUS: f32 = 1e-3;
const WIDEST_APERTURE: f32 = 1e3;
const OF_SUBJECT: f32 = -1.0;

pub struct FocusedLens {
    pub lens_radius: f32,
    pub vergence: f32,
    pub subject: Image,
}

impl FocusedLens {
    pub fn pinhole(graph: &mut Graph) -> Result<Self> {
        Ok(Self { lens_radius: 0.0, vergence: 0.0, subject: graph.zeroed(FLOATS, UVec2::ONE)? })
    }

    pub fn new(graph: &mut Graph, scene: &BoundScene, lens: Lens) -> Result<Self> {
        let lens_radius = if lens.aperture > 0.0 { lens.aperture.min(WIDEST_APERTURE) / 2.0 } else { 0.0 };
        Ok(match lens.focus {
            Focus::Point(uv) if lens_radius > 0.0 => {
                let subject = FirstHits::at(graph, scene, uv.clamp(Vec2::ZERO, Vec2::ONE))?.shapes;
                Self { lens_radius, vergence: OF_SUBJECT, subject }
            }
            Focus::Distance(metres) => {
                Self { lens_radius, vergence: metres.max(NEAREST_FOCUS).recip(), ..Self::pinhole(graph)? }
            }
            _ => Self::pinhole(graph)?,
        })
    }
}
