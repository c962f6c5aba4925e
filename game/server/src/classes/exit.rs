//! The way to another level.

use sconce_formats::Entity as Keys;
use sconce_shared::Tick;
use serde::{Deserialize, Serialize};

use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

/// An exit that leads nowhere says so no more often than this.
const QUIET_SECONDS: f32 = 10.0;
/// What is not a level, among the parts of a `map` key.
const CINEMATICS: [&str; 3] = [".cin", ".pcx", ".dm2"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Exit {
    pub level: String,
    /// The `targetname` of a start there. May be empty.
    pub entrance: String,
    /// There is no way back, so the levels so far are forgotten.
    pub ends_unit: bool,
}

impl Exit {
    /// The first level in `[*]level$start+next`.
    pub fn parse(text: &str) -> Option<Self> {
        let ends_unit = text.split('+').any(|part| part.trim().starts_with('*'));
        let mut parts = text.split('+').map(|part| {
            let (level, entrance) = part.split_once('$').unwrap_or((part, ""));
            Self { level: level.trim().trim_start_matches('*').into(), entrance: entrance.trim().into(), ends_unit }
        });
        let is_cinematic = |name: &str| CINEMATICS.iter().any(|ending| name.to_lowercase().ends_with(ending));
        parts.find(|exit| !exit.level.is_empty() && !is_cinematic(&exit.level))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ChangeLevel {
    exit: Option<Exit>,
    quiet_until: Tick,
}

impl Class for ChangeLevel {
    fn manuals() -> Vec<Manual> {
        let manuals = [
            Manual::point("target_changelevel", "Takes the players to another level when triggered."),
            Manual::brushes("trigger_changelevel", "Takes the players to another level when one enters it."),
        ];
        let map = "level$start, where start is the name of one there. A * before it forgets the levels so far";
        Vec::from(manuals.map(|manual| manual.key("map", Kind::Text, map)))
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self { exit: keys.get("map").and_then(Exit::parse), quiet_until: Tick::default() })
    }

    fn start(&mut self, me: &mut Me) {
        if me.common().model.is_some() {
            me.watch(me.bounds());
        }
    }

    fn revisit(&mut self, _: &mut Me) {
        self.quiet_until = Tick::default();
    }

    fn touch(&mut self, me: &mut Me, _: EntityId) {
        self.signal(me, &Signal::new(TRIGGER));
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == TRIGGER && me.now() >= self.quiet_until && !me.world.setting.mode.is_contest() {
            self.quiet_until = me.now().after(ticks(QUIET_SECONDS).into());
            match self.exit.clone() {
                None => me.tell("You have reached the end."),
                exit => me.world.exit = exit,
            }
        }
    }
}
