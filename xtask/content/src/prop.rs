//! A model in the making: shapes on a tree of bones.

use glam::{Quat, Vec3};

use crate::{finish::Finish, shape::Shape};

/// Props face +X, which is where a `misc_model`'s angle points.
pub struct Prop {
    pub name: &'static str,
    /// Parents first. The first is the root.
    pub bones: Vec<Bone>,
    /// One mesh that the bones bend, rather than a rigid mesh on each bone.
    pub skinned: bool,
    /// How long its one clip lasts.
    pub loop_seconds: f32,
}

pub struct Bone {
    pub name: &'static str,
    pub parent: Option<usize>,
    /// What it turns about, in the model's space at rest.
    pub pivot: Vec3,
    /// What it carries, in the model's space at rest.
    pub pieces: Vec<(Finish, Shape)>,
    /// Keys spread evenly over the loop, from its start to its end; or none.
    pub rotations: Vec<Quat>,
    /// Likewise, away from where it rests.
    pub offsets: Vec<Vec3>,
}

impl Prop {
    /// A prop with only its root, which carries `pieces`.
    pub fn new(name: &'static str, pieces: impl IntoIterator<Item = (Finish, Shape)>) -> Self {
        let mut prop = Self { name, bones: Vec::new(), skinned: false, loop_seconds: 0.0 };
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
        self.bones.push(Bone { name, parent: Some(parent), pivot, pieces, rotations: Vec::new(), offsets: Vec::new() });
        self.bones.len() - 1
    }

    pub fn scaled(mut self, scale: f32) -> Self {
        for bone in &mut self.bones {
            bone.pivot *= scale;
            bone.offsets.iter_mut().for_each(|offset| *offset *= scale);
            bone.pieces.iter_mut().for_each(|(_, shape)| *shape = std::mem::take(shape).scaled(Vec3::splat(scale)));
        }
        self
    }
}

/// Keys for `steps` even steps of a loop, from a function of the share of it that has passed.
pub fn keys<T>(steps: usize, at: impl Fn(f32) -> T) -> Vec<T> {
    (0..=steps).map(|step| at(step as f32 / steps as f32)).collect()
}
