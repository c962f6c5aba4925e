//! A sound in the making, and what can be done to it. Times are in seconds, and frequencies in hertz.

use std::f32::consts::{PI, TAU};

pub const RATE: f32 = 22_050.0;
/// A sound has died away once it has fallen by 60 decibels, which is this many nepers.
const DEATH: f32 = 6.9;
/// The quickest rise that has no click of its own.
const ONSET_SECONDS: f32 = 0.0006;
/// How long a filter is given to ring on. A loop that has this folded onto its start has no seam.
const RING_SECONDS: f32 = 0.06;
/// The ear judges a short sound by about this much of it, and makes little of what is lower than this.
const LOUDNESS_SECONDS: f32 = 0.1;
const LOUDNESS_FLOOR_HZ: f32 = 120.0;
/// Playing it at another rate overshoots a little.
const MAX_PEAK: f32 = 0.93;
/// The filter for halving the rate reaches this far to each side, and keeps this share of the band.
const TAPS: isize = 32;
const KEPT_BAND: f32 = 0.46;

#[derive(Clone)]
pub struct Wave {
    pub samples: Vec<f32>,
    pub is_loop: bool,
}

/// A number that may change with time.
pub trait Curve {
    fn at(&self, seconds: f32) -> f32;
}

impl Curve for f32 {
    fn at(&self, _: f32) -> f32 {
        *self
    }
}

impl<F: Fn(f32) -> f32> Curve for F {
    fn at(&self, seconds: f32) -> f32 {
        self(seconds)
    }
}

/// From one frequency to another, evenly by octaves, and then it stays there.
pub fn glide(from: f32, to: f32, seconds: f32) -> impl Fn(f32) -> f32 + Copy {
    move |time| from * (to / from).powf((time / seconds).min(1.0))
}

/// Layers, each with its start and the height of its peak.
pub fn mix(layers: impl IntoIterator<Item = (f32, f32, Wave)>) -> Wave {
    let mut samples = Vec::new();
    for (start, peak, layer) in layers {
        let (start, gain) = (count(start), peak / layer.peak());
        samples.resize(samples.len().max(start + layer.samples.len()), 0.0);
        samples[start..].iter_mut().zip(layer.samples).for_each(|(sum, sample)| *sum += gain * sample);
    }
    Wave { samples, is_loop: false }
}

/// How many samples there are in a time.
pub fn count(seconds: f32) -> usize {
    (seconds * RATE).round() as usize
}

impl Wave {
    pub fn new(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        Self { samples: (0..count(seconds)).map(|index| sample(index as f32 / RATE)).collect(), is_loop: false }
    }

    /// Harmonics of a pitch, each this much weaker than the last: a sine at 0, and a rasp near 1.
    pub fn tone(seconds: f32, hz: impl Curve, richness: f32) -> Self {
        let mut turns = 0.0_f32;
        Self::new(seconds, |time| {
            let ((sin, cos), hz) = ((turns * TAU).sin_cos(), hz.at(time));
            turns = (turns + hz / RATE).fract();
            let (mut sum, mut gain, mut pair) = (0.0, 1.0, [0.0, sin]);
            // Any past half the rate would fold back out of tune.
            for _ in 0..(0.48 * RATE / hz) as usize {
                (sum, gain, pair) = (sum + gain * pair[1], gain * richness, [pair[1], 2.0 * cos * pair[1] - pair[0]]);
                if gain < 0.003 {
                    break;
                }
            }
            sum
        })
    }

    pub fn shaped(mut self, gain: impl Curve) -> Self {
        self.samples.iter_mut().enumerate().for_each(|(index, sample)| *sample *= gain.at(index as f32 / RATE));
        self
    }

    /// As if struck: it dies away over its length.
    pub fn dying(self) -> Self {
        let seconds = self.seconds();
        self.shaped(|time: f32| (-DEATH * time / seconds).exp()).faded(ONSET_SECONDS, 0.1 * seconds)
    }

