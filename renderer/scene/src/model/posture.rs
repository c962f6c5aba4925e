//! How a model's nodes stand, in a form that can be mixed. It needs no stage, so a server can have one too.

use glam::{Affine3A, Quat, Vec3};

use super::local::Local;
use crate::{Clip, Node, Playback};

/// Where each node of a model is within its parent. A node is named by its index, and one that is not there is passed
/// over. [`StagedModel::in_posture`](crate::StagedModel::in_posture) shows it.
#[derive(Clone, Debug)]
pub struct Posture(pub(super) Vec<Local>);

impl Posture {
    /// That of a model's nodes at a moment of one of its clips.
    pub fn new(nodes: &[Node], clips: &[Clip], playback: Playback) -> Self {
        let mut locals: Vec<_> = nodes.iter().map(Local::at_rest).collect();
        if let Some(clip) = playback.clip.and_then(|clip| clips.get(clip)) {
            let seconds = playback.seconds_into(clip);
            for channel in clip.channels() {
                locals.get_mut(channel.node()).into_iter().for_each(|local| local.follow(channel, seconds));
            }
        }
        Self(locals)
    }

    /// Moves each node its `share` of the way, from 0 to 1, to where it is in another posture.
    pub fn blend(&mut self, other: &Self, share: impl Fn(usize) -> f32) {
        for (node, (own, other)) in self.0.iter_mut().zip(&other.0).enumerate() {
            *own = own.towards(other, share(node));
        }
    }

    /// Moves a node within its parent.
    pub fn shift(&mut self, node: usize, by: Vec3) {
        self.0.get_mut(node).into_iter().for_each(|local| local.translation += by);
    }

    /// Turns a node about its own origin and its parent's axes.
    pub fn turn(&mut self, node: usize, by: Quat) {
        self.0.get_mut(node).into_iter().for_each(|local| local.rotation = by * local.rotation);
    }

    /// For each of the model's nodes, the move from its space into the model's.
    pub fn places(&self, nodes: &[Node]) -> Vec<Affine3A> {
        let mut places: Vec<Affine3A> = Vec::with_capacity(self.0.len());
        for (node, &Local { scale, rotation, translation, .. }) in nodes.iter().zip(&self.0) {
            let local = Affine3A::from_scale_rotation_translation(scale, rotation, translation) * node.matrix;
            places.push(node.parent.and_then(|parent| places.get(parent)).map_or(local, |&parent| parent * local));
        }
        places
    }
}
