//! How many frames are drawn a second.

use std::time::Duration;

/// Long enough to read each figure.
const INTERVAL: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(crate) struct FrameRate {
    since: Duration,
    frames: u32,
    per_second: u32,
}

impl FrameRate {
    /// Counts a frame, and returns the latest figure.
    pub fn count(&mut self, now: Duration) -> u32 {
        let (elapsed, frames) = (now.saturating_sub(self.since), self.frames.saturating_add(1));
        self.frames = frames;
        if elapsed >= INTERVAL {
            *self = Self { since: now, frames: 0, per_second: (frames as f32 / elapsed.as_secs_f32()).round() as u32 };
        }
        self.per_second
    }
}
