//! Brushes that stand where they were built. Some appear and vanish.

use sconce_formats::Entity as Keys;

use super::{has_flag, switched};
use crate::{Class, Common, Me, Signal, TRIGGER};

const TOGGLE: u32 = 2;
const START_ON: u32 = 4;

pub(super) struct Wall {
    /// If not, its target can only make it appear.
    toggles: bool,
}

impl Class for Wall {
    const NAMES: &'static [&'static str] =
        &["func_wall", "func_illusionary", "func_conveyor", "func_object", "target_character"];

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self { toggles: keys.classname() == "func_wall" && has_flag(keys, TOGGLE | START_ON) })
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if let Some(is_present) = switched(me.is_present(), signal) {
            me.set_present(is_present || (signal.name == TRIGGER && !self.toggles));
        }
    }
}
