//! The camera, as shaders take it.

use glam::{UVec2, Vec2, Vec3};
use sconce_scene::Camera;

use super::packing;
use crate::shaders::View;

/// Tangents of half the field of view: from about a hundredth of a degree across to 179.9 degrees.
const NARROWEST: f32 = 1e-4;
const WIDEST: f32 = 1e3;
/// In metres. An eye is often put at exactly the height of a water surface, where rounding would put each of its rays
/// on one side or the other.
const LIFT: Vec3 = Vec3::new(0.0, 1e-4, 0.0);

pub fn of(camera: &Camera, size: UVec2) -> View {
    let half_extent = camera.fov.half_extent(size.x as f32 / size.y as f32);
    View {
        world_from_view: packing::rotation(camera.rotation),
        eye: if camera.position.is_finite() { camera.position + LIFT } else { Default::default() },
        half_extent: Vec2::from_array(half_extent.to_array().map(|side| packing::within(side, NARROWEST, WIDEST))),
    }
}
