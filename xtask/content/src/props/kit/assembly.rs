//! Shapes of several finishes that move as one.

use glam::Affine3A;

use crate::{
    finish::Finish,
    shape::{Shape, Solid},
};

#[derive(Clone, Default)]
pub struct Assembly(Vec<(Finish, Shape)>);

impl Assembly {
    pub fn of(finish: Finish, shape: Shape) -> Self {
        Self(vec![(finish, shape)])
    }

    pub fn with(self, finish: Finish, shape: Shape) -> Self {
        self.and(Self::of(finish, shape))
    }
}

impl Solid for Assembly {
    fn transformed(self, transform: Affine3A) -> Self {
        Self(self.into_iter().map(|(finish, shape)| (finish, shape.transformed(transform))).collect())
    }

    fn and(mut self, other: Self) -> Self {
        self.0.extend(other);
        self
    }
}

impl IntoIterator for Assembly {
    type Item = (Finish, Shape);
    type IntoIter = std::vec::IntoIter<Self::Item>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
