//! Turns shapes into the triangles and textures that a stage takes.

use epaint::emath::TSTransform;
use epaint::text::Fonts;
use epaint::{Color32, Mesh, Rect, Shape, TessellationOptions, Tessellator, pos2};
use glam::{UVec2, Vec2};
use sconce_scene::{OverlayMesh, OverlayVertex, Stage, Texels, Texture, TextureId, Wrap};

/// Triangles in pixels, which share a texture.
#[derive(Default)]
pub(super) struct Sheet(Mesh);

/// A texture on the stage, once there has been one to show.
#[derive(Default)]
pub(super) struct Image(Option<(TextureId, Texture)>);

impl Sheet {
    pub fn of_picture(pixels: Rect) -> Self {
        let mut mesh = Mesh::default();
        mesh.add_rect_with_uv(pixels, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        Self(mesh)
    }

    /// Lays shapes on top.
    pub fn add(&mut self, shapes: Vec<Shape>, pixels_per_point: f32, fonts: &Fonts) {
        let mut mesh = Mesh::default();
        Tessellator::new(pixels_per_point, TessellationOptions::default(), fonts.font_image_size(), Vec::new())
            .tessellate_shape(Shape::Vec(shapes), &mut mesh);
        mesh.transform(TSTransform::from_scaling(pixels_per_point));
        self.0.append(mesh);
    }

    /// Unless it is empty.
    pub fn into_mesh(self, image: &Image) -> Option<OverlayMesh> {
        let vertices = self.0.vertices.iter().map(|vertex| OverlayVertex {
            position: Vec2::new(vertex.pos.x, vertex.pos.y),
            uv: Vec2::new(vertex.uv.x, vertex.uv.y),
            color: vertex.color.to_array(),
        });
        let texture = image.0.as_ref().map(|&(id, _)| id);
        (!self.0.is_empty()).then(|| OverlayMesh::new(vertices.collect(), self.0.triangles().collect(), texture))
    }
}

impl Image {
    pub fn show(&mut self, texture: Texture, stage: &mut dyn Stage) {
        match &mut self.0 {
            Some((_, shown)) if *shown == texture => {}
            Some((id, shown)) => {
                stage.update_texture(*id, texture.clone());
                *shown = texture;
            }
            None => self.0 = Some((stage.add_texture(texture.clone()), texture)),
        }
    }
}

/// Every glyph that has been used so far.
pub(super) fn glyphs(fonts: &Fonts) -> Option<Texture> {
    let image = fonts.texture_atlas().image();
    let texels = Texels::Linear8(image.pixels.iter().flat_map(|color| color.to_array()).collect());
    let texture = Texture::new("overlay glyphs", UVec2::from(image.size.map(|side| side as u32)), texels).ok()?;
    Some(texture.with_wrap(Wrap::Clamp, Wrap::Clamp))
}
