//! Brushes that stand where they were built. Some appear and vanish.

use sconce_formats::Entity as Keys;
use serde::{Deserialize, Serialize};

use super::{has_flag, switched, switches};
use crate::manual::Manual;
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

const TRIGGER_SPAWN: u32 = 1;
const TOGGLE: u32 = 2;
const START_ON: u32 = 4;

#[derive(Serialize, Deserialize)]
pub(super) struct Wall {
    /// If not, its target can only make it appear.
    toggles: bool,
}

impl Class for Wall {
    fn manuals() -> Vec<Manual> {
        let wall =
            Manual::brushes("func_wall", "Brushes that can come and go. They fire when used, and kill as they appear.")
                .flag(TRIGGER_SPAWN, "Appears when triggered")
                .flag(TOGGLE, "Each trigger switches it")
                .flag(START_ON, "It is there to begin with, and toggles");
        let illusion = Manual::brushes("func_illusionary", "Brushes that are seen, and block nothing.");
        let character = Manual::brushes("target_character", "A wall, in old levels one digit of a display.");
        Vec::from(
            [wall, illusion, character].map(|it| switches(it).signal("Show", "As TurnOn").signal("Hide", "As TurnOff")),
        )
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self { toggles: keys.classname() == "func_wall" && has_flag(keys, TOGGLE | START_ON) })
    }

    fn used(&mut self, me: &mut Me, _: EntityId) {
        me.fire_targets();
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match (signal.name.as_str(), switched(me.is_present(), signal)) {
            (name @ ("show" | "hide"), _) => me.set_present(name == "show"),
            (name, Some(is_present)) => me.set_present(is_present || (name == TRIGGER && !self.toggles)),
            _ => {}
        }
    }
}
