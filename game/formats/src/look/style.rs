//! Lights that flicker and pulse.

use crate::Entity;

const LETTERS_PER_SECOND: f64 = 10.0;
const NORMAL_LEVEL: f32 = (b'm' - b'a') as f32;
/// A step of up to this many letters is part of a pulse, and is smoothed. A larger one is a flicker, and is not.
const LARGEST_SMOOTH_STEP: u8 = 2;

/// Quake II's styles 1 to 11, on which its levels count.
const NUMBERED: [&str; 11] = [
    "mmnmmommommnonmmonqnmmo",
    "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
    "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
    "mamamamamama",
    "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
    "nmonqnmomnmomomno",
    "mmmaaaabcdefgmmmmaaaammmaamm",
    "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
    "aaaaaaaazzzzzzzz",
    "mmamammmmammamamaaamammma",
    "abcdefghijklmnopqrrqponmlkjihgfedcba",
];

/// A brightness that repeats, written as letters that last a tenth of a second each: `a` is off, `m` is normal and
/// `z` about double.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LightStyle(Vec<u8>);

impl LightStyle {
    /// `None` unless there are letters, and nothing else.
    pub fn new(letters: &str) -> Option<Self> {
        let level = |letter: u8| letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a');
        letters.trim().bytes().map(level).collect::<Option<Vec<_>>>().filter(|levels| !levels.is_empty()).map(Self)
    }

    /// What each of its letters multiplies a light's intensity by.
    pub fn levels(&self) -> impl Iterator<Item = f32> {
        self.0.iter().map(|&level| f32::from(level) / NORMAL_LEVEL)
    }

    /// What a light's intensity is multiplied by.
    pub fn at(&self, seconds: f64) -> f32 {
        let place = (seconds * LETTERS_PER_SECOND).rem_euclid(self.0.len() as f64);
        let [from, to] = [0, 1].map(|step| self.0[(place as usize + step) % self.0.len()]);
        let share = if from.abs_diff(to) <= LARGEST_SMOOTH_STEP { place.fract() as f32 } else { 0.0 };
        (f32::from(from) * (1.0 - share) + f32::from(to) * share) / NORMAL_LEVEL
    }

    pub(super) fn of(light: &Entity) -> Option<Self> {
        let own = ["pattern", "customLightStyle"].iter().find_map(|key| Self::new(light.get(key)?));
        let number = ["style", "_style"].iter().find_map(|key| light.number(key));
        own.or_else(|| Self::new(NUMBERED.get((number? as usize).checked_sub(1)?)?))
    }
}
