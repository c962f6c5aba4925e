//! What a player or a host chooses about a game.

use serde::{Deserialize, Serialize};

/// How a server plays its levels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// 0 is easy, 1 medium, and 2 or more hard. It counts from the next new game.
    pub skill: u8,
    /// One of [`MODES`](Self::MODES), or a mod's. It counts from then too.
    pub mode: String,
    /// Every signal is logged as it arrives.
    #[serde(skip)]
    pub traces_signals: bool,
}

impl Rules {
    /// The modes that decide which entities a level has. The first is the default.
    pub const MODES: [&str; 3] = ["single", "coop", "deathmatch"];
}

impl Default for Rules {
    fn default() -> Self {
        Self { skill: 1, mode: Self::MODES[0].into(), traces_signals: false }
    }
}
