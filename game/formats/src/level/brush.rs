//! Convex solids to collide with, in Quake's units.

use glam::Vec3;
use sconce_scene::Bounds;

use super::{Contents, SurfaceFlags};
use crate::half_space::HalfSpace;

/// One side of a [`Brush`]. A point is behind it where `normal.dot(point) <= distance`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plane {
    /// Of unit length, pointing out of the brush.
    pub normal: Vec3,
    /// From the origin, along the normal.
    pub distance: f32,
    /// The flags of the face that lies in it.
    pub surface: SurfaceFlags,
}

/// A convex solid: the space behind all of its planes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Brush {
    /// Its faces and its bevels. Moving each out by a box's extent gives exactly the places where the box touches it.
    pub planes: Vec<Plane>,
    /// What fills it.
    pub contents: Contents,
    /// The box around it.
    pub bounds: Bounds,
}

/// Brushes that move as one: the world, a door, a trigger's volume.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BrushModel {
    /// Its solids, relative to its entity's origin.
    pub brushes: Vec<Brush>,
    /// The box around them, or zero if there are none.
    pub bounds: Bounds,
}

impl Plane {
    /// A plane with no surface flags.
    pub(crate) fn new(normal: Vec3, distance: f32) -> Self {
        Self { normal, distance, surface: SurfaceFlags::empty() }
    }
}

impl Brush {
    /// A solid box.
    pub fn cuboid(bounds: Bounds) -> Self {
        let ends = |axis: Vec3| [Plane::new(axis, axis.dot(bounds.max)), Plane::new(-axis, -axis.dot(bounds.min))];
        Self { planes: Vec3::AXES.into_iter().flat_map(ends).collect(), contents: Contents::SOLID, bounds }
    }

    /// Its corners. One is repeated for each plane that it lies in.
    pub fn corners(&self) -> Vec<Vec3> {
        // Its planes are in single precision, and a far corner may be this much off one.
        const SLACK_UNITS: f64 = 0.02;
        let behind = |plane: &Plane| HalfSpace { normal: plane.normal.as_dvec3(), distance: plane.distance.into() };
        let face = |plane| {
            let mut corners = behind(plane).square();
            self.planes.iter().for_each(|other| behind(other).clip(&mut corners, SLACK_UNITS));
            corners.into_iter().map(|corner| corner.as_vec3().max(self.bounds.min).min(self.bounds.max))
        };
        self.planes.iter().flat_map(face).collect()
    }
}

impl BrushModel {
    /// A model made of these brushes.
    pub(crate) fn new(brushes: Vec<Brush>) -> Self {
        Self { bounds: brushes.iter().map(|brush| brush.bounds).reduce(Bounds::union).unwrap_or_default(), brushes }
    }
}
