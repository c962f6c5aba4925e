//! A file's content: on its own, on a stage, and in a pose.

mod clip;
mod extent;
mod local;
mod node;
mod posed;
mod staged;

pub use clip::{Channel, Clip, Interpolation, Playback, Property};
pub use node::{Joint, Node, Skin};
pub use posed::PosedModel;
pub use staged::StagedModel;

use crate::{Material, Mesh, Texture};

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
