//! A model whose meshes, materials and textures are on a stage.

use super::extent::Extent;
use super::local::Local;
use crate::{Clip, MaterialId, MeshId, Model, Node, Playback, PosedModel, Posture, Skin, Stage, TextureId};

/// A [`Model`] on a stage. It can be shown any number of times in a frame, each in a pose of its own.
#[derive(Clone, Debug)]
pub struct StagedModel {
    pub(super) textures: Vec<TextureId>,
    materials: Vec<MaterialId>,
    pub(super) meshes: Vec<(MeshId, Extent)>,
    pub(super) nodes: Vec<Node>,
    pub(super) skins: Vec<Skin>,
    clips: Vec<Clip>,
}

impl Model {
    /// Hands the meshes, materials and textures to a stage, and keeps what is needed to pose them.
    pub fn add_to(self, stage: &mut dyn Stage) -> StagedModel {
        puffin::profile_function!();
        let nothing = stage.mint();
        let textures: Vec<_> = self.textures.into_iter().map(|texture| stage.add_texture(texture)).collect();
        let texture = |index: usize| textures.get(index).copied().unwrap_or(TextureId(nothing));
        let materials: Vec<_> =
            self.materials.into_iter().map(|material| stage.add_material(material.map_textures(texture))).collect();
        let material = |index: usize| materials.get(index).copied().unwrap_or(MaterialId(nothing));
        let meshes = self.meshes.into_iter().map(|mesh| {
            let extent = Extent::of(&mesh);
            (stage.add_mesh(mesh.map_materials(material)), extent)
        });
        let meshes = meshes.collect();
        StagedModel { textures, materials, meshes, nodes: self.nodes, skins: self.skins, clips: self.clips }
    }
}

impl StagedModel {
    /// Its animations, in the order that a [`Playback`] names them.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// Its meshes, in the order of [`Model::meshes`].
    pub fn meshes(&self) -> impl Iterator<Item = MeshId> {
        self.meshes.iter().map(|&(id, _)| id)
    }

    /// How many instance ids [`PosedModel::append_to`] uses.
    pub fn instance_count(&self) -> u64 {
        self.nodes.iter().filter(|node| node.mesh.is_some()).count() as u64
    }

    /// The model at one moment.
    pub fn pose(&self, playback: Playback) -> PosedModel<'_> {
        puffin::profile_function!();
        self.in_posture(Posture::new(&self.nodes, &self.clips, playback))
    }

    /// The model `share` of the way, from 0 to 1, between two moments, which may be of different clips.
    pub fn blend(&self, from: Playback, to: Playback, share: f32) -> PosedModel<'_> {
        puffin::profile_function!();
        let [mut posture, to] = [from, to].map(|playback| Posture::new(&self.nodes, &self.clips, playback));
        posture.blend(&to, |_| share);
        self.in_posture(posture)
    }

    /// The model in a posture that was made from the same nodes. Any that it lacks are at rest.
    pub fn in_posture(&self, mut posture: Posture) -> PosedModel<'_> {
        posture.0.extend(self.nodes.iter().skip(posture.0.len()).map(Local::at_rest));
        PosedModel::new(self, posture)
    }

    /// Takes everything of this model off the stage that it was added to.
    pub fn remove_from(self, stage: &mut dyn Stage) {
        self.meshes.into_iter().for_each(|(id, _)| stage.remove_mesh(id));
        self.materials.into_iter().for_each(|id| stage.remove_material(id));
        self.textures.into_iter().for_each(|id| stage.remove_texture(id));
    }
}
