//! Entities with no place, which pass signals on.

use sconce_formats::Entity as Keys;

use super::{has_flag, number_or, switched};
use crate::events::ticks;
use crate::{Class, Common, Me, Signal, TRIGGER};

/// Of a counter.
const NO_MESSAGE: u32 = 1;
/// Of a timer.
const START_ON: u32 = 1;
/// A `trigger_always` waits this long at least, for the level to settle.
const SETTLING_SECONDS: f32 = 0.2;

pub(super) enum Relay {
    Plain,
    Always,
    Counter { left: u32, is_silent: bool },
}

impl Class for Relay {
    const NAMES: &'static [&'static str] = &["trigger_relay", "trigger_always", "trigger_counter", "func_areaportal"];

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        Some(match keys.classname() {
            "trigger_always" => {
                common.delay_seconds = common.delay_seconds.max(SETTLING_SECONDS);
                Self::Always
            }
            "trigger_counter" => {
                Self::Counter { left: number_or(keys, "count", 2.0) as u32, is_silent: has_flag(keys, NO_MESSAGE) }
            }
            _ => Self::Plain,
        })
    }

    fn start(&mut self, me: &mut Me) {
        if matches!(self, Self::Always) {
            fire(me);
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match self {
            _ if signal.name != TRIGGER => {}
            Self::Counter { left: 0, .. } => {}
            Self::Counter { left, is_silent } => {
                *left -= 1;
                if !*is_silent {
                    me.tell(&if *left == 0 { "That is all of them.".into() } else { format!("{left} left.") });
                }
                if *left == 0 {
                    fire(me);
                }
            }
            _ => fire(me),
        }
    }
}

pub(super) struct Timer {
    wait_seconds: f32,
    /// How long after the level begins it first fires, if it is on from the start.
    first_seconds: f32,
    is_on: bool,
}

impl Class for Timer {
    const NAMES: &'static [&'static str] = &["func_timer"];

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        let wait_seconds = number_or(keys, "wait", 1.0);
        let first_seconds = 1.0 + number_or(keys, "pausetime", 0.0) + wait_seconds;
        Some(Self { wait_seconds, first_seconds, is_on: has_flag(keys, START_ON) })
    }

    fn start(&mut self, me: &mut Me) {
        if self.is_on {
            me.think_after(ticks(self.first_seconds));
        }
    }

    fn think(&mut self, me: &mut Me) {
        fire(me);
        me.think_after(ticks(self.wait_seconds));
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if let Some(is_on) = switched(self.is_on, signal).filter(|&is_on| is_on != self.is_on) {
            self.is_on = is_on;
            if is_on { self.think(me) } else { me.stop_thinking() }
        }
    }
}

fn fire(me: &mut Me) {
    me.fire_targets();
    me.emit(TRIGGER);
}
