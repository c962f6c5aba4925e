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
