//! Clips.

use glam::Vec3;
use serde_json::{Value, json};

use super::{Writer, accessor::Number};
use crate::prop::{Clip, Prop, keys};

/// How long an event's node stays out: more than a tick of the game, and less than the time between two footsteps.
const EVENT_SECONDS: f32 = 0.04;
/// Keys that differ by less than this are the same.
const STILL: f32 = 1e-4;

impl Writer {
    pub(super) fn animation(&mut self, prop: &Prop, clip: &Clip) {
        let mut tracks = Vec::new();
        for (bone, rotations) in &clip.rotations {
            let rows = Vec::from_iter(rotations.iter().map(|key| key.to_array()));
            tracks.push((bone, "rotation", self.even_sampler(&rows, Number::Fine, clip.seconds)));
        }
        for (bone, offsets) in &clip.offsets {
            let rows = Vec::from_iter(offsets.iter().map(|key| (prop.rest(*bone) + key).to_array()));
            tracks.push((bone, "translation", self.even_sampler(&rows, Number::Float, clip.seconds)));
        }
        for (bone, scales) in &clip.scales {
            let rows = Vec::from_iter(scales.iter().map(|&key| [key; 3]));
            tracks.push((bone, "scale", self.even_sampler(&rows, Number::Float, clip.seconds)));
        }
        for (bone, times) in &clip.events {
            let pulses = times.iter().flat_map(|&time| [(time, Vec3::X), (time + EVENT_SECONDS, Vec3::ZERO)]);
            let (times, rows): (Vec<_>, Vec<_>) =
                [(0.0, Vec3::ZERO)].into_iter().chain(pulses).map(|(time, place)| (time, place.to_array())).unzip();
            let (input, output) = (self.clock(times), self.list(&rows, Number::Float));
            tracks.push((bone, "translation", json!({"input": input, "output": output, "interpolation": "STEP"})));
        }
        let (channels, samplers): (Vec<_>, Vec<_>) = (0..)
            .zip(tracks)
            .map(|(index, (node, path, sampler))| {
                (json!({"sampler": index, "target": {"node": node, "path": path}}), sampler)
            })
            .unzip();
        self.push("animations", json!({"name": clip.name, "samplers": samplers, "channels": channels}));
    }

    fn even_sampler<const N: usize>(&mut self, rows: &[[f32; N]], number: Number, seconds: f32) -> Value {
        let still = rows.iter().all(|row| row.iter().zip(rows[0]).all(|(lane, first)| (lane - first).abs() < STILL));
        let rows = if still { &[rows[0]; 2] } else { rows };
        json!({"input": self.clock(keys(rows.len() - 1, |share| share * seconds)), "output": self.list(rows, number)})
    }
}
