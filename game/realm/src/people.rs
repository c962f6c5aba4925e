//! Who is here. A character and an NPC are the same kind of thing; only a character has a session and an account.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use sconce_shared::{ClientId, Tick};
use serde::{Deserialize, Serialize};

use crate::bag::Bag;
use crate::effort::Effort;

/// A skill's level is the square root of this share of its practice.
const PRACTICE_PER_LEVEL: u32 = 10;

pub(crate) struct Session {
    pub client: ClientId,
    pub account: Option<Account>,
    /// It has asked for something that changes who it is, and the database has yet to answer.
    pub is_waiting: bool,
}

#[derive(Clone)]
pub(crate) struct Account {
    pub name: String,
    pub role: Role,
    pub muted_until_ms: i64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Role {
    Player,
    Moderator,
    Admin,
    /// The server's own console.
    Operator,
}

impl Role {
    pub fn name(self) -> &'static str {
        ["player", "moderator", "admin", "operator"][self as usize]
    }

    /// Of those that an account can have.
    pub fn named(name: &str) -> Option<Self> {
        [Self::Player, Self::Moderator, Self::Admin].into_iter().find(|role| role.name().eq_ignore_ascii_case(name))
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stats {
    pub might: u8,
    pub grace: u8,
    pub wits: u8,
}

impl Default for Stats {
    fn default() -> Self {
        Self { might: 5, grace: 5, wits: 5 }
    }
}

/// What is stored of a character beside their belongings. So that old ones still load, every field has a default.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sheet {
    /// A colour, or a Quake II `model/skin`.
    pub look: String,
    pub stats: Stats,
    /// How much each skill has been practised.
    pub practice: BTreeMap<String, u32>,
    pub level: String,
    /// Their origin and yaw in it. With none, they are at its start.
    pub place: Option<(DVec3, f32)>,
    /// What they lack of their health, and of their mana.
    pub wounds: i32,
    pub fatigue: u32,
    /// The shrine that they return to.
    pub home: String,
    pub ignored: BTreeSet<String>,
}

/// What a spell does for as long as it lasts.
pub(crate) struct Boon {
    pub spell: String,
    pub until: Tick,
}

#[derive(Default)]
pub(crate) struct Person {
    pub name: String,
    /// An NPC's.
    pub breed: Option<String>,
    pub sheet: Sheet,
    /// As the tick has it, and as far as the database is known to. A player is only ever shown the second.
    pub bag: Bag,
    pub kept: Bag,
    pub boons: Vec<Boon>,
    pub is_dead: bool,
    /// Their sheet says where they are going, and no longer where they are.
    pub is_crossing: bool,
    /// Those who share rewards have the same.
    pub group: Option<u64>,
    /// The other side of a duel.
    pub rival: Option<sconce_server::EntityId>,

    pub effort: Option<Effort>,
}

impl Person {
    /// What the database knows a character by.
    pub fn id(&self) -> String {
        self.name.to_lowercase()
    }

    pub fn skill(&self, name: &str) -> u32 {
        (self.sheet.practice.get(name).copied().unwrap_or(0) / PRACTICE_PER_LEVEL).isqrt()
    }

    pub fn full_health(&self) -> i32 {
        10 + 18 * i32::from(self.sheet.stats.might)
    }

    pub fn full_mana(&self) -> u32 {
        10 * u32::from(self.sheet.stats.wits)
    }

    pub fn mana(&self) -> u32 {
        self.full_mana().saturating_sub(self.sheet.fatigue)
    }
}
