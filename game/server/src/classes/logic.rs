//! Entities with no place, which pass signals on.

use sconce_formats::Entity as Keys;
use serde::{Deserialize, Serialize};

use super::{fire, fires, has_flag, number, switched, switches};
use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::{Class, Common, Me, Signal, TRIGGER};

/// Of a counter.
const NO_MESSAGE: u32 = 1;
/// Of a timer.
const START_ON: u32 = 1;
/// A `trigger_always` waits this long at least, for the level to settle.
const SETTLING_SECONDS: f32 = 0.2;

#[derive(Serialize, Deserialize)]
pub(super) enum Relay {
    Plain,
    Always,
    Counter { left: u32, is_silent: bool },
}

impl Class for Relay {
    fn manuals() -> Vec<Manual> {
        let manuals = [
            Manual::point("trigger_relay", "Fires when triggered."),
            Manual::point("trigger_always", "Fires as the level begins."),
            Manual::point("trigger_counter", "Fires once it has been triggered enough times.")
                .number("count", 2.0, "How many")
                .flag(NO_MESSAGE, "Does not say how many are left"),
            Manual::brushes("func_areaportal", "Parts two areas of a compiled level. It passes a trigger on."),
        ];
        Vec::from(manuals.map(fires))
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        Some(match keys.classname() {
            "trigger_always" => {
                common.delay_seconds = common.delay_seconds.max(SETTLING_SECONDS);
                Self::Always
            }
            "trigger_counter" => {
                Self::Counter { left: number(keys, "count") as u32, is_silent: has_flag(keys, NO_MESSAGE) }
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

#[derive(Serialize, Deserialize)]
pub(super) struct Timer {
    wait_seconds: f32,
    random_seconds: f32,
    /// How long after the level begins its first wait does, if it is on from the start.
    first_seconds: f32,
    is_on: bool,
}

impl Class for Timer {
    fn manuals() -> Vec<Manual> {
        vec![
            Manual::point("func_timer", "Fires again and again while it is on. A trigger switches it.")
                .number("wait", 1.0, "Seconds between firings")
                .key("random", Kind::Amount, "The most that this varies by, either way")
                .key("pausetime", Kind::Amount, "Further seconds before the first, if it starts on")
                .flag(START_ON, "Starts on")
                .with(switches)
                .with(fires),
        ]
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        let wait_seconds = number(keys, "wait");
        let first_seconds = 1.0 + number(keys, "pausetime");
        Some(Self {
            wait_seconds,
            random_seconds: number(keys, "random"),
            first_seconds,
            is_on: has_flag(keys, START_ON),
        })
    }

    fn start(&mut self, me: &mut Me) {
        if self.is_on {
            self.wait(me, self.first_seconds);
        }
    }

    fn think(&mut self, me: &mut Me) {
        fire(me);
        self.wait(me, 0.0);
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if let Some(is_on) = switched(self.is_on, signal).filter(|&is_on| is_on != self.is_on) {
            self.is_on = is_on;
            if is_on { self.think(me) } else { me.stop_thinking() }
        }
    }
}

impl Timer {
    fn wait(&self, me: &mut Me, extra_seconds: f32) {
        let seconds = extra_seconds + self.wait_seconds + self.random_seconds * me.random();
        me.think_after(ticks(seconds));
    }
}
