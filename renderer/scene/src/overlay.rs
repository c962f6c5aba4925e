//! Flat triangles over the picture: text, HUDs and menus.

use glam::{UVec2, Vec2};

use crate::TextureId;

/// Triangles that share a texture and a clipping rectangle.
///
/// As in egui, colours are sRGB with premultiplied alpha, and are multiplied and blended without being decoded.
/// So the texture should be [`Texels::Linear8`](crate::Texels::Linear8), holding such values.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OverlayMesh {
    /// The corners.
    pub vertices: Vec<OverlayVertex>,
    /// Indices into `vertices`. A triangle that names a missing vertex is not drawn.
    pub triangles: Vec<[u32; 3]>,
    /// Multiplies the vertex colours.
    pub texture: Option<TextureId>,
    /// The first pixel that may be drawn, and the one just past the last.
    pub clip: [UVec2; 2],
}

/// A corner of an overlay triangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OverlayVertex {
    /// In pixels from the picture's top left corner.
    pub position: Vec2,
    /// Texture coordinates.
    pub uv: Vec2,
    /// sRGB with premultiplied alpha.
    pub color: [u8; 4],
}

impl OverlayMesh {
    /// Triangles with no clipping.
    pub fn new(vertices: Vec<OverlayVertex>, triangles: Vec<[u32; 3]>, texture: Option<TextureId>) -> Self {
        Self { vertices, triangles, texture, clip: [UVec2::ZERO, UVec2::MAX] }
    }
}
