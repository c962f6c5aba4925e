//! Footsteps: a heel, and a lighter toe just after it. Each kind takes a figure near 1 that makes one take of it.

use super::parts::{bubble, burst, clatter, crackle, metal, modes, noise, scatter, thump, wander};
use super::wav::companded;
use super::wave::{Wave, mix};

const DECIBELS: f32 = -23.0;
/// For each take: its figure, and how long the toe comes after the heel.
const TAKES: [(f32, f32); 3] = [(1.0, 0.055), (0.91, 0.07), (1.1, 0.045)];

pub fn take(strike: fn(f32) -> Wave, number: usize) -> Vec<u8> {
    let (figure, toe_seconds) = TAKES[number];
    companded(mix([(0.0, 1.0, strike(figure)), (toe_seconds, 0.4, strike(1.17 * figure))]), DECIBELS)
}

pub fn stone(figure: f32) -> Wave {
    mix([
        (0.0, 0.6, thump(115.0 * figure, 0.07)),
        (0.0, 1.0, burst(0.07 * figure).around(950.0 * figure, 0.9)),
        (0.004, 0.3, crackle(0.09 * figure, 900.0).around(3600.0, 0.8).faded(0.005, 0.13)),
    ])
}

pub fn plate(figure: f32) -> Wave {
    mix([
        (0.0, 0.6, thump(105.0 * figure, 0.09)),
        (0.0, 1.0, metal(265.0 * figure, 0.26)),
        (0.0, 0.5, burst(0.04 * figure).around(1900.0, 0.9)),
    ])
}

pub fn grate(figure: f32) -> Wave {
    mix([
        (0.0, 0.5, thump(120.0 * figure, 0.07)),
        (0.0, 1.0, metal(470.0 * figure, 0.2)),
        (0.012, 0.6, clatter(0.07 * figure, 4, [900.0, 2300.0])),
    ])
}

pub fn wood(figure: f32) -> Wave {
    let board = [(135.0, 1.0, 0.16), (228.0, 0.9, 0.12), (395.0, 0.7, 0.08), (680.0, 0.45, 0.05), (1130.0, 0.3, 0.03)];
    let knock = modes(board.map(|(hz, peak, seconds)| (hz * figure, peak, seconds)));
    mix([(0.0, 1.0, knock), (0.0, 0.5, burst(0.05 * figure).around(1200.0, 0.8).below(3000.0))])
}

pub fn earth(figure: f32) -> Wave {
    mix([
        (0.0, 0.7, thump(85.0 * figure, 0.09).faded(0.006, 0.01)),
        (0.0, 0.7, burst(0.13 * figure).around(420.0, 0.7)),
        (0.0, 0.7, crackle(0.11 * figure, 1600.0).around(1900.0 * figure, 0.7).faded(0.012, 0.15)),
    ])
}

pub fn water(figure: f32) -> Wave {
    let seconds = 0.22 * figure;
    mix([
        (0.0, 1.0, noise(seconds).around(1700.0, 0.6).shaped(wander(seconds, 45.0, 0.7)).faded(0.015, 0.26)),
        (0.01, 0.5, bubble(260.0 * figure)),
        (0.03, 0.6, scatter(seconds, 11, [550.0, 2200.0], bubble).faded(0.005, 0.2)),
    ])
}
