//! A stage that needs no GPU.

use std::collections::BTreeMap;

use crate::{Change, Frame, Id, Material, MaterialId, Mesh, MeshId, Stage, Texture, TextureId};

/// A [`Stage`] that draws nothing and remembers what it was given: for tests, and for drawing later.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Recorder {
    /// The meshes on the stage.
    pub meshes: BTreeMap<MeshId, Mesh>,
    /// The textures on the stage.
    pub textures: BTreeMap<TextureId, Texture>,
    /// The materials on the stage.
    pub materials: BTreeMap<MaterialId, Material>,
    /// The last frame drawn.
    pub frame: Option<Frame>,
    ids: Id,
}

impl Recorder {
    /// Puts all that it holds on another stage, under the same ids. That stage must mint no ids of its own.
    pub fn copy_to(&self, stage: &mut dyn Stage) {
        self.textures.iter().for_each(|(&id, texture)| stage.update_texture(id, texture.clone()));
        self.materials.iter().for_each(|(&id, material)| stage.update_material(id, material.clone()));
        self.meshes.iter().for_each(|(&id, mesh)| stage.update_mesh(id, mesh.clone()));
    }
}

impl Stage for Recorder {
    fn mint(&mut self) -> Id {
        self.ids.advance()
    }

    fn apply(&mut self, change: Change) {
        match change {
            Change::Mesh(id, mesh) => set(&mut self.meshes, id, mesh.map(|mesh| *mesh)),
            Change::Texture(id, texture) => set(&mut self.textures, id, texture),
            Change::Material(id, material) => set(&mut self.materials, id, material.map(|material| *material)),
        }
    }

    fn draw(&mut self, frame: &Frame) {
        self.frame = Some(frame.clone());
    }
}

fn set<K: Ord, V>(map: &mut BTreeMap<K, V>, key: K, value: Option<V>) {
    match value {
        Some(value) => map.insert(key, value),
        None => map.remove(&key),
    };
}