    /// Rising and falling smoothly over these times at its ends.
    pub fn faded(self, rise: f32, fall: f32) -> Self {
        let (seconds, ramp) = (self.seconds(), |share: f32| 0.5 - 0.5 * (PI * share.min(1.0)).cos());
        self.shaped(|time: f32| ramp(time / rise) * ramp((seconds - time) / fall))
    }

    /// Without what is above a frequency.
    pub fn below(self, hz: impl Curve) -> Self {
        self.filtered(hz, 0.707, 0)
    }

    /// With only what is around a frequency. The band is as wide as that over the sharpness.
    pub fn around(self, hz: impl Curve, sharpness: f32) -> Self {
        self.filtered(hz, sharpness, 1)
    }

    /// Without what is below a frequency.
    pub fn above(self, hz: impl Curve) -> Self {
        self.filtered(hz, 0.707, 2)
    }

    /// Squeezed as by an overloaded microphone, which is what a loud thing sounds like at a bearable level.
    pub fn driven(mut self, amount: f32) -> Self {
        let gain = amount / self.peak();
        self.samples.iter_mut().for_each(|sample| *sample = (gain * *sample).tanh());
        self
    }

    /// A loop of this length, with whatever rings on past its end laid over its start.
    pub fn looped(self, seconds: f32) -> Self {
        let mut samples = vec![0.0; count(seconds)];
        for round in self.samples.chunks(samples.len()) {
            samples.iter_mut().zip(round).for_each(|(sum, sample)| *sum += sample);
        }
        Self { samples, is_loop: true }
    }

    /// With its loudest moment this many decibels below full scale, or as near that as its peak allows.
    pub fn levelled(self, decibels: f32) -> Self {
        let squares: Vec<_> = self.clone().above(LOUDNESS_FLOOR_HZ).samples.iter().map(|it| it * it).collect();
        let window = count(LOUDNESS_SECONDS);
        let energy = |start: usize| squares[start..].iter().take(window).sum::<f32>();
        let power = (0..squares.len()).step_by(window / 8).map(energy).fold(0.0, f32::max) / window as f32;
        let gain = (10_f32.powf(decibels / 20.0) / power.sqrt()).min(MAX_PEAK / self.peak());
        self.shaped(gain)
    }

    /// Its samples with only what half the rate can hold, by a windowed sinc.
    pub fn lower_half(&self) -> Vec<f32> {
        let weights = Vec::from_iter((-TAPS..=TAPS).map(|tap| {
            let sinc = if tap == 0 { KEPT_BAND } else { (KEPT_BAND * PI * tap as f32).sin() / (PI * tap as f32) };
            (tap, sinc * (0.5 * PI * tap as f32 / TAPS as f32).cos().powi(2))
        }));
        let length = self.samples.len() as isize;
        let at = |index: isize| {
            let index = if self.is_loop { index.rem_euclid(length) } else { index };
            self.samples.get(index as usize).unwrap_or(&0.0)
        };
        (0..length).map(|index| weights.iter().map(|(tap, weight)| weight * at(index + tap)).sum()).collect()
    }

    pub fn seconds(&self) -> f32 {
        self.samples.len() as f32 / RATE
    }

    pub fn peak(&self) -> f32 {
        self.samples.iter().fold(f32::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()))
    }

    /// A state-variable filter with trapezoidal integrators, which stays stable however it is swept. Its outputs are
    /// the low band, the middle and the high.
    fn filtered(mut self, hz: impl Curve, sharpness: f32, output: usize) -> Self {
        self.samples.resize(self.samples.len() + count(RING_SECONDS), 0.0);
        let (damping, mut state) = (1.0 / sharpness, [0.0; 2]);
        for (index, sample) in self.samples.iter_mut().enumerate() {
            let step = (PI * (hz.at(index as f32 / RATE) / RATE).min(0.48)).tan();
            let high = (*sample - (damping + step) * state[0] - state[1]) / (1.0 + step * (damping + step));
            let middle = state[0] + step * high;
            let low = state[1] + step * middle;
            state = [middle + step * high, low + step * middle];
            *sample = [low, middle, high][output];
        }
        self
    }
}
