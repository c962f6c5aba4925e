//! How far a mesh can reach in any pose, without keeping its vertices.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::{Bounds, Mesh, Pose};

/// Boxes around the pieces of a mesh that move as one.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    /// The vertices that each joint pulls on; or, under `None`, all those of a mesh with no joints.
    pieces: BTreeMap<Option<u16>, Bounds>,
    /// The offsets of each morph target.
    offsets: Vec<Bounds>,
}

impl Extent {
    pub(super) fn of<M>(mesh: &Mesh<M>) -> Self {
        let mut pieces = BTreeMap::new();
        if mesh.influences.is_empty() {
            pieces.extend(Bounds::around(mesh.positions.iter().copied()).map(|all| (None, all)));
        }
        for (&position, influence) in mesh.positions.iter().zip(&mesh.influences) {
            let point = Bounds::point(position);
            for (joint, _) in influence.joints.into_iter().zip(influence.weights).filter(|&(_, weight)| weight > 0.0) {
                pieces.entry(Some(joint)).and_modify(|piece| *piece = piece.union(point)).or_insert(point);
            }
        }
        let offsets = mesh.morph_targets.iter().filter_map(|target| Bounds::around(target.positions.iter().copied()));
        Self { pieces, offsets: offsets.collect() }
    }

    /// A box that holds the posed mesh: a skinned vertex is an average of where its joints would each put it.
    pub(super) fn in_pose(&self, pose: &Pose) -> Option<Bounds> {
        let (mut down, mut up) = (Vec3::ZERO, Vec3::ZERO);
        for (offsets, &weight) in self.offsets.iter().zip(&pose.morph_weights) {
            let (a, b) = (offsets.min * weight, offsets.max * weight);
            down += a.min(b);
            up += a.max(b);
        }
        let pieces = self.pieces.iter().map(|(joint, piece)| {
            let morphed = Bounds { min: piece.min + down, max: piece.max + up };
            let matrix = joint.and_then(|joint| pose.joints.get(usize::from(joint)));
            matrix.map_or(morphed, |&matrix| morphed.transformed(matrix))
        });
        pieces.reduce(Bounds::union)
    }
}
