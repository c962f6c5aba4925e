//! What a player can choose about the picture.

use std::time::Duration;

use sconce_renderer::{DeviceKind, Quality, Settings, View};
use sconce_scene::Camera;

use crate::variables::{Number, Words};

pub const QUALITY: Words<Quality> =
    Words(&[("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High)]);
pub const SCALE: Number = Number(0.1, 1.0);
pub const VIEW: Words<View> = Words(&[
    ("picture", View::Picture),
    ("albedo", View::Albedo),
    ("normals", View::Normals),
    ("motion", View::Motion),
    ("direct", View::Direct),
    ("indirect", View::Indirect),
    ("variance", View::Variance),
    ("history", View::History),
    ("split", View::Split),
]);

/// Frames that the denoiser and the exposure need before a screenshot is worth keeping.
pub const SETTLING_FRAMES: u32 = 16;

/// On a faster display, a path tracer's time is better spent on pixels than on more frames than this.
const MOST_AUTOMATIC_FPS: f32 = 90.0;
/// For a display that does not say.
const USUAL_REFRESH_HZ: f32 = 60.0;
/// Enough to steer by, and within reach of a few cores.
const SOFTWARE_FPS: f32 = 10.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Video {
    pub quality: Quality,
    /// With none, it follows `target_fps`.
    pub scale: Option<f32>,
    /// With none, it suits the device and the display.
    pub target_fps: Option<f32>,
    /// Zero is no cap.
    pub max_fps: u32,
    pub vsync: bool,
    pub exposure_stops: f32,
    pub bloom: f32,
    pub view: View,
}

impl Default for Video {
    fn default() -> Self {
        let (Settings { quality, view, .. }, bloom) = (Settings::default(), Camera::default().bloom);
        Self { quality, scale: None, target_fps: None, max_fps: 0, vsync: true, exposure_stops: 0.0, bloom, view }
    }
}

impl Video {
    /// The renderer's settings, at scale 1 where that is automatic.
    pub fn settings(&self) -> Settings {
        let settings = Settings::default().with_quality(self.quality).with_view(self.view);
        settings.with_scale(self.scale.unwrap_or(1.0)).with_vsync(self.vsync)
    }

    /// The same for a window, where an automatic scale holds a frame rate.
    pub fn window_settings(&self, device: DeviceKind, refresh_hz: Option<f32>) -> Settings {
        let target_fps = self.target_fps.unwrap_or_else(|| automatic_fps(device, refresh_hz));
        let target_fps = if self.max_fps > 0 { target_fps.min(self.max_fps as f32) } else { target_fps };
        if self.scale.is_some() { self.settings() } else { self.settings().with_target_fps(target_fps) }
    }

    /// The least time from one frame to the next.
    pub fn frame_interval(&self) -> Duration {
        Duration::from_secs(1).checked_div(self.max_fps).unwrap_or_default()
    }

    /// Lays the player's choices over the game's camera.
    pub fn adjust(&self, camera: &mut Camera) {
        (camera.exposure, camera.bloom) = (camera.exposure.brighter(self.exposure_stops), self.bloom);
    }
}

/// On a GPU this divides the display's rate, so that each frame is shown for equally long.
pub fn automatic_fps(device: DeviceKind, refresh_hz: Option<f32>) -> f32 {
    if device == DeviceKind::Software {
        return SOFTWARE_FPS;
    }
    let refresh_hz = refresh_hz.filter(|&hz| hz >= 1.0).unwrap_or(USUAL_REFRESH_HZ);
    refresh_hz / (refresh_hz / MOST_AUTOMATIC_FPS).ceil()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_aims_for_a_whole_fraction_of_the_displays_rate() {
        let rates = [Some(60.0), Some(75.0), Some(144.0), Some(240.0), Some(0.0), None];
        assert_eq!(rates.map(|hz| automatic_fps(DeviceKind::Discrete, hz)), [60.0, 75.0, 72.0, 80.0, 60.0, 60.0]);
    }
}
