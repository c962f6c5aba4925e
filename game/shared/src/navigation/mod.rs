//! Finding the way across a level.

use glam::DVec3;
use sconce_formats::Level;
use serde::{Deserialize, Serialize};

use crate::Command;
use crate::collision::Solids;
use crate::movement::Pawn;

/// Where in a level a pawn can walk.
#[derive(Debug, Default)]
pub struct NavMesh;

impl NavMesh {
    /// Builds a level's.
    pub fn new(_: &Level) -> Self {
        Self
    }
}

/// Takes one pawn to a goal.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Navigator;

impl Navigator {
    /// What the pawn should do in this tick, or `None` if there is no way.
    pub fn steer(&mut self, _: &NavMesh, _: &Solids, pawn: &Pawn, goal: DVec3) -> Option<Command> {
        let way = goal - pawn.origin();
        let angles = crate::Angles::from_degrees(0.0, way.y.atan2(way.x).to_degrees());
        Some(Command::looking(angles).holding(crate::Button::Forward))
    }
}
