//! What doors, buttons and lifts share: they go out from a home, wait, and come back.

use sconce_formats::Entity as Keys;
use sconce_shared::{Course, Stance};
use serde::{Deserialize, Serialize};

use super::travel::Pace;
use super::{number, switch};
use crate::Me;
use crate::events::ticks;
use crate::manual::{Kind, Manual};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Phase {
    Home,
    Leaving,
    Away,
    Returning,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Shuttle {
    pub home: Stance,
    pub away: Stance,
    pub phase: Phase,
    /// How long it stays away, unless that is until it is called back.
    pub wait_ticks: Option<u32>,
    pub is_locked: bool,
    pub pace: Pace,
}

impl Shuttle {
    /// Its two ends are for the class to set, once it knows its size.
    pub fn new(keys: &Keys) -> Self {
        let (pace, wait_seconds) = (Pace::of(keys), number(keys, "wait"));
        let (home, away) = Default::default();
        let (wait_ticks, is_locked) =
            ((wait_seconds >= 0.0).then(|| ticks(wait_seconds)), switch(keys, "locked") == Some(true));
        Self { home, away, phase: Phase::Home, wait_ticks, is_locked, pace }
    }

    /// The keys and signals that it takes, beside its pace's.
    pub fn keys(manual: Manual, wait_seconds: f32) -> Manual {
        manual
            .number("wait", wait_seconds, "Seconds before it goes back. At -1 it never does by itself")
            .key("locked", Kind::Switch, "It starts locked")
            .signal("Lock", "It no longer works")
            .signal("Unlock", "It works again")
            .signal("LockToggle", "Does the other")
    }

    pub fn begin_away(&mut self, me: &mut Me) {
        self.phase = Phase::Away;
        me.steer(Course::at(self.away));
    }

    pub fn is_out(&self) -> bool {
        matches!(self.phase, Phase::Leaving | Phase::Away)
    }

    /// True if it sets off. One that is already away begins its wait again.
    pub fn leave(&mut self, me: &mut Me) -> bool {
        let sets_off = !self.is_out();
        if sets_off {
            self.phase = Phase::Leaving;
            self.pace.go(me, self.away);
        } else if self.phase == Phase::Away {
            self.wait(me);
        }
        sets_off
    }

    pub fn come_back(&mut self, me: &mut Me) {
        if self.is_out() {
            self.phase = Phase::Returning;
            self.pace.go(me, self.home);
        }
    }

    /// Goes on to the next phase, and returns it.
    pub fn think(&mut self, me: &mut Me) -> Phase {
        match self.phase {
            Phase::Leaving => {
                self.phase = Phase::Away;
                self.wait(me);
            }
            Phase::Away => self.come_back(me),
            Phase::Returning | Phase::Home => self.phase = Phase::Home,
        }
        self.phase
    }

    /// Follows the signals for its lock, and ignores others.
    pub fn mind_lock(&mut self, signal: &str) {
        match signal {
            "lock" | "unlock" => self.is_locked = signal == "lock",
            "locktoggle" => self.is_locked ^= true,
            _ => {}
        }
    }

    fn wait(&self, me: &mut Me) {
        self.wait_ticks.into_iter().for_each(|ticks| me.think_after(ticks));
    }
}
