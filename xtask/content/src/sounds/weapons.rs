//! The weapons, and what comes out of them. A shot is a crack, a weight, a roar and then the action.

use super::parts::{burst, clack, crackle, hiss, metal, modes, noise, thump, wander};
use super::wave::{Wave, glide, mix};

pub fn pistol() -> Wave {
    let shot = mix([
        (0.0, 1.0, burst(0.05).above(1500.0)),
        (0.0, 0.55, thump(130.0, 0.18)),
        (0.001, 1.0, burst(0.32).below(glide(7000.0, 1100.0, 0.16)).above(200.0)),
        (0.0, 0.22, Wave::tone(0.16, glide(2600.0, 500.0, 0.1), 0.4).dying()),
    ]);
    mix([
        (0.0, 1.0, shot.driven(2.5)),
        (0.004, 0.1, metal(1480.0, 0.4)),
        (0.02, 0.18, burst(0.8).around(650.0, 0.6)),
        (0.11, 0.13, clack(2100.0)),
    ])
}

pub fn shotgun() -> Wave {
    let shot = mix([
        (0.0, 0.9, burst(0.08).above(1100.0)),
        (0.0, 0.65, thump(72.0, 0.4)),
        (0.002, 1.0, burst(0.65).below(glide(7000.0, 700.0, 0.35))),
        (0.006, 0.6, burst(0.42).around(260.0, 0.9)),
    ]);
    mix([
        (0.0, 1.0, shot.driven(3.5)),
        (0.03, 0.2, burst(1.3).below(900.0)),
        (0.42, 0.3, clack(950.0)),
        (0.44, 0.07, noise(0.1).around(glide(1500.0, 2600.0, 0.1), 2.0).faded(0.03, 0.03)),
        (0.58, 0.4, clack(720.0)),
        (0.585, 0.1, thump(160.0, 0.08)),
    ])
}

pub fn launcher() -> Wave {
    let tube =
        mix([(0.0, 1.0, thump(62.0, 0.35)), (0.0, 0.8, burst(0.25).around(190.0, 3.0)), (0.0, 0.7, burst(0.09))]);
    let motor = noise(0.7).around(glide(2400.0, 500.0, 0.7), 0.8).shaped(wander(0.7, 50.0, 0.5)).faded(0.04, 0.64);
    mix([
        (0.0, 1.0, tube.driven(2.5)),
        (0.015, 0.75, motor),
        (0.0, 0.14, metal(310.0, 0.45)),
        (0.56, 0.11, clack(640.0)),
    ])
}

pub fn flare_gun() -> Wave {
    let pop =
        mix([(0.0, 1.0, thump(190.0, 0.16)), (0.0, 0.7, burst(0.12).around(520.0, 4.0)), (0.0, 0.5, burst(0.02))]);
    mix([
        (0.0, 1.0, pop.driven(1.8)),
        (0.02, 0.3, hiss(0.5, glide(2200.0, 4800.0, 0.4))),
        (0.03, 0.25, crackle(0.45, 260.0).above(1800.0).faded(0.02, 0.4)),
    ])
}

pub fn rocket_fly() -> Wave {
    let roar = noise(1.0).below(900.0).below(2500.0).shaped(wander(1.0, 40.0, 0.5));
    let tearing = crackle(1.0, 900.0).around(1400.0, 0.8).below(2500.0).below(3000.0);
    mix([(0.0, 1.0, roar), (0.0, 0.7, tearing), (0.0, 0.2, noise(1.0).around(1150.0, 16.0))]).looped(1.0)
}

pub fn flare_burn() -> Wave {
    mix([
        (0.0, 0.6, noise(1.3).around(3400.0, 0.8).shaped(wander(1.3, 14.0, 0.35))),
        (0.0, 0.45, noise(1.3).around(420.0, 0.7).shaped(wander(1.3, 19.0, 0.6))),
        (0.0, 1.0, crackle(1.3, 110.0).around(2600.0, 0.7)),
    ])
    .looped(1.3)
}

pub fn flare_bounce() -> Wave {
    let case = modes([(610.0, 1.0, 0.12), (1370.0, 0.7, 0.09), (2480.0, 0.4, 0.06), (3900.0, 0.2, 0.04)]);
    mix([
        (0.0, 1.0, case),
        (0.0, 0.5, burst(0.03)),
        (0.01, 0.35, crackle(0.16, 400.0).above(2500.0).faded(0.005, 0.15)),
    ])
}

pub fn ricochet() -> Wave {
    // The whine flutters as the slug tumbles.
    let whine = Wave::tone(0.3, glide(3900.0, 1700.0, 0.3), 0.1).shaped(wander(0.3, 110.0, 0.8)).faded(0.01, 0.28);
    mix([
        (0.0, 1.0, burst(0.07).around(2400.0, 0.7)),
        (0.0, 0.45, thump(240.0, 0.06)),
        (0.012, 0.2, whine),
        (0.03, 0.2, crackle(0.18, 200.0).around(3500.0, 1.0).faded(0.005, 0.17)),
    ])
}
