//! Convex solids to collide with, in Quake's units.

use glam::Vec3;
use sconce_scene::Bounds;

use super::{Contents, SurfaceFlags};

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

impl BrushModel {
    /// A model made of these brushes.
    pub(crate) fn new(brushes: Vec<Brush>) -> Self {
        Self { bounds: brushes.iter().map(|brush| brush.bounds).reduce(Bounds::union).unwrap_or_default(), brushes }
    }
}
