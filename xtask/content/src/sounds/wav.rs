//! Mono WAV files, as small as each sound allows.

use super::wave::{RATE, Wave, count};

/// A WAV's numbers for the two encodings.
const PCM: u16 = 1;
const MU_LAW: u16 = 7;
/// The end of a sound is cut off where it has fallen this far below its peak: 50 decibels.
const SILENCE: f32 = 0.003;
const TAIL_SECONDS: f32 = 0.03;
/// Lower than this is not heard, and only takes up room under the peak.
const RUMBLE_HZ: f32 = 28.0;
/// A sound is stored at half the rate if that loses less than this share of its power.
const MAX_LOSS: f32 = 0.0002;

/// With 16 bits to a sample, for pure notes.
pub fn exact(wave: Wave, decibels: f32) -> Vec<u8> {
    let (samples, rate) = finish(wave, decibels);
    file(PCM, rate, 2, &Vec::from_iter(samples.into_iter().flat_map(i16::to_le_bytes)))
}

/// With 8, by the μ-law of G.711. Its error stays 38 decibels under the sound, where any noise in that hides it.
pub fn companded(wave: Wave, decibels: f32) -> Vec<u8> {
    let (samples, rate) = finish(wave, decibels);
    let byte = |sample: i16| {
        let biased = sample.unsigned_abs().min(32_635) + 132;
        let exponent = biased.ilog2() as u8 - 7;
        !(u8::from(sample < 0) << 7 | exponent << 4 | (biased >> (exponent + 3)) as u8 & 15)
    };
    file(MU_LAW, rate, 1, &Vec::from_iter(samples.into_iter().map(byte)))
}

/// Its samples, and their rate.
fn finish(wave: Wave, decibels: f32) -> (Vec<i16>, u32) {
    let (is_loop, seconds) = (wave.is_loop, wave.seconds());
    let wave = wave.above(RUMBLE_HZ);
    let wave = if is_loop { wave.looped(seconds) } else { trimmed(wave) }.levelled(decibels);
    let (low, samples) = (wave.lower_half(), wave.samples);
    let power = |samples: &[f32]| samples.iter().map(|it| it * it).sum::<f32>();
    let is_dull = power(&Vec::from_iter(samples.iter().zip(&low).map(|(a, b)| a - b))) < MAX_LOSS * power(&samples);
    let (samples, step) = if is_dull { (low, 2) } else { (samples, 1) };
    (
        samples.iter().step_by(step).map(|it| (it * f32::from(i16::MAX)).round() as i16).collect(),
        RATE as u32 / step as u32,
    )
}

fn trimmed(mut wave: Wave) -> Wave {
    let least = SILENCE * wave.peak();
    let end = wave.samples.iter().rposition(|sample| sample.abs() > least).unwrap_or_default();
    wave.samples.resize(end + count(TAIL_SECONDS / 2.0), 0.0);
    wave.faded(1.0 / RATE, TAIL_SECONDS)
}

fn file(encoding: u16, rate: u32, sample_bytes: u16, data: &[u8]) -> Vec<u8> {
    let chunk =
        |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat();
    let mut format = [encoding, 1].map(u16::to_le_bytes).concat();
    format.extend([rate, rate * u32::from(sample_bytes)].map(u32::to_le_bytes).concat());
    format.extend([sample_bytes, 8 * sample_bytes].map(u16::to_le_bytes).concat());
    if encoding != PCM {
        // The length of the further fields, of which it has none.
        format.extend([0, 0]);
    }
    chunk(b"RIFF", &[b"WAVE".into(), chunk(b"fmt ", &format), chunk(b"data", data)].concat())
}
