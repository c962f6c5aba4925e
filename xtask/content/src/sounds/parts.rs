//! The small sounds that the others are made of.
//!
//! Whatever is random in one is seeded by its own figures, so that changing one sound changes no other.

use std::f32::consts::TAU;

use fastrand::Rng;

use super::wave::{Curve, RATE, Wave, glide, mix};

/// How many ways a piece of metal rings.
const MODES: usize = 36;

pub fn dice(figure: f32) -> Rng {
    Rng::with_seed(figure.to_bits().into())
}

/// Evenly by ratio, between two numbers.
pub fn between(dice: &mut Rng, [least, most]: [f32; 2]) -> f32 {
    least * (most / least).powf(dice.f32())
}

/// White.
pub fn noise(seconds: f32) -> Wave {
    let mut dice = dice(seconds);
    Wave::new(seconds, |_| dice.f32() + dice.f32() - 1.0)
}

pub fn burst(seconds: f32) -> Wave {
    noise(seconds).dying()
}

/// A curve that wanders about 1 by up to `depth`, at about a rate, and comes round after `seconds`.
pub fn wander(seconds: f32, hz: f32, depth: f32) -> impl Fn(f32) -> f32 + Copy {
    let mut dice = dice(seconds * hz);
    let waves = [0.35, 0.6, 1.0, 1.45, 2.3].map(|ratio| ((seconds * hz * ratio).ceil() / seconds, dice.f32()));
    move |time| 1.0 + depth * waves.iter().map(|(hz, phase)| (TAU * (hz * time + phase)).sin()).sum::<f32>() / 3.5
}

/// Sines that die away, each with its frequency, its height and its time.
pub fn modes(modes: impl IntoIterator<Item = (f32, f32, f32)>) -> Wave {
    let heard = modes.into_iter().filter(|&(hz, ..)| hz < 0.47 * RATE);
    // If all set off the same way, they would make one spike.
    let signed = heard.zip([1.0, -1.0, -1.0, 1.0].into_iter().cycle());
    mix(signed.map(|((hz, peak, seconds), sign)| (0.0, sign * peak, Wave::tone(seconds, hz, 0.0).dying())))
}

/// A struck plate. Its modes are in no tune with each other, and the higher ones die sooner.
pub fn metal(hz: f32, seconds: f32) -> Wave {
    let (mut dice, mut ratio) = (dice(hz), 1.0_f32);
    let ring = modes((0..MODES).map(|_| {
        let mode = (hz * ratio, between(&mut dice, [0.4, 1.0]) / ratio.powf(0.4), seconds / ratio.powf(0.3));
        ratio += between(&mut dice, [0.1, 0.55]) * ratio.sqrt();
        mode
    }));
    mix([(0.0, 1.0, ring), (0.0, 0.5, burst(0.025).above(hz))])
}

/// A small tuned bell: a note, a twin that beats against it, and overtones that are soon gone.
pub fn bell(hz: f32, seconds: f32) -> Wave {
    let partials = [(1.0, 1.0, 1.0), (1.002, 0.35, 0.9), (2.0, 0.3, 0.55), (3.01, 0.16, 0.3), (4.17, 0.08, 0.12)];
    modes(partials.map(|(ratio, peak, share)| (hz * ratio, peak, seconds * share)))
}

/// The weight of a blow: a low note that falls into place, and enough noise that it is not a drum.
pub fn thump(hz: f32, seconds: f32) -> Wave {
    let note = Wave::tone(seconds, |time: f32| hz * (1.0 + 0.9 * (-time / 0.012).exp()), 0.25).dying();
    mix([(0.0, 0.8, note), (0.0, 1.0, burst(0.8 * seconds).around(3.0 * hz, 0.7).below(12.0 * hz))])
}

/// A latch, a pawl or a bolt.
pub fn clack(hz: f32) -> Wave {
    mix([(0.0, 1.0, burst(0.035).around(1.5 * hz, 1.5)), (0.0, 0.6, metal(hz, 0.09))])
}

/// A small motor, with the flutter of its gears.
pub fn servo(seconds: f32, hz: impl Curve + Copy) -> Wave {
    let whine = Wave::tone(seconds, hz, 0.8).around(|time: f32| 3.0 * hz.at(time), 1.2);
    let gears = noise(seconds).around(|time: f32| 7.0 * hz.at(time), 3.0);
    mix([(0.0, 1.0, whine), (0.0, 0.45, gears)]).shaped(wander(seconds, 45.0, 0.4))
}

/// Steam through a pipe: a note, and the breath around it.
pub fn whistle(seconds: f32, hz: impl Curve + Copy) -> Wave {
    let waver = wander(seconds, 24.0, 0.006);
    let note = Wave::tone(seconds, |time: f32| hz.at(time) * waver(time), 0.35);
    let breath = noise(seconds).around(|time: f32| 2.0 * hz.at(time), 2.0);
    mix([(0.0, 1.0, note), (0.0, 0.6, noise(seconds).around(hz, 14.0)), (0.0, 0.35, breath)])
}

/// Steam let go.
pub fn hiss(seconds: f32, hz: impl Curve) -> Wave {
    noise(seconds).around(hz, 0.9).faded(0.012, 0.85 * seconds)
}

/// Ticks at random, a few of them much louder than the rest.
pub fn crackle(seconds: f32, per_second: f32) -> Wave {
    let mut dice = dice(seconds * per_second);
    Wave::new(seconds, |_| if dice.f32() < per_second / RATE { (2.0 * dice.f32() - 1.0).powi(3) } else { 0.0 })
}

/// Many of a thing at random times, pitches and strengths.
pub fn scatter(seconds: f32, count: usize, hz: [f32; 2], thing: impl Fn(f32) -> Wave) -> Wave {
    let mut dice = dice(seconds * hz[0]);
    mix((0..count).map(|index| {
        let start = seconds * (index as f32 + dice.f32()) / count as f32;
        (start, between(&mut dice, [0.25, 1.0]), thing(between(&mut dice, hz)))
    }))
}

/// Loose parts that fall, and come to rest.
pub fn clatter(seconds: f32, count: usize, hz: [f32; 2]) -> Wave {
    scatter(seconds, count, hz, |hz| metal(hz, 0.16)).shaped(|time: f32| (-2.5 * time / seconds).exp())
}

/// The teeth of a wheel that pass a pawl at a rate.
pub fn ratchet(seconds: f32, per_second: impl Curve, hz: f32) -> Wave {
    let starts = std::iter::successors(Some(0.0), |&start| Some(start + 1.0 / per_second.at(start)));
    let mut dice = dice(hz);
    let tooth = |start| (start, between(&mut dice, [0.6, 1.0]), clack(hz * between(&mut dice, [0.95, 1.05])));
    mix(starts.take_while(|&start| start < seconds - 0.001).map(tooth))
}

/// A bubble rises in pitch as it nears the surface, and a small one is soon gone.
pub fn bubble(hz: f32) -> Wave {
    let seconds = 0.03 + 55.0 / hz;
    Wave::tone(seconds, glide(hz, 1.7 * hz, seconds), 0.0).dying().faded(0.002, 0.002)
}
