//! A model's tree, which alone says which brushes are the model's and what lies either side of a face.

use std::collections::BTreeSet;

use glam::Vec3;

use super::lumps::{LEAF_BRUSHES, LEAVES, Lumps, NODES, PLANES, span};
use crate::error::Problem;
use crate::limits::{MAX_COORDINATE, MAX_TREE_DEPTH};
use crate::record::corrupt;
use crate::{Contents, Plane};

/// A leaf's fields between its contents and its brushes: cluster, area, bounds and faces.
const UNUSED_LEAF_FIELDS: usize = 10;

/// A tree that has been walked, and so is known to end.
pub struct Tree<'a> {
    lumps: &'a Lumps<'a>,
    /// A node's index, or the complement of a leaf's.
    root: i32,
    /// The brushes that its leaves hold.
    pub brushes: BTreeSet<usize>,
}

impl<'a> Tree<'a> {
    pub fn walk(lumps: &'a Lumps<'a>, root: i32) -> Result<Self, Problem> {
        let mut brushes = BTreeSet::new();
        let mut pending = vec![(root, 0)];
        while let Some((child, depth)) = pending.pop() {
            if depth > MAX_TREE_DEPTH {
                return Err(corrupt(format!("its tree loops, or is deeper than the limit of {MAX_TREE_DEPTH}")));
            }
            if let Ok(node) = usize::try_from(child) {
                let mut node = lumps.claim(NODES, node)?;
                let _plane = node.long();
                pending.extend([(node.i32(), depth + 1), (node.i32(), depth + 1)]);
                continue;
            }
            let mut leaf = lumps.get(LEAVES, !child as usize)?;
            let _contents = leaf.u32();
            for _ in 0..UNUSED_LEAF_FIELDS {
                leaf.short();
            }
            for index in span(leaf.short(), leaf.short()) {
                brushes.insert(lumps.claim(LEAF_BRUSHES, index)?.short());
            }
        }
        Ok(Self { lumps, root, brushes })
    }

    pub fn contents_at(&self, point: Vec3) -> Result<Contents, Problem> {
        let mut child = self.root;
        while let Ok(node) = usize::try_from(child) {
            let mut node = self.lumps.get(NODES, node)?;
            let (plane, front, back) = (plane(self.lumps, node.long())?, node.i32(), node.i32());
            child = if plane.normal.dot(point) >= plane.distance { front } else { back };
        }
        Ok(Contents::from_bits_retain(self.lumps.get(LEAVES, !child as usize)?.u32()))
    }
}

pub fn plane(lumps: &Lumps, index: usize) -> Result<Plane, Problem> {
    let mut record = lumps.get(PLANES, index)?;
    let (normal, distance) = (record.vec3(), record.f32());
    if (normal.length() - 1.0).abs() < 0.01 && distance.abs() <= 2.0 * MAX_COORDINATE {
        Ok(Plane::new(normal, distance))
    } else {
        Err(corrupt(format!("plane {index} has no direction, or lies outside the world")))
    }
}
