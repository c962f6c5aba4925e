//! About a minute for each level, which goes round without a seam.
//!
//! One tune runs through the campaign: a horn has it in the minor in the foundry, glasses take it down to the cistern,
//! and it reaches the major under the dome.

use super::instruments::{anvil, bass, drum, glass, hall, horn, hz_of, music_box, pad};
use super::ogg;
use super::wave::{Wave, mix};

/// Eight bars of eight beats.
const SECONDS: f32 = 56.0;
const BEATS: f32 = 64.0;
const DECIBELS: f32 = -13.5;

pub fn foundry() -> Vec<u8> {
    let chords = "D2+A2+F3 D2+A2+E3 Bb1+F3+D4 G2+D3+Bb3 D2+A2+F3 Eb2+Bb2+G3 G2+D3+Bb3 A1+A2+E3";
    let tune = ". . . . . . . . | . . A3 - D4 - E4 - | F4 - - - - - E4 - | D4 - - - - - . . \
        | . . A3 - D4 - F4 - | G4 - - - Eb4 - - - | D4 - - - Bb3 - - - | A3 - - - - - . .";
    let parts = [
        (0.0, 1.0, part(pad, 8.0, chords)),
        (0.0, 0.5, part(horn, 1.0, tune)),
        (0.0, 0.55, part(drum, 0.5, "D2 D2 . . . . . . . . . . . . . .")),
        (0.0, 0.3, part(anvil, 2.0, ". . D5 . . . A4 D5")),
    ];
    record(mix(parts), 4.5, 0.6)
}

pub fn cistern() -> Vec<u8> {
    let chords = "A2+E3+C4 F2+C3+A3 D2+A2+F3+E4 E2+B2+G3 A2+E3+B3 C3+G3+E4 F2+C3+A3+E4 E2+B2+A3";
    let tune = ". . E5 - A5 - B5 - | C6 - - - . . A5 - | F5 - - E5 - - D5 - | B4 - - - . . . . \
        | . . E5 - A5 - C6 - | B5 - - G5 - - E5 - | A5 - - - C5 - - - | B4 - - - . . . .";
    let parts = [
        (0.0, 1.0, part(pad, 8.0, chords)),
        (0.0, 0.8, part(glass, 1.0, tune)),
        // The tune comes back across the water.
        (1.5 * SECONDS / BEATS, 0.18, part(glass, 1.0, tune)),
        (0.0, 0.2, part(music_box, 0.5, ". . . A4 . . E4 . . . . . . A4 . .")),
    ];
    record(mix(parts), 6.5, 0.9)
}

pub fn observatory() -> Vec<u8> {
    let chords = "D2+A2+F#3 D2+B2+G#3 B1+F#3+D4 G2+D3+B3 F#2+D3+A3 E2+B2+G3 G2+D3+F#3 A2+E3+C#4";
    let tune = ". . A4 - D5 - E5 - | F#5 - - - E5 - G#5 - | F#5 - - - D5 - B4 - | D5 - - - - - . . \
        | . . A4 - D5 - F#5 - | G5 - - - B5 - - - | A5 - - - F#5 - D5 - | E5 - - - - - . .";
    let clockwork = "D4 A4 F#4 A4 D4 A4 F#4 A4 | D4 B4 G#4 B4 E4 B4 G#4 B4 | D4 B4 F#4 B4 D4 A4 F#4 B4 \
        | D4 B4 G4 B4 D4 A4 G4 B4 | D4 A4 F#4 A4 D4 A4 F#4 A4 | E4 B4 G4 B4 E4 B4 G4 B4 \
        | D4 B4 F#4 B4 D4 B4 G4 B4 | E4 A4 C#4 A4 E4 A4 C#5 A4";
    let parts = [
        (0.0, 1.0, part(pad, 8.0, chords)),
        (0.0, 0.8, part(glass, 1.0, tune)),
        (0.0, 0.45, part(music_box, 1.0, clockwork)),
    ];
    record(mix(parts), 5.0, 0.7)
}

/// The same slow chords, over a pulse.
pub fn crucible() -> Vec<u8> {
    let chords = "D3+F3+A3 D3+F3+A3 D3+F3+Bb3 C3+E3+G3 D3+F3+A3 C3+F3+A3 D3+G3+Bb3 C#3+E3+A3";
    let tune = ". . . . . . . . | A3 - D4 E4 F4 - E4 - | D4 - - - - - . . | E4 - - - G4 - - - \
        | A4 - - - F4 - D4 E4 | F4 - - - C4 - - - | D4 - - - Bb3 - - - | A3 - - - - - . .";
    let figure = |root| "R . R R . R R . R . R R . R R R ".replace('R', root);
    let pulse = ["D2", "D2", "Bb1", "C2", "D2", "F2", "G2", "A1"].map(figure).concat();
    let parts = [
        (0.0, 0.6, part(pad, 8.0, chords)),
        (0.0, 0.45, part(horn, 1.0, tune)),
        (0.0, 0.8, part(bass, 0.5, &pulse)),
        (0.0, 0.7, part(drum, 0.5, "D2 . . D2 . . D2 .")),
        (0.0, 0.3, part(anvil, 1.0, ". . A4 . . . D5 .")),
    ];
    record(mix(parts), 3.0, 0.35)
}

fn record(piece: Wave, echo_seconds: f32, echo_share: f32) -> Vec<u8> {
    ogg::encode(hall(piece, echo_seconds, echo_share).looped(SECONDS).levelled(DECIBELS))
}

/// Plays a score, again and again until the piece ends. Each word lasts this many beats, and is a note, notes joined by
/// `+`, a `-` that holds the last, or a `.` for a rest. A `|` is only for the eye.
fn part(instrument: fn(f32, f32) -> Wave, beats: f32, score: &str) -> Wave {
    let words = score.split_whitespace().filter(|&word| word != "|");
    let (words, seconds) = (Vec::from_iter(words.cycle().take((BEATS / beats) as usize)), beats * SECONDS / BEATS);
    let struck = words.iter().enumerate().filter(|&(_, &word)| word != "-" && word != ".");
    mix(struck.flat_map(|(index, word)| {
        let length = 1 + words[index + 1..].iter().take_while(|&&word| word == "-").count();
        word.split('+').map(move |note| (index as f32 * seconds, 1.0, instrument(hz_of(note), length as f32 * seconds)))
    }))
}
