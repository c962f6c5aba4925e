//! How a mesh is bent.

use glam::{Affine3A, Vec3};

use crate::Mesh;

/// Joint matrices and morph weights. As in glTF, morph targets apply first and joints after.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// For each joint, the move from the mesh's rest pose to this one. Joints past the end stay at rest.
    pub joints: Vec<Affine3A>,
    /// For each morph target, how much of it to add. Targets past the end add nothing.
    pub morph_weights: Vec<f32>,
}

impl Pose {
    /// A pose from its joint matrices and morph weights, either of which may be empty.
    pub fn new(joints: Vec<Affine3A>, morph_weights: Vec<f32>) -> Self {
        Self { joints, morph_weights }
    }

    /// Where this pose puts one vertex of a mesh, in object space.
    ///
    /// # Panics
    /// If the mesh has no such vertex, or fails [`Mesh::check`].
    pub fn position<M>(&self, mesh: &Mesh<M>, vertex: usize) -> Vec3 {
        let offsets = mesh.morph_targets.iter().zip(&self.morph_weights);
        let morphed =
            offsets.fold(mesh.positions[vertex], |sum, (target, &weight)| sum + target.positions[vertex] * weight);
        let Some(influence) = mesh.influences.get(vertex) else { return morphed };
        let moved = |joint: u16| self.joints.get(usize::from(joint)).map_or(morphed, |m| m.transform_point3(morphed));
        influence.joints.into_iter().zip(influence.weights).map(|(joint, weight)| moved(joint) * weight).sum()
    }
}
