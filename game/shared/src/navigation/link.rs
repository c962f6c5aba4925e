//! The ways from one floor to another.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::Place;
use crate::BodyId;

/// A stretch of a floor's edge that is walked over to another. Its ends are in the order right, left, for one who leaves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seam {
    pub to: usize,
    pub whole: [DVec3; 2],
    /// The part that keeps clear of walls and ledges, or else the point that is clearest.
    pub roomy: [DVec3; 2],
    /// How far it is worth going round for a way with more room.
    pub toll: f64,
}

/// Any other way off a floor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leap {
    pub from: DVec3,
    pub to: Place,
    pub way: Way,
    /// How far it is worth walking instead, beside its length.
    pub toll: f64,
}

/// How a pawn gets to a point. Those with a direction are taken by pushing along it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Way {
    Walk,
    /// A walk round something that the mesh does not have.
    Detour,
    Drop(DVec2),
    /// A drop that a runner would overshoot.
    Creep(DVec2),
    /// A jump, or a swim up and a scramble onto the bank.
    Jump(DVec2),
    Ladder(DVec2),
    Lift(BodyId),
    Teleport,
    /// From a jump pad.
    Flight,
}

/// The end of one leg of a route.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Waypoint {
    pub at: DVec3,
    pub way: Way,
}

impl Waypoint {
    pub fn walk(at: DVec3) -> Self {
        Self { at, way: Way::Walk }
    }

    pub fn is_on_foot(&self) -> bool {
        matches!(self.way, Way::Walk | Way::Detour)
    }

    pub fn length_from(&self, last: DVec3) -> f64 {
        if self.way == Way::Teleport { 0.0 } else { last.distance(self.at) }
    }
}

impl Leap {
    pub fn end(&self) -> Waypoint {
        Waypoint { at: self.to.at, way: self.way }
    }
}
