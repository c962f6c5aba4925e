//! What only the player hears. They are a machine too, so they have no voice: a blow rings their case.

use super::instruments::hz_of;
use super::parts::{bell, burst, clack, clatter, metal, modes, noise, ratchet, servo, thump};
use super::wave::{Wave, glide, mix};

pub fn jump() -> Wave {
    let spring = noise(0.17).around(glide(500.0, 1500.0, 0.17), 1.5).faded(0.03, 0.18);
    mix([(0.0, 0.8, thump(125.0, 0.09)), (0.0, 1.0, spring), (0.02, 0.25, clatter(0.07, 2, [1700.0, 2600.0]))])
}

pub fn land() -> Wave {
    mix([
        (0.0, 0.8, thump(78.0, 0.24)),
        (0.0, 0.8, burst(0.14).around(380.0, 0.7)),
        (0.025, 0.35, clatter(0.1, 4, [900.0, 2400.0])),
    ])
}

pub fn pain() -> Wave {
    let blow = mix([
        (0.0, 0.7, thump(88.0, 0.25)),
        (0.0, 0.9, burst(0.13).around(700.0, 0.8)),
        (0.0, 1.0, metal(235.0, 0.55)),
    ]);
    blow.driven(2.5)
}

/// A last blow, and the works running down.
pub fn death() -> Wave {
    mix([
        (0.0, 1.0, pain()),
        (0.0, 0.6, bell(hz_of("D3"), 2.0)),
        (0.05, 0.35, servo(1.2, glide(220.0, 35.0, 1.2)).faded(0.05, 1.0)),
        (0.1, 0.2, ratchet(1.3, glide(20.0, 3.0, 1.1), 900.0)),
        (0.42, 0.7, land()),
    ])
    .below(2400.0)
}

pub fn draw() -> Wave {
    let slide = noise(0.15).around(glide(1100.0, 2700.0, 0.15), 2.0).faded(0.08, 0.1);
    mix([(0.0, 0.45, clack(1650.0)), (0.02, 0.3, slide), (0.17, 1.0, clack(1080.0)), (0.17, 0.35, thump(170.0, 0.06))])
}

/// High and short, so that it is heard through the shot.
pub fn hit() -> Wave {
    modes([(hz_of("D7"), 1.0, 0.14), (hz_of("A7"), 0.5, 0.09), (hz_of("D6"), 0.4, 0.07)])
}

pub fn pick_up() -> Wave {
    let chime = |note| bell(hz_of(note), 0.45);
    mix([(0.0, 0.6, clack(900.0)), (0.03, 0.7, chime("A5")), (0.1, 1.0, chime("D6"))]).below(3200.0)
}

pub fn menu_move() -> Wave {
    clack(1500.0)
}

pub fn menu_accept() -> Wave {
    mix([(0.0, 0.8, clack(1000.0)), (0.01, 1.0, bell(hz_of("D5"), 0.4)), (0.06, 0.8, bell(hz_of("A5"), 0.4))])
        .below(3000.0)
}

pub fn menu_back() -> Wave {
    mix([(0.0, 0.8, clack(700.0)), (0.01, 1.0, bell(hz_of("A4"), 0.3))]).below(3000.0)
}
