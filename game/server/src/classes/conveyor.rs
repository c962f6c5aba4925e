//! A floor whose current can be switched.

use sconce_formats::Entity as Keys;
use serde::{Deserialize, Serialize};

use super::{has_flag, number, switched, switches};
use crate::manual::Manual;
use crate::{Class, Common, Me, Signal, TRIGGER};

const START_ON: u32 = 1;
const TOGGLE: u32 = 2;
const MAX_SPEED: f32 = 2000.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Conveyor {
    speed: f32,
    toggles: bool,
    was_triggered: bool,
}

impl Class for Conveyor {
    fn manuals() -> Vec<Manual> {
        let help = "While it is on, carries what is on it the way that its brushes' current contents point.";
        vec![
            Manual::brushes("func_conveyor", help)
                .number("speed", 100.0, "In units a second")
                .flag(START_ON, "Starts on")
                .flag(TOGGLE, "Each trigger switches it, and not only the first")
                .with(switches),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let speed = number(keys, "speed").clamp(-MAX_SPEED, MAX_SPEED);
        common.body.as_mut()?.belt_speed = if has_flag(keys, START_ON) { speed } else { 0.0 };
        Some(Self { speed, toggles: has_flag(keys, TOGGLE), was_triggered: false })
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        let is_spent = signal.name == TRIGGER && std::mem::replace(&mut self.was_triggered, true) && !self.toggles;
        me.change_body(|body| {
            if let Some(is_on) = switched(body.belt_speed != 0.0, signal).filter(|_| !is_spent) {
                body.belt_speed = if is_on { self.speed } else { 0.0 };
            }
        });
    }
}
