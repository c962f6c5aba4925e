//! The game's unit of time.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// How often the world is stepped.
pub const TICKS_PER_SECOND: u32 = 40;

/// The length of one tick.
pub const TICK: Duration = Duration::from_millis(1000 / TICKS_PER_SECOND as u64);

/// The length of one tick, in seconds.
pub const TICK_SECONDS: f64 = 1.0 / TICKS_PER_SECOND as f64;

/// A moment, counted in ticks since the level began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// The moment this many ticks on.
    pub fn after(self, ticks: u64) -> Self {
        Self(self.0.saturating_add(ticks))
    }

    /// The time since the level began.
    pub fn seconds(self) -> f64 {
        self.0 as f64 * TICK_SECONDS
    }
}
