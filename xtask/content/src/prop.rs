//! A model in the making: shapes on a tree of bones.

use glam::{Quat, Vec3};

use crate::{
    finish::Finish,
    shape::{Shape, Solid},
};

/// Props face +X, which is where a `misc_model`'s angle points.
pub struct Prop {
    pub name: &'static str,
    /// Parents first. The first is the root.
    pub bones: Vec<Bone>,
    /// One mesh that the bones bend, rather than a rigid mesh on each bone.
    pub skinned: bool,
    pub clips: Vec<Clip>,
}

pub struct Bone {
    pub name: &'static str,
    pub parent: Option<usize>,
    /// What it turns about, in the model's space at rest.
    pub pivot: Vec3,
    /// What it carries, in the model's space at rest.
    pub pieces: Vec<(Finish, Shape)>,
}

/// An animation. Each of its tracks is a bone, and keys spread evenly from the clip's start to its end.
pub struct Clip {
    pub name: &'static str,
    pub seconds: f32,
    pub rotations: Vec<(usize, Vec<Quat>)>,
    /// Away from where the bone rests.
    pub offsets: Vec<(usize, Vec<Vec3>)>,
    pub scales: Vec<(usize, Vec<f32>)>,
    /// A bone that stands for an event, and the times in seconds at which that happens.
    pub events: Vec<(usize, Vec<f32>)>,
}

impl Bone {
    /// The corners of all that it carries.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.pieces.iter().flat_map(|(_, shape)| shape.0.as_flattened()).map(|vertex| vertex.position)
    }
}

impl Clip {
    pub fn new(name: &'static str, seconds: f32) -> Self {
        Self { name, seconds, rotations: Vec::new(), offsets: Vec::new(), scales: Vec::new(), events: Vec::new() }
    }
}

impl Prop {
    /// A prop with only its root, which carries `pieces`.
    pub fn new(name: &'static str, pieces: impl IntoIterator<Item = (Finish, Shape)>) -> Self {
        let mut prop = Self { name, bones: Vec::new(), skinned: false, clips: Vec::new() };
        prop.bone(name, 0, Vec3::ZERO, pieces);
        prop.bones[0].parent = None;
        prop
    }

    /// Adds a bone that carries `pieces`, which are given about its pivot, and gives its index.
    pub fn bone(
        &mut self,
        name: &'static str,
        parent: usize,
        pivot: Vec3,
        pieces: impl IntoIterator<Item = (Finish, Shape)>,
    ) -> usize {
        let pieces = pieces.into_iter().map(|(finish, shape)| (finish, shape.at(pivot))).collect();
        self.bones.push(Bone { name, parent: Some(parent), pivot, pieces });
        self.bones.len() - 1
    }

    pub fn playing(mut self, clip: Clip) -> Self {
        self.clips.push(clip);
        self
    }

    /// Where a bone rests in its parent's space.
    pub fn rest(&self, bone: usize) -> Vec3 {
        let bone = &self.bones[bone];
        bone.pivot - bone.parent.map_or(Vec3::ZERO, |parent| self.bones[parent].pivot)
    }
}

/// Keys for `steps` even steps of a loop, from a function of the share of it that has passed.
pub fn keys<T>(steps: usize, at: impl Fn(f32) -> T) -> Vec<T> {
    (0..=steps).map(|step| at(step as f32 / steps as f32)).collect()
}
