//! What a player or a host chooses about a game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// How a server plays its levels. The first two count from the next new game, and are saved with it. The rest are the
/// host's, and count at once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Rules {
    /// 0 is easy, 1 medium, and 2 or more hard.
    pub skill: u8,
    /// One of [`MODES`](Self::MODES), or a mod's.
    pub mode: String,
    /// Every signal is logged as it arrives.
    #[serde(skip)]
    pub traces_signals: bool,
    /// Remote clients may cheat, as local ones always may.
    #[serde(skip)]
    pub cheats: bool,
    /// The score that wins a contest, unless it is zero.
    #[serde(skip)]
    pub frag_limit: u32,
    /// How long a contest lasts, unless it is zero.
    #[serde(skip)]
    pub time_limit_seconds: u32,
    /// The levels that contests are played on in turn. With none, the same one is played again.
    #[serde(skip)]
    pub rotation: Vec<String>,
    /// How far back a shot is taken to meet what its shooter saw, up to [`MAX_REWIND_MS`](Self::MAX_REWIND_MS).
    #[serde(skip)]
    pub rewind_ms: u32,
    /// What each remote client is sent in a second, with the headers of its packets.
    #[serde(skip)]
    pub bytes_per_second: u32,
    /// What a mode may need to know of the program that runs it, by name: `db` as `--db` gave it, the `address` at which
    /// others reach it, and a `token` that its helpers know.
    #[serde(skip)]
    pub hosting: BTreeMap<String, String>,
}

impl Rules {
    /// The modes that Sconce ships. The first is the default.
    pub const MODES: [&str; 4] = ["single", "coop", "deathmatch", "teams"];
    /// The most that `rewind_ms` can be.
    pub const MAX_REWIND_MS: u32 = 1000;

    /// A host's rules, for a game that began with others.
    pub fn for_game(&self, begun: &Self) -> Self {
        Self { skill: begun.skill, mode: begun.mode.clone(), ..self.clone() }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            skill: 1,
            mode: Self::MODES[0].into(),
            traces_signals: false,
            cheats: false,
            frag_limit: 0,
            time_limit_seconds: 0,
            rotation: Vec::new(),
            rewind_ms: 400,
            bytes_per_second: 9000,
            hosting: BTreeMap::new(),
        }
    }
}
