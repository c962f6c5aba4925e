//! Readers for the values of options. Each error says what would be right.

use std::ops::RangeInclusive;

use clap::{builder::RangedI64ValueParser, value_parser};
use glam::Vec3;

use crate::{picture::PictureFile, variables::Kind};

/// Over four hours of game time: more is a slip of the finger.
const MAX_FRAMES: i64 = 1_000_000;
/// Beyond this, an `f32` can no longer tell one frame's time from the next.
const MAX_SECONDS: f64 = 100_000.0;

pub fn frames() -> RangedI64ValueParser<u32> {
    value_parser!(u32).range(1..=MAX_FRAMES)
}

pub fn mebibytes(text: &str) -> Result<u32, String> {
    text.parse().ok().filter(|&count| count > 0).ok_or_else(|| "expected a number of MiB from 1 up, like 2048".into())
}

pub fn point(text: &str) -> Result<Vec3, String> {
    let numbers: Result<Vec<_>, _> = text.split([',', ' ']).filter(|part| !part.is_empty()).map(finite).collect();
    match numbers.as_deref() {
        Ok(&[x, y, z]) => Ok(Vec3::new(x, y, z)),
        _ => Err("expected three numbers, such as 128,-64,22".into()),
    }
}

pub fn finite(text: &str) -> Result<f32, String> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| "expected a number".into())
}

pub fn seconds(text: &str) -> Result<f64, String> {
    within(text, -MAX_SECONDS..=MAX_SECONDS)
}

/// `end` is infinitely late.
pub fn seconds_or_end(text: &str) -> Result<f64, String> {
    if text.eq_ignore_ascii_case("end") { Ok(f64::INFINITY) } else { seconds(text).map_err(|error| error + ", or end") }
}

pub fn pitch(text: &str) -> Result<f32, String> {
    within(text, -90.0..=90.0).map(|degrees| degrees as f32)
}

pub fn fov(text: &str) -> Result<f32, String> {
    within(text, 1.0..=179.0).map(|degrees| degrees as f32)
}

/// A reader for an option that takes what a console variable does.
pub fn of_kind<K: Kind + Copy>(kind: K) -> impl Fn(&str) -> Result<K::Value, String> + Clone {
    move |text| kind.read(text)
}

pub fn picture_file(text: &str) -> Result<PictureFile, String> {
    PictureFile::new(text).map_err(|error| error.to_string())
}

fn within(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("expected a number from {} to {}", range.start(), range.end()))
}
