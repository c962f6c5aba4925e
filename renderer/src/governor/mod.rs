//! Dynamic resolution: chooses each frame's scale from the times of those before it. It reads no clock.
//!
//! It reckons as if a frame's whole cost went with its pixels. Part of the cost is in fact fixed, so a change of scale
//! always does a little less than was reckoned: the scale closes in from one side, and cannot swing.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::time::Duration;

use glam::UVec2;

use crate::{DeviceKind, Settings};

/// Scales are steps down from the largest, each with 11% fewer pixels. Images are made anew only at a change of step.
const STEPS_PER_HALVING: f32 = 12.0;
/// The share of a frame's period that a change aims to fill, and the share over which the scale falls. Between the
/// two it is left alone.
const AIM: f32 = 0.85;
const TOO_FULL: f32 = 0.94;
/// The scale falls on the median of this many frames, so a hitch of two, as when a shader compiles, moves nothing.
const FRAMES_TO_FALL: usize = 5;
/// The scale rises only when this share of a whole second's frames would still have been within the aim.
const SHARE_TO_RISE: f32 = 0.9;
/// No more frames than this are weighed, whatever the target.
const MOST_FRAMES: usize = 240;
const LEAST_SCALE: f32 = 0.02;
/// The fewest rows that are traced. With fewer, a GPU's picture is not worth its speed, and a CPU's is not legible.
const LEAST_ROWS: f32 = 360.0;
const LEAST_SOFTWARE_ROWS: f32 = 108.0;

pub struct Governor {
    least_rows: f32,
    starts_at_floor: bool,
    /// What the last frame was given.
    scale: Option<f32>,
    /// The GPU's seconds for the latest frames at that scale, oldest first.
    times: VecDeque<f32>,
}

impl Governor {
    /// A software device starts at its floor, since a single frame at full size could take it many seconds.
    pub fn new(device: DeviceKind) -> Self {
        let is_software = device == DeviceKind::Software;
        let least_rows = if is_software { LEAST_SOFTWARE_ROWS } else { LEAST_ROWS };
        Self { least_rows, starts_at_floor: is_software, scale: None, times: VecDeque::new() }
    }

    pub fn scale(&self) -> Option<f32> {
        self.scale
    }

    /// Takes the GPU's time for a finished frame. Those that were in flight at a change of scale are of no use.
    pub fn observe(&mut self, scale: f32, time: Duration) {
        if self.scale == Some(scale) {
            if self.times.len() == MOST_FRAMES {
                self.times.pop_front();
            }
            self.times.push_back(time.as_secs_f32());
        }
    }

    /// The scale for the next frame, whose output is `size` pixels.
    pub fn choose(&mut self, settings: &Settings, size: UVec2) -> f32 {
        let most = if settings.scale < 1.0 { settings.scale.max(LEAST_SCALE) } else { 1.0 };
        let scale = match settings.target_fps.filter(|fps| fps.is_finite() && *fps > 0.0) {
            None => most,
            Some(fps) => {
                let least = (self.least_rows / size.min_element() as f32).max(LEAST_SCALE).min(most);
                let steps_down_to = |scale: f32| (most / scale).log2() * STEPS_PER_HALVING;
                let last_step = steps_down_to(least).ceil();
                let now = self.scale.unwrap_or(if self.starts_at_floor { least } else { most });
                let step = if now <= least { last_step } else { steps_down_to(now).round() };
                let step = (step + self.steps_to_take(fps)).clamp(0.0, last_step);
                (most * (-step / STEPS_PER_HALVING).exp2()).max(least)
            }
        };
        if self.scale.replace(scale) != Some(scale) {
            tracing::debug!("tracing at scale {scale:.3}");
            self.times.clear();
        }
        scale
    }

    /// Positive is towards fewer pixels.
    fn steps_to_take(&self, fps: f32) -> f32 {
        let steps_to_aim = |load: f32| ((load / AIM).sqrt().log2() * STEPS_PER_HALVING).ceil();
        if let Some(load) = self.quantile(FRAMES_TO_FALL, 0.5).map(|time| time * fps).filter(|&load| load > TOO_FULL) {
            return steps_to_aim(load);
        }
        let second = (fps as usize).clamp(FRAMES_TO_FALL, MOST_FRAMES);
        self.quantile(second, SHARE_TO_RISE).map_or(0.0, |time| steps_to_aim(time * fps).min(0.0))
    }

    /// The time that `share` of the latest `frames` were within, once there have been that many.
    fn quantile(&self, frames: usize, share: f32) -> Option<f32> {
        let mut latest: Vec<_> = self.times.range(self.times.len().checked_sub(frames)?..).copied().collect();
        Some(*latest.select_nth_unstable_by(((frames - 1) as f32 * share) as usize, f32::total_cmp).1)
    }
}
