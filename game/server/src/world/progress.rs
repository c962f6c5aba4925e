//! How far the players have come.

use serde::{Deserialize, Serialize};

/// In one level.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    pub secrets: Tally,
    pub goals: Tally,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub found: u32,
    pub total: u32,
}

/// In the levels since the last `*`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Unit {
    /// The bits that cross-level triggers have set.
    pub flags: u32,
    /// What the players have been told to do: their main task, and their next.
    pub help: [String; 2],
}
