//! Where players enter a level.

use glam::Vec3;
use sconce_formats::Entity;
use serde::{Deserialize, Serialize};

/// The classes that mark a start, with those that suit a lone player first.
pub const START_CLASSES: &[&str] = &["info_player_start", "info_player_coop", "info_player_deathmatch"];

/// A place for a player to enter a level.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// Where the pawn's origin goes.
    pub origin: Vec3,
    /// The way it faces, in degrees left of +X.
    pub yaw: f32,
    /// Its class's place in [`START_CLASSES`], and whether it is named, as the way in from another level is.
    rank: (usize, bool),
}

impl Start {
    /// The start that an entity marks, if it marks one.
    pub fn of(keys: &Entity) -> Option<Self> {
        let class = START_CLASSES.iter().position(|&class| class == keys.classname())?;
        Some(Self { origin: keys.origin(), yaw: keys.angles().y, rank: (class, keys.get("targetname").is_some()) })
    }

    /// The one at which a lone player begins: the first of the most suitable.
    pub fn best(starts: impl IntoIterator<Item = Self>) -> Option<Self> {
        starts.into_iter().min_by_key(|start| start.rank)
    }
}
