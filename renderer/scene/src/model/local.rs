//! What a clip can change of a node.

use glam::{Quat, Vec3};

use crate::{Channel, Node, Property};

/// A node's place within its parent, and its mesh's shape.
#[derive(Clone, Debug)]
pub(super) struct Local {
    pub scale: Vec3,
    pub rotation: Quat,
    pub translation: Vec3,
    pub morph_weights: Vec<f32>,
}

impl Local {
    pub fn at_rest(node: &Node) -> Self {
        let Node { scale, rotation, translation, .. } = *node;
        Self { scale, rotation, translation, morph_weights: node.morph_weights.clone() }
    }

    pub fn follow(&mut self, channel: &Channel, seconds: f32) {
        match channel.property() {
            Property::Translation => self.translation = channel.vector_at(seconds),
            Property::Rotation => self.rotation = channel.rotation_at(seconds),
            Property::Scale => self.scale = channel.vector_at(seconds),
            Property::MorphWeights | Property::MorphTarget => self.morph_weights = channel.weights_at(seconds),
        }
    }

    pub fn towards(&self, other: &Self, share: f32) -> Self {
        let weight = |of: &Self, target: usize| of.morph_weights.get(target).copied().unwrap_or_default();
        let targets = 0..self.morph_weights.len().max(other.morph_weights.len());
        Self {
            scale: self.scale.lerp(other.scale, share),
            rotation: self.rotation.slerp(other.rotation, share),
            translation: self.translation.lerp(other.translation, share),
            morph_weights: targets.map(|at| weight(self, at) * (1.0 - share) + weight(other, at) * share).collect(),
        }
    }
}
