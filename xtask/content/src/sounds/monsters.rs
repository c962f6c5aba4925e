//! The machines. Each has a register of its own, so that a player knows what is coming without looking: the sentry
//! whistles in the middle, the stoker sounds a horn below it, and the scuttler chatters above.

use super::parts::{burst, clack, clatter, crackle, hiss, metal, noise, ratchet, servo, thump, wander, whistle};
use super::wave::{Wave, glide, mix};

pub fn sentry_alert() -> Wave {
    mix([
        (0.0, 0.5, servo(0.14, glide(260.0, 520.0, 0.14)).faded(0.01, 0.09)),
        (0.12, 0.6, clack(1300.0)),
        (0.16, 0.8, whistle(0.13, glide(800.0, 880.0, 0.04)).faded(0.015, 0.09)),
        (0.3, 1.0, whistle(0.34, glide(1050.0, 1245.0, 0.07)).faded(0.02, 0.2)),
    ])
}

pub fn sentry_attack() -> Wave {
    let charge = servo(0.36, glide(240.0, 900.0, 0.36)).faded(0.2, 0.08);
    mix([(0.0, 0.9, clack(1000.0)), (0.07, 0.7, clack(1500.0)), (0.04, 0.9, charge)])
}

pub fn sentry_pain() -> Wave {
    let falter = servo(0.22, glide(620.0, 330.0, 0.22)).shaped(wander(0.22, 26.0, 0.9)).faded(0.01, 0.2);
    mix([(0.0, 1.0, metal(430.0, 0.4)), (0.0, 0.4, thump(150.0, 0.1)), (0.04, 0.4, falter)])
}

pub fn sentry_die() -> Wave {
    mix([
        (0.0, 1.0, metal(370.0, 0.6)),
        (0.0, 0.5, crackle(0.3, 500.0).above(1500.0).faded(0.005, 0.3)),
        (0.03, 0.3, whistle(0.55, glide(1245.0, 420.0, 0.55)).faded(0.02, 0.45)),
        (0.05, 0.35, servo(0.7, glide(480.0, 70.0, 0.7)).faded(0.02, 0.5)),
        (0.6, 0.7, thump(85.0, 0.3)),
        (0.6, 0.8, metal(210.0, 0.55)),
        (0.64, 0.5, clatter(0.45, 8, [500.0, 1900.0])),
    ])
}

pub fn stoker_alert() -> Wave {
    // Two reeds, a sour interval apart.
    let reed = |hz: f32| Wave::tone(0.9, glide(0.85 * hz, hz, 0.12), 0.88).around(glide(300.0, 620.0, 0.25), 1.2);
    let horn = mix([(0.0, 1.0, reed(87.0)), (0.0, 0.8, reed(123.0)), (0.0, 0.35, noise(0.9).around(700.0, 1.5))]);
    mix([(0.0, 0.6, metal(180.0, 0.35).below(1800.0)), (0.06, 1.0, horn.driven(1.8).below(2400.0).faded(0.07, 0.45))])
}

pub fn stoker_attack() -> Wave {
    let draught = noise(0.55).around(glide(220.0, 1500.0, 0.55), 2.0).shaped(wander(0.55, 30.0, 0.4)).faded(0.42, 0.1);
    mix([
        (0.0, 0.8, metal(240.0, 0.35)),
        (0.0, 0.6, thump(90.0, 0.18)),
        (0.06, 0.5, ratchet(0.36, glide(14.0, 30.0, 0.36), 520.0)),
        (0.05, 1.0, draught),
    ])
}

pub fn stoker_pain() -> Wave {
    mix([(0.0, 1.0, metal(145.0, 0.65)), (0.0, 0.5, thump(75.0, 0.22)), (0.05, 0.25, hiss(0.35, 2600.0))])
}

pub fn stoker_die() -> Wave {
    let rupture = mix([(0.0, 1.0, burst(0.5).below(glide(4000.0, 400.0, 0.3))), (0.0, 0.8, thump(58.0, 0.5))]);
    let groan = Wave::tone(0.9, glide(123.0, 45.0, 0.9), 0.88).around(glide(620.0, 200.0, 0.9), 1.5).faded(0.05, 0.6);
    mix([
        (0.0, 1.0, rupture.driven(2.0)),
        (0.0, 0.6, metal(128.0, 0.9)),
        (0.08, 0.45, groan),
        (0.1, 0.25, hiss(1.4, glide(4200.0, 1600.0, 1.4))),
        (0.8, 0.8, thump(52.0, 0.5)),
        (0.8, 0.9, metal(104.0, 0.85)),
        (0.85, 0.45, clatter(0.6, 9, [260.0, 1100.0])),
    ])
}

pub fn scuttler_alert() -> Wave {
    let chirp = |hz: f32| servo(0.06, glide(hz, 1.5 * hz, 0.06)).faded(0.008, 0.08);
    mix([
        (0.0, 0.9, ratchet(0.42, glide(26.0, 55.0, 0.4), 2300.0)),
        (0.1, 0.8, chirp(760.0)),
        (0.21, 0.9, chirp(850.0)),
        (0.32, 1.0, chirp(1010.0)),
    ])
}

pub fn scuttler_attack() -> Wave {
    let blade = noise(0.16).around(glide(2400.0, 5200.0, 0.16), 5.0).faded(0.11, 0.08);
    mix([(0.0, 0.7, ratchet(0.14, 65.0, 1800.0)), (0.08, 0.8, blade), (0.22, 1.0, metal(2050.0, 0.28))])
}

pub fn scuttler_pain() -> Wave {
    mix([(0.0, 1.0, metal(980.0, 0.25)), (0.02, 0.5, servo(0.13, glide(1300.0, 800.0, 0.13)).faded(0.005, 0.13))])
}

pub fn scuttler_die() -> Wave {
    // Its mainspring lets go.
    let twang = |time: f32| 310.0 * (1.0 + 0.1 * (time * 130.0).sin() * (-5.0 * time).exp());
    mix([
        (0.0, 1.0, metal(820.0, 0.35)),
        (0.01, 0.55, Wave::tone(0.7, twang, 0.7).around(glide(2400.0, 700.0, 0.5), 2.0).dying()),
        (0.05, 0.4, ratchet(0.6, glide(55.0, 8.0, 0.55), 2100.0).faded(0.01, 0.5)),
        (0.2, 0.5, clatter(0.45, 8, [1100.0, 3200.0])),
    ])
}
