//! Loops for levels to place. Their lengths differ, so that two together take long to come round.

use super::parts::{bubble, clack, crackle, hiss, metal, noise, ratchet, scatter, thump, wander};
use super::wave::{Wave, mix};

pub fn furnace() -> Wave {
    const SECONDS: f32 = 4.2;
    mix([
        (0.0, 1.0, noise(SECONDS).around(75.0, 1.0).below(220.0).shaped(wander(SECONDS, 1.6, 0.35))),
        (0.0, 0.8, noise(SECONDS).around(260.0, 0.7).below(1200.0).shaped(wander(SECONDS, 7.0, 0.5))),
        (0.0, 0.5, crackle(SECONDS, 30.0).around(1500.0, 1.2).below(2800.0)),
    ])
    .looped(SECONDS)
}

/// Two strokes of a beam engine, over its gears.
pub fn machinery() -> Wave {
    const SECONDS: f32 = 3.2;
    let stroke = |hz: f32| {
        mix([
            (0.0, 0.8, thump(56.0, 0.5)),
            (0.0, 0.6, metal(hz, 0.7)),
            (0.22, 0.22, hiss(0.5, 1500.0)),
            (0.8, 0.55, thump(70.0, 0.3)),
            (0.8, 0.4, clack(3.0 * hz)),
            (1.2, 0.25, metal(2.6 * hz, 0.3)),
        ])
    };
    let layers = mix([
        (0.0, 1.0, stroke(132.0)),
        (1.6, 0.9, stroke(141.0)),
        (0.0, 0.13, ratchet(SECONDS, 10.0, 880.0)),
        (0.0, 0.25, noise(SECONDS).around(130.0, 1.5).shaped(wander(SECONDS, 2.5, 0.3))),
    ]);
    layers.below(2600.0).below(3200.0).looped(SECONDS)
}

pub fn steam() -> Wave {
    const SECONDS: f32 = 2.2;
    mix([
        (0.0, 1.0, noise(SECONDS).around(3800.0, 0.8).shaped(wander(SECONDS, 6.0, 0.15))),
        (0.0, 0.35, noise(SECONDS).around(900.0, 0.8).shaped(wander(SECONDS, 13.0, 0.35))),
        (0.0, 0.2, noise(SECONDS).around(2750.0, 25.0)),
    ])
    .looped(SECONDS)
}

/// A running channel is almost nothing but bubbles.
pub fn water() -> Wave {
    const SECONDS: f32 = 3.8;
    mix([
        (0.0, 0.9, scatter(SECONDS, 130, [260.0, 800.0], bubble)),
        (0.0, 0.8, scatter(SECONDS, 620, [700.0, 3000.0], bubble)),
        (0.0, 0.5, noise(SECONDS).around(900.0, 0.6).below(2200.0).below(3200.0).shaped(wander(SECONDS, 3.0, 0.4))),
    ])
    .looped(SECONDS)
}

pub fn drips() -> Wave {
    const SECONDS: f32 = 5.3;
    // Each is answered by the far wall.
    let drip = |hz: f32| mix([(0.0, 1.0, bubble(hz)), (0.13, 0.2, bubble(hz)), (0.29, 0.07, bubble(hz))]);
    let (near, far) = (scatter(SECONDS, 5, [850.0, 1700.0], drip), scatter(SECONDS, 9, [1200.0, 2500.0], drip));
    mix([(0.0, 1.0, near), (0.0, 0.25, far)]).looped(SECONDS)
}

pub fn wind() -> Wave {
    const SECONDS: f32 = 6.6;
    let gust = wander(SECONDS, 0.35, 0.4);
    // It howls higher as it blows harder.
    let howl = |hz: f32, sharpness| {
        noise(SECONDS).around(move |time: f32| hz * gust(time).sqrt(), sharpness).shaped(gust).below(1800.0)
    };
    mix([(0.0, 1.0, howl(240.0, 0.9)), (0.0, 0.55, howl(520.0, 11.0)), (0.0, 0.25, howl(830.0, 16.0))]).looped(SECONDS)
}

/// A dynamo. Each note has a whole number of cycles in the loop, and two of them beat once in it.
pub fn hum() -> Wave {
    const SECONDS: f32 = 1.6;
    let note = |hz, richness| Wave::tone(SECONDS, hz, richness);
    let layers = [(0.0, 1.0, note(55.0, 0.72)), (0.0, 0.5, note(110.625, 0.5)), (0.0, 0.03, note(880.0, 0.0))];
    mix(layers).looped(SECONDS)
}
