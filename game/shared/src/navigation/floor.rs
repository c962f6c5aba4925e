//! One convex, flat part of the mesh.

use glam::{DVec2, DVec3};

use super::link::{Leap, Seam};
use super::outline::Outline;
use crate::BodyId;
use crate::collision::Aabb;

#[derive(Debug)]
pub(super) struct Floor {
    pub outline: Outline,
    pub incline: Incline,
    pub bounds: Aabb,
    pub marks: Marks,
    /// One who stands on it is swimming.
    pub is_deep: bool,
    pub seams: Vec<Seam>,
    pub leaps: Vec<Leap>,
    /// The walls, ledges and harm that are within a berth of it.
    pub limits: Vec<[DVec3; 2]>,
}

/// A plane that can be stood on, as a height for each point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Incline {
    pub gradient: DVec2,
    /// Over the origin.
    pub height: f64,
}

/// What there is to know of a floor beside its shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Marks {
    /// What it is the top of, if that is not always there.
    pub support: Option<Support>,
    /// What fills it at times.
    pub gate: Option<Gate>,
    pub harm: Harm,
    /// The entity that teleports or throws whoever stands on it.
    pub field: Option<BodyId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Support {
    /// A lift at the bottom, where it comes back to by itself.
    LoweredLift(BodyId),
    RaisedLift(BodyId),
    /// A bridge, a trapdoor or the like.
    Other(BodyId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Gate {
    /// It opens for whoever comes near, unless it is locked.
    Automatic(BodyId),
    /// Something else opens it, which may be a trigger on the way to it.
    Worked(BodyId),
    /// It has to be broken or taken away.
    Wall,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Harm {
    #[default]
    None,
    /// It may have been turned off.
    Switched,
    Certain,
}

impl Floor {
    pub fn new(outline: Outline, incline: Incline, marks: Marks) -> Self {
        let bounds = incline.bounds_of(&outline);
        let (seams, leaps, limits) = Default::default();
        Self { outline, incline, bounds, marks, is_deep: false, seams, leaps, limits }
    }

    /// The point of its plane over another.
    pub fn lift(&self, point: DVec2) -> DVec3 {
        self.incline.lift(point)
    }

    pub fn middle(&self) -> DVec3 {
        self.lift(self.outline.middle())
    }

    pub fn nearest(&self, point: DVec2) -> DVec3 {
        self.lift(self.outline.nearest(point))
    }
}

impl Incline {
    pub fn lift(self, point: DVec2) -> DVec3 {
        point.extend(self.height + self.gradient.dot(point))
    }

    pub fn bounds_of(self, outline: &Outline) -> Aabb {
        let nothing = Aabb { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };
        outline.corners().iter().fold(nothing, |bounds, &corner| bounds.union(Aabb::cube(0.0).moved(self.lift(corner))))
    }
}

impl Gate {
    pub fn door(self) -> Option<BodyId> {
        match self {
            Self::Automatic(door) | Self::Worked(door) => Some(door),
            Self::Wall => None,
        }
    }
}
