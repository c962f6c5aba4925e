//! The whole of what a game asks of a renderer.

use crate::{Frame, Id, Material, MaterialId, Mesh, MeshId, Texture, TextureId};

/// One edit to what a [`Stage`] holds: the new value for an id, or `None` to remove it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Change {
    /// Sets or removes a mesh.
    Mesh(MeshId, Option<Box<Mesh>>),
    /// Sets or removes a texture.
    Texture(TextureId, Option<Texture>),
    /// Sets or removes a material.
    Material(MaterialId, Option<Box<Material>>),
}

/// Something that holds meshes, textures and materials, and draws frames made of them.
///
/// Nothing here fails or answers, so a stage can be a queue to another thread. Things may be added in any order,
/// and ids may dangle: a missing texture is ignored, a missing material is plain grey, and a missing mesh is not drawn.
pub trait Stage {
    /// An id that this stage has not given out before.
    fn mint(&mut self) -> Id;

    /// Makes a change, which shows from the next frame on.
    fn apply(&mut self, change: Change);

    /// Draws a frame. A stage that falls behind may skip to the newest.
    fn draw(&mut self, frame: &Frame);

    /// Adds a mesh. One that fails [`Mesh::check`] is not drawn.
    fn add_mesh(&mut self, mesh: Mesh) -> MeshId {
        let id = MeshId(self.mint());
        self.update_mesh(id, mesh);
        id
    }

    /// Replaces a mesh.
    fn update_mesh(&mut self, id: MeshId, mesh: Mesh) {
        self.apply(Change::Mesh(id, Some(Box::new(mesh))));
    }

    /// Removes a mesh.
    fn remove_mesh(&mut self, id: MeshId) {
        self.apply(Change::Mesh(id, None));
    }

    /// Adds a texture.
    fn add_texture(&mut self, texture: Texture) -> TextureId {
        let id = TextureId(self.mint());
        self.update_texture(id, texture);
        id
    }

    /// Replaces a texture, which may change its size and format.
    fn update_texture(&mut self, id: TextureId, texture: Texture) {
        self.apply(Change::Texture(id, Some(texture)));
    }

    /// Removes a texture.
    fn remove_texture(&mut self, id: TextureId) {
        self.apply(Change::Texture(id, None));
    }

    /// Adds a material.
    fn add_material(&mut self, material: Material) -> MaterialId {
        let id = MaterialId(self.mint());
        self.update_material(id, material);
        id
    }

    /// Replaces a material.
    fn update_material(&mut self, id: MaterialId, material: Material) {
        self.apply(Change::Material(id, Some(Box::new(material))));
    }

    /// Removes a material.
    fn remove_material(&mut self, id: MaterialId) {
        self.apply(Change::Material(id, None));
    }
}
