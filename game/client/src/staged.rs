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
        models: &BTreeMap<ModelName, Arc<ModelFile>>,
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
        let is_same =
            |name: &ModelName, old: &mut (Arc<_>, _)| models.get(name).is_some_and(|it| Arc::ptr_eq(it, &old.0));
        self.models = old.models.extract_if(.., is_same).collect();
        self.add_models(models, stage);
        old.remove_from(stage);
    }

    /// Adds those that it lacks.
    pub fn add_models(&mut self, models: &BTreeMap<ModelName, Arc<ModelFile>>, stage: &mut dyn Stage) {
        for (name, file) in models {
            if !self.models.contains_key(name) {
                self.models.insert(name.clone(), (file.clone(), file.model.clone().add_to(stage)));
            }
        }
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

    pub fn model(&self, name: &ModelName) -> Option<&StagedModel> {
        self.models.get(name).map(|(_, model)| model)
    }

    pub fn remove_from(self, stage: &mut dyn Stage) {
        self.models.into_values().for_each(|(_, model)| model.remove_from(stage));
        self.meshes.into_iter().for_each(|id| stage.remove_mesh(id));
        self.materials.into_iter().for_each(|id| stage.remove_material(id));
        self.textures.into_iter().for_each(|(_, id)| stage.remove_texture(id));
    }
}
