//! A level's content on a stage. When it is loaded again, the textures and models that are the same stay there.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use sconce_formats::ModelFile;
use sconce_scene::{Material, MaterialId, Mesh, MeshId, Stage, StagedModel, Texture, TextureId};

use crate::models::ModelName;

/// Everything that must be taken off the stage again.
#[derive(Default)]
pub(crate) struct Staged {
    textures: Vec<(Texture, TextureId)>,
    materials: Vec<MaterialId>,
    meshes: Vec<MeshId>,
    models: BTreeMap<ModelName, (Arc<ModelFile>, StagedModel)>,
}

impl Staged {
    /// Puts these in the place of all that it holds.
    pub fn replace(
        &mut self,
        textures: Vec<Texture>,
        materials: Vec<Material<usize>>,
        models: BTreeMap<ModelName, Arc<ModelFile>>,
        stage: &mut dyn Stage,
    ) {
        let mut old = std::mem::take(self);
        let mut kept = HashMap::<_, Vec<_>>::new();
        old.textures.drain(..).for_each(|entry| kept.entry(entry.0.name().to_owned()).or_default().push(entry));
        for texture in textures {
            let same = kept.get_mut(texture.name()).and_then(|named| named.pop_if(|(old, _)| *old == texture));
            self.textures.push(same.unwrap_or_else(|| (texture.clone(), stage.add_texture(texture))));
        }
        old.textures.extend(kept.into_values().flatten());

        for material in materials {
            self.materials.push(stage.add_material(material.map_textures(|index| self.texture(index))));
        }
        for (name, file) in models {
            let is_same = old.models.get(&name).is_some_and(|(old, _)| Arc::ptr_eq(old, &file));
            let same = if is_same { old.models.remove(&name) } else { None };
            self.models.insert(name, same.unwrap_or_else(|| (file.clone(), file.model.clone().add_to(stage))));
        }
        old.remove_from(stage);
    }

    /// `None` if it has nothing to draw.
    pub fn add_mesh(&mut self, mesh: Mesh<usize>, stage: &mut dyn Stage) -> Option<MeshId> {
        let id = (mesh.triangle_count() > 0).then(|| stage.add_mesh(mesh.map_materials(|index| self.materials[index])));
        self.meshes.extend(id);
        id
    }

    pub fn texture(&self, index: usize) -> TextureId {
        self.textures[index].1
    }

    pub fn model(&self, name: &ModelName) -> Option<&(Arc<ModelFile>, StagedModel)> {
        self.models.get(name)
    }

    pub fn remove_from(self, stage: &mut dyn Stage) {
        self.models.into_values().for_each(|(_, model)| model.remove_from(stage));
        self.meshes.into_iter().for_each(|id| stage.remove_mesh(id));
        self.materials.into_iter().for_each(|id| stage.remove_material(id));
        self.textures.into_iter().for_each(|(_, id)| stage.remove_texture(id));
    }
}
