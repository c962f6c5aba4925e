//! Moving and copying, for one shape or many.

use glam::{Affine3A, Quat, Vec3};

/// Angles are in degrees. A thing faces +X, and its right is +Z.
pub trait Solid: Clone + Default {
    fn transformed(self, transform: Affine3A) -> Self;

    fn and(self, other: Self) -> Self;

    fn at(self, offset: impl Into<Vec3>) -> Self {
        self.transformed(Affine3A::from_translation(offset.into()))
    }

    fn turned(self, rotation: Quat) -> Self {
        self.transformed(Affine3A::from_quat(rotation))
    }

    fn scaled(self, scale: impl Into<Vec3>) -> Self {
        self.transformed(Affine3A::from_scale(scale.into()))
    }

    /// With its front raised.
    fn pitched(self, degrees: f32) -> Self {
        self.turned(Quat::from_rotation_z(degrees.to_radians()))
    }

    /// Turned to its left.
    fn yawed(self, degrees: f32) -> Self {
        self.turned(Quat::from_rotation_y(degrees.to_radians()))
    }

    /// With its top leaning to its right.
    fn rolled(self, degrees: f32) -> Self {
        self.turned(Quat::from_rotation_x(degrees.to_radians()))
    }

    /// With its top laid forward.
    fn along_x(self) -> Self {
        self.pitched(-90.0)
    }

    /// With its top laid to its right.
    fn along_z(self) -> Self {
        self.rolled(90.0)
    }

    /// With its top laid in any direction.
    fn along(self, direction: impl Into<Vec3>) -> Self {
        self.turned(Quat::from_rotation_arc(Vec3::Y, direction.into().normalize()))
    }

    /// With left and right exchanged.
    fn flipped(self) -> Self {
        self.scaled([1.0, 1.0, -1.0])
    }

    /// Itself and its reflection: one for the right, and one for the left.
    fn paired(self) -> Self {
        self.clone().flipped().and(self)
    }

    /// `count` copies, evenly about Y.
    fn around(self, count: usize) -> Self {
        Self::each(0..count, |n| self.clone().yawed(n as f32 / count as f32 * 360.0))
    }

    /// `count` copies, each a `step` on from the last.
    fn row(self, count: usize, step: impl Into<Vec3>) -> Self {
        let step = step.into();
        Self::each(0..count, |n| self.clone().at(step * n as f32))
    }

    /// All that `make` makes of `items`.
    fn each<T>(items: impl IntoIterator<Item = T>, make: impl Fn(T) -> Self) -> Self {
        items.into_iter().map(make).fold(Self::default(), Self::and)
    }
}
