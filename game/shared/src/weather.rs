//! The time of day and the weather, as a server sets them in place of the level's own.

use serde::{Deserialize, Serialize};

/// The sky at one moment. A client moves from each to the next over [`GLIDE_SECONDS`](Self::GLIDE_SECONDS).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Weather {
    /// From 0 to 24. The sun rises at 6.
    pub hour: f32,
    /// How much of the sun is hidden, from 0 to 1.
    pub cloud: f32,
    /// From 0 to 1.
    pub rain: f32,
    /// From 0 to 1.
    pub fog: f32,
}

impl Weather {
    /// A server that sends one this often has the sun move evenly.
    pub const GLIDE_SECONDS: f32 = 2.0;

    /// A share of the way to the next, by the shorter way round the clock.
    pub fn towards(self, next: Self, share: f32) -> Self {
        let (mix, hours) =
            (|from: f32, to: f32| from + (to - from) * share, (next.hour - self.hour + 12.0).rem_euclid(24.0));
        let hour = (self.hour + (hours - 12.0) * share).rem_euclid(24.0);
        Self { hour, cloud: mix(self.cloud, next.cloud), rain: mix(self.rain, next.rain), fog: mix(self.fog, next.fog) }
    }

    pub(crate) fn is_in_range(&self) -> bool {
        [self.hour / 24.0, self.cloud, self.rain, self.fog].iter().all(|share| (0.0..=1.0).contains(share))
    }
}
