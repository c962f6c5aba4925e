//! What the music is played on, and the hall that it is played in.

use super::parts::{bell, metal, thump};
use super::wave::{Wave, count, glide, mix};

/// A pad's two voices are this far apart: seven cents.
const DETUNE: f32 = 1.004;
/// The delays of Schroeder's reverberator, in seconds. No two have a simple ratio, or it would ring at one pitch.
const DIFFUSERS: [f32; 4] = [0.0051, 0.0127, 0.0223, 0.0371];
const ECHOES: [f32; 8] = [0.0677, 0.0739, 0.0811, 0.0893, 0.0971, 0.1069, 0.1181, 0.1303];

/// Of a note such as `D3` or `Bb4`, in equal temperament with A4 at 440.
pub fn hz_of(note: &str) -> f32 {
    const NAMES: [&str; 12] = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "G#", "A", "Bb", "B"];
    let (name, octave) = note.split_at(note.len() - 1);
    let (step, octave) = (NAMES.iter().position(|known| *known == name), octave.parse::<usize>().ok());
    let semitones = step.zip(octave).map(|(step, octave)| 12 * octave + step).expect("a score has only notes");
    440.0 * ((semitones as f32 - 57.0) / 12.0).exp2()
}

/// Like a harmonium far away. It swells into each note, and rings on under the next.
pub fn pad(hz: f32, seconds: f32) -> Wave {
    let voice = |hz: f32| Wave::tone(seconds + 2.0, hz, 0.58);
    mix([(0.0, 1.0, voice(hz / DETUNE.sqrt())), (0.0, 0.5, voice(hz * DETUNE.sqrt()))]).faded(2.0, 2.5)
}

/// It opens as it is blown.
pub fn horn(hz: f32, seconds: f32) -> Wave {
    Wave::tone(seconds + 0.3, hz, 0.7).below(glide(hz, 3.5 * hz, 0.6)).faded(0.25, 0.6)
}

/// A wet finger on a glass.
pub fn glass(hz: f32, seconds: f32) -> Wave {
    bell(hz, seconds + 4.5).faded(0.05, 0.1)
}

pub fn music_box(hz: f32, _: f32) -> Wave {
    bell(hz, 2.6)
}

pub fn bass(hz: f32, seconds: f32) -> Wave {
    Wave::tone(seconds + 0.5, hz, 0.7).below(glide(7.0 * hz, 2.0 * hz, 0.3)).dying().faded(0.012, 0.1)
}

pub fn drum(hz: f32, _: f32) -> Wave {
    thump(hz, 1.1)
}

/// With a bell in it, so that it has a note.
pub fn anvil(hz: f32, _: f32) -> Wave {
    mix([(0.0, 1.0, bell(hz, 2.0)), (0.0, 0.6, metal(hz, 1.2))]).below(3200.0).faded(0.002, 0.1)
}

/// With an echo that takes this long to die away, and whose peak is this share of the sound's own.
pub fn hall(dry: Wave, seconds: f32, share: f32) -> Wave {
    let mut diffuse = dry.clone().above(140.0).samples;
    diffuse.resize(diffuse.len() + count(seconds), 0.0);
    for delay in DIFFUSERS {
        let mut line = vec![0.0; count(delay)];
        for (index, sample) in diffuse.iter_mut().enumerate() {
            let held = &mut line[index % count(delay)];
            let fed = *sample + 0.6 * *held;
            (*sample, *held) = (*held - 0.6 * fed, fed);
        }
    }
    let echo = |delay: f32| {
        let (mut samples, kept, mut dulled) = (diffuse.clone(), 1e-3_f32.powf(delay / seconds), 0.0);
        for index in count(delay)..samples.len() {
            dulled += 0.7 * (samples[index - count(delay)] - dulled);
            samples[index] += kept * dulled;
        }
        (delay, 1.0, Wave { samples, is_loop: false })
    };
    mix([(0.0, 1.0, dry), (0.0, share, mix(ECHOES.map(echo)))])
}
