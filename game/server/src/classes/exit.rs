//! The way to another level.

use sconce_formats::Entity as Keys;

use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

/// What is not a level, among the parts of a `map` key.
const CINEMATICS: [&str; 3] = [".cin", ".pcx", ".dm2"];

#[derive(Clone, Debug)]
pub(crate) struct Exit {
    pub level: String,
    /// The `targetname` of a start there. May be empty.
    pub entrance: String,
}

impl Exit {
    /// The first level in `[*]level$start+next`.
    fn parse(text: &str) -> Option<Self> {
        let mut parts = text.split('+').map(|part| {
            let (level, entrance) = part.split_once('$').unwrap_or((part, ""));
            Self { level: level.trim().trim_start_matches('*').into(), entrance: entrance.trim().into() }
        });
        let is_cinematic = |name: &str| CINEMATICS.iter().any(|ending| name.to_lowercase().ends_with(ending));
        parts.find(|exit| !exit.level.is_empty() && !is_cinematic(&exit.level))
    }
}

pub(super) struct ChangeLevel {
    exit: Option<Exit>,
    is_spent: bool,
}

impl Class for ChangeLevel {
    const NAMES: &'static [&'static str] = &["target_changelevel", "trigger_changelevel"];

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self { exit: keys.get("map").and_then(Exit::parse), is_spent: false })
    }

    fn start(&mut self, me: &mut Me) {
        if me.common().model.is_some() {
            me.watch(me.bounds());
        }
    }

    fn touch(&mut self, me: &mut Me, _: EntityId) {
        self.signal(me, &Signal::new(TRIGGER));
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == TRIGGER && !std::mem::replace(&mut self.is_spent, true) {
            match self.exit.take() {
                None => me.tell("You have reached the end."),
                exit => me.world.exit = exit,
            }
        }
    }
}
