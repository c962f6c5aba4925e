//! Doors, lifts and buttons.

use super::parts::{clack, clatter, crackle, hiss, metal, noise, ratchet, servo, thump, wander};
use super::wave::{Wave, glide, mix};

pub fn door_start() -> Wave {
    mix([
        (0.0, 0.8, clack(620.0)),
        (0.06, 1.0, metal(205.0, 0.35)),
        (0.06, 0.6, thump(95.0, 0.18)),
        (0.05, 0.28, hiss(0.4, glide(3400.0, 2000.0, 0.4))),
    ])
}

/// Rollers on a gritty track.
pub fn door_run() -> Wave {
    const SECONDS: f32 = 1.2;
    let layers = mix([
        (0.0, 1.0, noise(SECONDS).around(140.0, 1.6).shaped(wander(SECONDS, 11.0, 0.4))),
        (0.0, 0.6, crackle(SECONDS, 420.0).around(610.0, 5.0)),
        (0.0, 0.3, ratchet(SECONDS, 12.5, 470.0)),
    ]);
    layers.below(2200.0).looped(SECONDS)
}

pub fn door_stop() -> Wave {
    let slam = mix([(0.0, 0.8, thump(64.0, 0.4)), (0.0, 1.0, metal(118.0, 1.1)), (0.08, 0.35, clack(520.0))]);
    slam.driven(1.5)
}

pub fn lift_start() -> Wave {
    let motor = servo(0.4, glide(45.0, 110.0, 0.3)).faded(0.08, 0.25);
    mix([(0.0, 1.0, metal(260.0, 0.35)), (0.0, 0.7, thump(80.0, 0.2)), (0.03, 0.5, motor)])
}

/// A winch and its chain.
pub fn lift_run() -> Wave {
    const SECONDS: f32 = 1.2;
    let layers = mix([
        (0.0, 0.6, Wave::tone(SECONDS, 110.0, 0.7).shaped(wander(SECONDS, 9.0, 0.25))),
        (0.0, 0.7, noise(SECONDS).around(190.0, 1.0)),
        (0.0, 0.9, ratchet(SECONDS, 7.5, 760.0)),
    ]);
    layers.below(2200.0).looped(SECONDS)
}

pub fn lift_stop() -> Wave {
    mix([(0.0, 0.7, thump(70.0, 0.3)), (0.0, 0.9, metal(165.0, 0.8)), (0.05, 0.3, clatter(0.25, 5, [600.0, 1300.0]))])
}

pub fn button() -> Wave {
    mix([
        (0.0, 0.6, clack(1450.0)),
        (0.07, 1.0, clack(780.0)),
        (0.07, 0.5, thump(140.0, 0.1)),
        (0.07, 0.3, metal(640.0, 0.3)),
    ])
}
