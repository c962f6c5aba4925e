//! A file's content: on its own, on a stage, and in a pose.

mod clip;
mod extent;
mod local;
mod node;
mod posed;
mod posture;
mod staged;

pub use clip::{Channel, Clip, Interpolation, Playback, Property};
pub use node::{Joint, Node, Skin};
pub use posed::PosedModel;
pub use posture::Posture;
pub use staged::StagedModel;

use glam::Affine3A;

use crate::{Bounds, Frame, InstanceId, Material, Mesh, Recorder, Texture};

/// Meshes in a tree of nodes, with all that they use, not yet on a stage.
///
/// Its parts name each other by index. An index that names nothing is passed over.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Model {
    /// What the materials read.
    pub textures: Vec<Texture>,
    /// What the meshes are made of.
    pub materials: Vec<Material<usize>>,
    /// What the nodes show.
    pub meshes: Vec<Mesh<usize>>,
    /// The tree, each parent before its children. Cameras and lights hang on it too.
    pub nodes: Vec<Node>,
    /// Sets of nodes that bend meshes.
    pub skins: Vec<Skin>,
    /// Animations of the nodes.
    pub clips: Vec<Clip>,
    /// What was wrong with the file or left out of it, one line each, safe to print.
    pub warnings: Vec<String>,
}

impl Model {
    /// The index of the first clip of this name, in any letter case.
    pub fn clip_named(&self, name: &str) -> Option<usize> {
        self.clips.iter().position(|clip| clip.name().eq_ignore_ascii_case(name))
    }

    /// The box around it at one moment, if it shows anything. Unlike [`PosedModel::bounds`], it is tight around a mesh
    /// that bends, and takes the time to look at each of that mesh's vertices.
    pub fn bounds(&self, playback: Playback) -> Option<Bounds> {
        /// Past this many, the loose box will do.
        const MOST_VERTICES: usize = 1 << 20;
        let (mut stage, mut frame) = (Recorder::default(), Frame::default());
        let staged = self.clone().add_to(&mut stage);
        let posed = staged.pose(playback);
        posed.append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
        let shown = || frame.instances.iter().map(|instance| (instance, &stage.meshes[&instance.mesh]));
        let count: usize = shown().map(|(_, mesh)| mesh.positions.len()).sum();
        if count > MOST_VERTICES || !shown().any(|(_, mesh)| mesh.deforms()) || shown().any(|it| it.1.check().is_err())
        {
            return posed.bounds();
        }
        Bounds::around(shown().flat_map(|(instance, mesh)| instance.vertices(mesh)).filter(|point| point.is_finite()))
    }

    /// Roughly how much memory it takes.
    pub fn byte_count(&self) -> usize {
        let meshes = self.meshes.iter().map(|mesh| {
            mesh.positions.len() * (64 + 24 * mesh.morph_targets.len()) + mesh.triangle_count() * size_of::<[u32; 3]>()
        });
        let textures = self.textures.iter().map(|texture| 4 * texture.size().element_product() as usize);
        let channels = self.clips.iter().flat_map(Clip::channels).map(Channel::byte_count);
        meshes.chain(textures).chain(channels).sum::<usize>() + size_of_val(&self.nodes[..])
    }

    /// Whether it has a light, or a material that emits.
    pub fn gives_light(&self) -> bool {
        self.nodes.iter().any(|node| node.light.is_some())
            || self.materials.iter().any(|material| material.emission.max_element() > 0.0)
    }
}
