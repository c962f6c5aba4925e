//! What egui draws, as a frame's overlay.

use std::collections::HashMap;

use egui::{
    ClippedPrimitive, ColorImage, Context, FullOutput, ImageData,
    epaint::{ImageDelta, Primitive},
};
use glam::{UVec2, Vec2};
use sconce_scene::{OverlayMesh, OverlayVertex, Stage, Texels, Texture, TextureId, Wrap};

/// Turns what [egui] draws into a [`Frame::overlay`](sconce_scene::Frame::overlay). It needs the feature `egui`.
#[derive(Default)]
pub struct EguiOverlay {
    /// The texels are kept, since egui sends patches and a stage takes whole textures.
    images: HashMap<egui::TextureId, (ColorImage, TextureId)>,
}

impl EguiOverlay {
    /// Takes the shapes and the changes of texture out of `output`. It must always be given the same stage.
    pub fn meshes(&mut self, context: &Context, output: &mut FullOutput, stage: &mut dyn Stage) -> Vec<OverlayMesh> {
        puffin::profile_function!();
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.into_iter().for_each(|delta| self.patch(id, &delta, stage));
        }
        for (_, texture) in output.textures_delta.free.drain().filter_map(|id| self.images.remove(&id)) {
            stage.remove_texture(texture);
        }
        let scale = output.pixels_per_point;
        let pixel = |at: egui::Pos2| Vec2::new(at.x, at.y) * scale;
        let convert = |ClippedPrimitive { clip_rect, primitive }| {
            let Primitive::Mesh(mesh) = primitive else { return None };
            let vertices = mesh.vertices.iter().map(|vertex| OverlayVertex {
                position: pixel(vertex.pos),
                uv: Vec2::new(vertex.uv.x, vertex.uv.y),
                color: vertex.color.to_array(),
            });
            let texture = self.images.get(&mesh.texture_id).map(|&(_, texture)| texture);
            let mut overlay = OverlayMesh::new(vertices.collect(), mesh.triangles().collect(), texture);
            overlay.clip = [clip_rect.min, clip_rect.max].map(|corner| pixel(corner).round().as_uvec2());
            Some(overlay)
        };
        context.tessellate(std::mem::take(&mut output.shapes), scale).into_iter().filter_map(convert).collect()
    }

    fn patch(&mut self, id: egui::TextureId, delta: &ImageDelta, stage: &mut dyn Stage) {
        let ImageData::Color(patch) = &delta.image;
        let old = self.images.remove(&id);
        let (old_id, mut image) = (old.as_ref().map(|&(_, texture)| texture), ColorImage::clone(patch));
        if let (Some([left, top]), Some((whole, _))) = (delta.pos, old) {
            image = whole;
            for (row, texels) in patch.pixels.chunks(patch.width().max(1)).enumerate() {
                let start = (top + row) * image.width() + left;
                image.pixels[start..start + texels.len()].copy_from_slice(texels);
            }
        }
        old_id.into_iter().for_each(|old| stage.remove_texture(old));
        let texels = Texels::Linear8(image.pixels.iter().flat_map(|color| color.to_array()).collect());
        if let Ok(texture) = Texture::new("egui", UVec2::from(image.size.map(|side| side as u32)), texels) {
            self.images.insert(id, (image, stage.add_texture(texture.with_wrap(Wrap::Clamp, Wrap::Clamp))));
        }
    }
}
