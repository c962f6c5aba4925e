//! Time that stands still while a game is paused.

use std::time::Duration;

/// Turns the times of a clock that always runs into those of one that stops for each pause.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pauses {
    /// How long those that are over have lasted.
    lost: Duration,
    since: Option<Duration>,
}

impl Pauses {
    /// Begins or ends one at the time `now`.
    pub fn set(&mut self, is_paused: bool, now: Duration) {
        if is_paused {
            self.since.get_or_insert(now);
        } else if let Some(since) = self.since.take() {
            self.lost += now.saturating_sub(since);
        }
    }

    /// Whether one is going on.
    pub fn is_paused(&self) -> bool {
        self.since.is_some()
    }

    /// How much of the time until `now` has been played.
    pub fn played(&self, now: Duration) -> Duration {
        self.since.unwrap_or(now).saturating_sub(self.lost)
    }
}
