//! Sconces, lamps, mirrors and crystals.

use super::instruments::hz_of;
use super::parts::{bell, burst, clack, crackle, metal, modes, noise, ratchet, scatter, thump, wander};
use super::wave::{Wave, glide, mix};

/// A flint, and the gas catching.
pub fn ignite() -> Wave {
    let opening = |time: f32| 250.0 + 2200.0 * (time / 0.12) * (1.0 - time / 0.12).exp();
    let flare = noise(0.9).below(opening).shaped(wander(0.9, 17.0, 0.45)).faded(0.07, 0.8);
    mix([
        (0.0, 0.45, crackle(0.06, 1500.0).around(4200.0, 1.5).faded(0.003, 0.08)),
        (0.07, 1.0, flare),
        (0.08, 0.5, thump(68.0, 0.5).faded(0.04, 0.1)),
        (0.15, 0.3, crackle(0.75, 45.0).around(2300.0, 0.8).faded(0.05, 0.5)),
    ])
}

pub fn flame() -> Wave {
    mix([
        (0.0, 1.0, noise(2.6).around(170.0, 0.8).below(700.0).shaped(wander(2.6, 8.0, 0.6))),
        (0.0, 0.16, noise(2.6).around(1100.0, 0.6).shaped(wander(2.6, 5.0, 0.5))),
        (0.0, 1.0, crackle(2.6, 22.0).around(2100.0, 0.9)),
    ])
    .looped(2.6)
}

pub fn lamp_break() -> Wave {
    let shard = |hz: f32| modes([(hz, 1.0, 0.13), (1.53 * hz, 0.6, 0.08), (2.31 * hz, 0.4, 0.05)]);
    let arc = Wave::tone(0.16, 100.0, 0.96).above(700.0).shaped(wander(0.16, 40.0, 1.0)).faded(0.005, 0.15);
    mix([
        (0.0, 1.0, burst(0.16).above(2200.0)),
        (0.0, 0.55, thump(260.0, 0.08)),
        (0.0, 0.7, scatter(0.07, 14, [2000.0, 6500.0], shard)),
        (0.02, 0.3, arc),
        (0.16, 0.35, scatter(0.55, 16, [2800.0, 7500.0], shard).faded(0.05, 0.55)),
    ])
}

pub fn mirror_turn() -> Wave {
    mix([
        (0.0, 0.5, ratchet(0.38, 21.0, 1250.0)),
        (0.0, 0.2, noise(0.4).around(glide(520.0, 700.0, 0.4), 5.0).faded(0.08, 0.16)),
        (0.4, 1.0, clack(700.0)),
        (0.4, 0.35, metal(560.0, 0.45)),
    ])
}

/// An open fifth and its octave, which sits well with the music in either mode.
pub fn receiver() -> Wave {
    let notes = [("D5", 0.0), ("A5", 0.09), ("D6", 0.18), ("A6", 0.27)];
    let chime = mix(notes.map(|(note, start)| (start, 1.0 - start, bell(hz_of(note), 1.9))));
    let glow = Wave::tone(1.3, hz_of("D4"), 0.3).faded(0.25, 1.0);
    mix([(0.0, 1.0, chime.below(3500.0)), (0.0, 0.2, glow)])
}

pub fn respawn() -> Wave {
    let gathering = noise(0.3).around(glide(400.0, 1760.0, 0.3), 9.0).below(2500.0).faded(0.26, 0.1);
    mix([(0.0, 0.6, gathering), (0.25, 1.0, bell(hz_of("A5"), 0.6).below(2500.0)), (0.25, 0.5, bell(hz_of("D5"), 0.6))])
}
