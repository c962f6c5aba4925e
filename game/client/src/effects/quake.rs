//! Shaking the view. It turns and does not move, so the eye cannot be shaken into a wall.

use glam::{EulerRot, Quat};
use sconce_scene::Frame;

use super::CueEffect;

pub(super) const EFFECT: CueEffect = CueEffect::new(SECONDS + EASE_SECONDS, |canvas| {
    let left = (SECONDS + EASE_SECONDS - canvas.age_seconds) / EASE_SECONDS;
    canvas.shake(canvas.strength * left.min(1.0));
});

/// It is at full strength until the next cue of a longer quake is due, and then dies away.
const SECONDS: f32 = 0.5;
const EASE_SECONDS: f32 = 0.25;
/// How far a shake of strength 1 turns the view, and the strongest that is shown.
const RADIANS: f32 = 0.008;
const STRONGEST: f32 = 4.0;
/// In radians a second, two for each axis. They share no beat, so the shaking never seems to repeat.
const RATES: [[f64; 2]; 3] = [[37.0, 59.0], [43.0, 71.0], [29.0, 53.0]];

pub(super) fn shake(frame: &mut Frame, strength: f32) {
    if strength > 0.0 {
        let wave = |rates: [f64; 2]| rates.map(|rate| (rate * frame.time_seconds).sin() as f32 / 2.0).iter().sum();
        let [yaw, pitch, roll]: [f32; 3] = RATES.map(wave).map(|wave: f32| wave * RADIANS * strength.min(STRONGEST));
        frame.camera.rotation *= Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
    }
}
