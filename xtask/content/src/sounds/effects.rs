//! What goes with the cues.

use super::parts::{bubble, burst, clatter, crackle, noise, scatter, thump, wander};
use super::wave::{Wave, glide, mix};

pub fn explosion() -> Wave {
    let blast = mix([
        (0.0, 0.8, burst(0.12)),
        (0.0, 0.65, thump(46.0, 0.9)),
        (0.004, 1.0, burst(1.9).below(glide(5500.0, 300.0, 0.8)).shaped(wander(1.9, 32.0, 0.6))),
        (0.02, 0.6, crackle(0.9, 500.0).around(700.0, 0.6).dying()),
    ]);
    mix([
        (0.0, 1.0, blast.driven(4.0)),
        (0.1, 0.3, noise(1.9).below(220.0).shaped(wander(1.9, 6.0, 0.6)).faded(0.15, 1.75)),
        (0.35, 0.08, clatter(1.0, 14, [500.0, 2600.0])),
    ])
}

/// It is cued every half second, and each overlaps the next.
pub fn quake() -> Wave {
    let grinding = crackle(1.0, 90.0).around(330.0, 1.2).below(1200.0);
    mix([(0.0, 1.0, noise(1.0).around(60.0, 1.0).below(200.0)), (0.0, 0.6, grinding)]).faded(0.3, 0.6)
}

pub fn sparks() -> Wave {
    mix([(0.0, 1.0, crackle(0.3, 700.0).above(2000.0).faded(0.001, 0.33)), (0.0, 0.5, burst(0.1).around(4500.0, 1.0))])
}

pub fn splash() -> Wave {
    let spray = noise(0.6).around(glide(3200.0, 1600.0, 0.6), 0.6).shaped(wander(0.6, 35.0, 0.7)).faded(0.03, 0.6);
    mix([
        (0.0, 0.9, burst(0.16).around(900.0, 0.7)),
        (0.03, 0.7, bubble(170.0)),
        (0.02, 0.6, spray),
        (0.08, 0.55, scatter(0.6, 46, [400.0, 2600.0], bubble).faded(0.02, 0.6)),
    ])
}

pub fn splat() -> Wave {
    let squelch = burst(0.25).around(glide(1500.0, 380.0, 0.12), 2.5).below(2400.0);
    mix([(0.0, 1.0, squelch), (0.0, 0.5, thump(120.0, 0.1)), (0.03, 0.4, scatter(0.14, 5, [260.0, 700.0], bubble))])
}
