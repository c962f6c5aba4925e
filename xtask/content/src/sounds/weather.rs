//! The sounds of the sky.

use super::parts::{burst, crackle, noise, wander};
use super::wave::{Wave, glide, mix};

/// It is played every two seconds, and each fades in as the last fades out.
pub fn rain() -> Wave {
    const SECONDS: f32 = 2.5;
    let fade = |seconds: f32| (seconds.min(SECONDS - seconds) / 0.5).clamp(0.0, 1.0).sqrt();
    mix([(0.0, 1.0, noise(SECONDS).around(2200.0, 0.5)), (0.0, 0.8, crackle(SECONDS, 140.0).around(3000.0, 1.0))])
        .shaped(fade)
}

pub fn thunder() -> Wave {
    const SECONDS: f32 = 4.5;
    let roll = noise(SECONDS).below(glide(500.0, 90.0, 2.0)).below(400.0).shaped(wander(SECONDS, 5.0, 0.7));
    mix([(0.0, 0.6, burst(0.5).below(glide(3000.0, 300.0, 0.4))), (0.05, 1.0, roll.faded(0.1, 3.5))]).driven(1.5)
}
