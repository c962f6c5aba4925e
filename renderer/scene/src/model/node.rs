//! The tree of a model.

use glam::{Affine3A, Quat, Vec3};

use crate::{Fov, Light};

/// A place in a model, and what hangs there.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// As the file has it; it may be empty.
    pub name: String,
    /// An earlier node, which this one moves with.
    pub parent: Option<usize>,
    /// Applied last.
    pub translation: Vec3,
    /// Applied after `scale`.
    pub rotation: Quat,
    /// Applied after `matrix`.
    pub scale: Vec3,
    /// Applied first. No clip changes it.
    pub matrix: Affine3A,
    /// The mesh shown here.
    pub mesh: Option<usize>,
    /// The skin that bends the mesh. Its joints alone then place the mesh, wherever this node is.
    pub skin: Option<usize>,
    /// The mesh's morph weights, where no clip sets them.
    pub morph_weights: Vec<f32>,
    /// A camera here, which looks along the node's -Z.
    pub camera: Option<Fov>,
    /// A light here, placed and aimed in the node's own space.
    pub light: Option<Light>,
    /// The texture of a [sprite](crate::Effect::sprite) here. Its radius is the node's scale.
    pub sprite: Option<usize>,
}

/// The nodes that bend a mesh.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// In the order that a mesh's [`Influence`](crate::Influence)s name them.
    pub joints: Vec<Joint>,
}

/// One node of a [`Skin`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// The node that it follows.
    pub node: usize,
    /// The inverse bind matrix: from the mesh's rest shape into the node's space.
    pub joint_from_mesh: Affine3A,
}

impl Default for Node {
    /// An empty root at the origin.
    fn default() -> Self {
        Self {
            name: String::new(),
            parent: None,
            translation: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            matrix: Affine3A::IDENTITY,
            mesh: None,
            skin: None,
            morph_weights: Vec::new(),
            camera: None,
            light: None,
            sprite: None,
        }
    }
}

impl Skin {
    /// A skin of these joints.
    pub fn new(joints: Vec<Joint>) -> Self {
        Self { joints }
    }
}
