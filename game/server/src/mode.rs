//! The ways that a game can be played.

use std::collections::BTreeMap;
use std::sync::Arc;

use sconce_formats::printable;
use sconce_shared::{Member, TICKS_PER_SECOND};

use crate::service::{Brief, Started};

/// The spawn flags that leave an entity out: at each skill, in deathmatch, and in co-op.
const NOT_AT_SKILL: [u32; 3] = [256, 512, 1024];
const NOT_IN_DEATHMATCH: u32 = 2048;
const NOT_IN_COOP: u32 = 4096;

/// The rules of a kind of game. A mod adds its own with [`ServerBuilder::mode`](crate::ServerBuilder::mode). The
/// defaults are those of co-op.
pub trait Mode: Send + Sync + 'static {
    /// What `--mode` calls it.
    fn name(&self) -> &'static str;

    /// An entity with any of these spawn flags is left out.
    fn left_out(&self, skill: u8) -> u32 {
        NOT_IN_COOP | not_at(skill)
    }

    /// The class of start that spreads players out. Where a level has none, they begin where a lone player would.
    fn start_class(&self) -> Option<&'static str> {
        Some("info_player_coop")
    }

    /// How long the dead lie there.
    fn respawn_ticks(&self) -> u32 {
        2 * TICKS_PER_SECOND
    }

    /// The names of its teams, if it has any.
    fn teams(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether it is played to a limit, on one level after another, with nothing carried over and exits shut. Only
    /// then do walls hide rivals from one another's clients.
    fn is_contest(&self) -> bool {
        false
    }

    /// Whether a weapon or a key that is picked up stays for the next player.
    fn shares_items(&self) -> bool {
        !self.is_contest()
    }

    /// Whether two players can shoot each other. They may be the same one, and then they have the same name.
    fn are_rivals(&self, _one: &Member, _other: &Member) -> bool {
        false
    }

    /// What a death adds to the score of the killer, who is the victim if no other player did it.
    fn points(&self, _killer: &Member, _victim: &Member) -> i32 {
        0
    }

    /// Whether players carry the game's weapons.
    fn is_armed(&self) -> bool {
        true
    }

    /// Whether there may be hundreds of players. A client is then told of only the nearest, and seldom of the far.
    fn is_crowded(&self) -> bool {
        false
    }

    /// Starts what is to run beside a level that is played in it, if anything is.
    fn service(&self, _brief: &Brief<'_>) -> Option<Started> {
        None
    }

    /// The sides that could win, by name, and their scores.
    fn standings<'a>(&self, players: &[&'a Member]) -> BTreeMap<&'a str, i32> {
        players
            .iter()
            .filter(|player| !player.is_spectator)
            .map(|player| (player.name.as_str(), player.score))
            .collect()
    }
}

fn not_at(skill: u8) -> u32 {
    NOT_AT_SKILL[usize::from(skill).min(2)]
}

pub(crate) struct Single;

impl Mode for Single {
    fn name(&self) -> &'static str {
        "single"
    }

    fn left_out(&self, skill: u8) -> u32 {
        not_at(skill)
    }

    fn start_class(&self) -> Option<&'static str> {
        None
    }

    fn respawn_ticks(&self) -> u32 {
        0
    }

    fn shares_items(&self) -> bool {
        false
    }
}

struct Coop;

impl Mode for Coop {
    fn name(&self) -> &'static str {
        "coop"
    }
}

/// Everyone for themselves, or for a team.
struct Deathmatch {
    name: &'static str,
    teams: &'static [&'static str],
}

impl Mode for Deathmatch {
    fn name(&self) -> &'static str {
        self.name
    }

    fn left_out(&self, _: u8) -> u32 {
        NOT_IN_DEATHMATCH
    }

    fn start_class(&self) -> Option<&'static str> {
        Some("info_player_deathmatch")
    }

    fn teams(&self) -> &'static [&'static str] {
        self.teams
    }

    fn is_contest(&self) -> bool {
        true
    }

    fn are_rivals(&self, one: &Member, other: &Member) -> bool {
        one.name != other.name && (self.teams.is_empty() || one.team != other.team)
    }

    fn points(&self, killer: &Member, victim: &Member) -> i32 {
        if self.are_rivals(killer, victim) { 1 } else { -1 }
    }

    fn standings<'a>(&self, players: &[&'a Member]) -> BTreeMap<&'a str, i32> {
        match self.teams {
            [] => Coop.standings(players),
            _ => Member::team_scores(players.iter().copied()),
        }
    }
}

/// Those that a server knows, in the order that they were registered.
pub(crate) struct Modes(Vec<Arc<dyn Mode>>);

impl Modes {
    pub fn standard() -> Self {
        let mut modes = Self(Vec::new());
        modes.register(Single);
        modes.register(Coop);
        modes.register(Deathmatch { name: "deathmatch", teams: &[] });
        modes.register(Deathmatch { name: "teams", teams: &["red", "blue"] });
        modes
    }

    pub fn register(&mut self, mode: impl Mode) {
        self.0.retain(|known| known.name() != mode.name());
        self.0.push(Arc::new(mode));
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|mode| mode.name()).collect()
    }

    pub fn named(&self, name: &str) -> Result<Arc<dyn Mode>, String> {
        let unknown = || printable(&format!("there is no mode {name:.64}; there are: {}", self.names().join(", ")));
        self.0.iter().find(|mode| mode.name() == name).cloned().ok_or_else(unknown)
    }
}
