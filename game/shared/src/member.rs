//! A player's line in the scores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What everyone may know of a player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Member {
    /// No other has it.
    pub name: String,
    /// Empty in a mode with no teams.
    pub team: String,
    /// As the mode counts it.
    pub score: i32,
    /// How often they have died.
    pub deaths: u32,
    /// They only watch.
    pub is_spectator: bool,
    /// Their round trip, roughly.
    pub ping_ms: u32,
    /// How they would like to look.
    pub guise: Guise,
}

/// A player's model and skin, by the short names that Quake II has for them, as in `male/grunt`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Guise {
    /// A folder of `players/`. If it is empty, or a client lacks it, they are Sconce's own lamplighter.
    pub model: String,
    /// An image in that folder, or the lamplighter's colour: `red` or `blue`.
    pub skin: String,
}

impl Guise {
    const MAX_CHARACTERS: usize = 32;

    /// Of a stranger's names, only what is safe in a path.
    pub fn new(model: &str, skin: &str) -> Self {
        let [model, skin] = [model, skin].map(|name| {
            let safe = name.chars().filter(|&mark| mark.is_ascii_alphanumeric() || "-_".contains(mark));
            String::from_iter(safe.take(Self::MAX_CHARACTERS)).to_lowercase()
        });
        Self { model, skin }
    }
}

impl Member {
    /// The score of each team that any of them is in.
    pub fn team_scores<'a>(members: impl IntoIterator<Item = &'a Self>) -> BTreeMap<&'a str, i32> {
        let mut scores = BTreeMap::<_, i32>::new();
        for member in members.into_iter().filter(|member| !member.team.is_empty()) {
            let score = scores.entry(member.team.as_str()).or_default();
            *score = score.saturating_add(member.score);
        }
        scores
    }
}
