//! Boxes around things.

use glam::{Affine3A, Vec3};

/// A box with its edges along the axes. The default holds only the origin.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box around some points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(Self::point).reduce(Self::union)
    }

    /// The box that holds one point.
    pub fn point(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Its middle.
    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// The lengths of its edges.
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// The smallest box around this one once it is moved.
    pub fn transformed(self, transform: Affine3A) -> Self {
        let center = transform.transform_point3(self.center());
        let reach = transform.matrix3.abs() * (self.size() / 2.0);
        Self { min: center - reach, max: center + reach }
    }
}
