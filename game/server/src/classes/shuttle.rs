//! What doors, buttons and lifts share: they go out from a home, wait, and come back.

use sconce_formats::Entity as Keys;
use sconce_shared::{Course, Stance};

use super::travel::Pace;
use super::{number_or, switch};
use crate::Me;
use crate::events::ticks;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    Home,
    Leaving,
    Away,
    Returning,
}

pub(super) struct Shuttle {
    pub home: Stance,
    pub away: Stance,
    pub phase: Phase,
    /// How long it stays away, unless that is until it is called back.
    pub wait_ticks: Option<u32>,
    pub is_locked: bool,
    pace: Pace,
}

impl Shuttle {
    /// Its two ends are for the class to set, once it knows its size.
    pub fn new(keys: &Keys, pace: Pace, wait_seconds: f32) -> Self {
        let wait_seconds = number_or(keys, "wait", wait_seconds);
        let (home, away) = Default::default();
        let (wait_ticks, is_locked) =
            ((wait_seconds >= 0.0).then(|| ticks(wait_seconds)), switch(keys, "locked") == Some(true));
        Self { home, away, phase: Phase::Home, wait_ticks, is_locked, pace }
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

    /// Follows `Lock` and `Unlock`, and ignores other signals.
    pub fn mind_lock(&mut self, signal: &str) {
        self.is_locked = signal == "lock" || (self.is_locked && signal != "unlock");
    }

    fn wait(&self, me: &mut Me) {
        self.wait_ticks.into_iter().for_each(|ticks| me.think_after(ticks));
    }
}
