//! Keyframed animation.

use glam::{Quat, Vec3, Vec4};

/// One animation of a model's nodes.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    name: String,
    channels: Vec<Channel>,
    duration_seconds: f32,
}

/// The keys of one property of one node.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    node: usize,
    property: Property,
    interpolation: Interpolation,
    times_seconds: Vec<f32>,
    values: Vec<f32>,
    /// How many numbers make one value.
    width: usize,
}

/// What a [`Channel`] sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// Three numbers.
    Translation,
    /// A quaternion: x, y, z, w.
    Rotation,
    /// Three numbers.
    Scale,
    /// One number for each morph target.
    MorphWeights,
    /// The index, below 65,536, of the one morph target that shows. Between keys, the two targets are blended.
    MorphTarget,
}

/// What a [`Channel`] does between keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// Holds each value until the next.
    Step,
    /// Goes straight, or for rotations by the shortest arc.
    Linear,
    /// Follows a Hermite curve. Each key has three values: the slope in, the value itself, and the slope out.
    CubicSpline,
}

/// A moment of a clip. A clip that the model lacks leaves it at rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    pub(super) clip: Option<usize>,
    seconds: f64,
    looped: bool,
}

impl Playback {
    /// No clip: every node is where the file puts it.
    pub const REST: Self = Self { clip: None, seconds: 0.0, looped: false };

    /// `seconds` into a clip that plays once, and then holds its last pose.
    pub fn held(clip: usize, seconds: f64) -> Self {
        Self { clip: Some(clip), seconds, looped: false }
    }

    /// `seconds` into a clip that starts again whenever it ends.
    pub fn looped(clip: usize, seconds: f64) -> Self {
        Self { clip: Some(clip), seconds, looped: true }
    }

    pub(super) fn seconds_into(self, clip: &Clip) -> f32 {
        let wraps = self.looped && clip.duration_seconds > 0.0;
        (if wraps { self.seconds.rem_euclid(clip.duration_seconds.into()) } else { self.seconds }) as f32
    }
}

impl Clip {
    /// A clip that lasts from time 0 to its last key.
    pub fn new(name: impl Into<String>, channels: Vec<Channel>) -> Self {
        let ends = channels.iter().filter_map(|channel| channel.times_seconds.last().copied());
        Self { name: name.into(), duration_seconds: ends.fold(0.0, f32::max), channels }
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of its last key.
    pub fn duration_seconds(&self) -> f32 {
        self.duration_seconds
    }

    /// What it moves.
    pub fn channels(&self) -> &[Channel] {
        &self.channels
    }
}

impl Channel {
    /// A channel from the times of its keys and their values, laid end to end.
    ///
    /// Gives `None` unless there is a key, the times never go back, each key has its values, and all are finite.
    pub fn new(
        node: usize,
        property: Property,
        interpolation: Interpolation,
        times_seconds: Vec<f32>,
        values: Vec<f32>,
    ) -> Option<Self> {
        let count = times_seconds.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let width = match property {
            Property::Translation | Property::Scale => 3,
            Property::Rotation => 4,
            Property::MorphTarget if interpolation == Interpolation::CubicSpline => return None,
            Property::MorphTarget => 1,
            Property::MorphWeights => values.len().checked_div(count)?,
        };
        let complete = !values.is_empty() && values.len() == count * width;
        let finite = times_seconds.iter().chain(&values).all(|number| number.is_finite());
        let channel = Self { node, property, interpolation, times_seconds, values, width };
        (complete && finite && channel.times_seconds.is_sorted()).then_some(channel)
    }

    pub(super) fn byte_count(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.times_seconds[..]) + size_of_val(&self.values[..])
    }

    /// The node that it moves.
    pub fn node(&self) -> usize {
        self.node
    }

    /// What it sets.
    pub fn property(&self) -> Property {
        self.property
    }

    /// Its value at a moment, if that is three numbers.
    pub fn vector(&self, seconds: f32) -> Option<Vec3> {
        (self.width == 3).then(|| self.vector_at(seconds))
    }

    /// When its keys are.
    pub fn times_seconds(&self) -> &[f32] {
        &self.times_seconds
    }

    pub(super) fn vector_at(&self, seconds: f32) -> Vec3 {
        let span = self.span(seconds);
        Vec3::from_array(std::array::from_fn(|lane| self.number(span, lane)))
    }

    pub(super) fn weights_at(&self, seconds: f32) -> Vec<f32> {
        let span = self.span(seconds);
        if self.property == Property::MorphWeights {
            return (0..self.width).map(|lane| self.number(span, lane)).collect();
        }
        let (keys, share) = match span {
            Span::After { key, share } if self.interpolation == Interpolation::Linear => ([key, key + 1], share),
            Span::At(key) | Span::After { key, .. } => ([key; 2], 0.0),
        };
        let [from, to] = keys.map(|key| usize::from(self.values[key] as u16));
        let mut weights = vec![0.0; from.max(to) + 1];
        weights[from] += 1.0 - share;
        weights[to] += share;
        weights
    }

    pub(super) fn rotation_at(&self, seconds: f32) -> Quat {
        let unit = |span| {
            let lanes = Vec4::from_array(std::array::from_fn(|lane| self.number(span, lane)));
            Quat::from_vec4(lanes.normalize_or(Vec4::W))
        };
        match (self.span(seconds), self.interpolation) {
            (Span::After { key, share }, Interpolation::Linear) => {
                unit(Span::At(key)).slerp(unit(Span::At(key + 1)), share)
            }
            (span, _) => unit(span),
        }
    }

    fn span(&self, seconds: f32) -> Span {
        let times = &self.times_seconds;
        match times.partition_point(|&time| time <= seconds) {
            0 => Span::At(0),
            next if next == times.len() => Span::At(next - 1),
            next => Span::After { key: next - 1, share: (seconds - times[next - 1]) / (times[next] - times[next - 1]) },
        }
    }

    /// One of the numbers of the value, interpolated.
    fn number(&self, span: Span, lane: usize) -> f32 {
        let value = |index: usize| self.values[index * self.width + lane];
        match (span, self.interpolation) {
            (Span::At(key), Interpolation::CubicSpline) => value(3 * key + 1),
            (Span::At(key), _) | (Span::After { key, .. }, Interpolation::Step) => value(key),
            (Span::After { key, share }, Interpolation::Linear) => value(key) + (value(key + 1) - value(key)) * share,
            (Span::After { key, share: t }, Interpolation::CubicSpline) => {
                let [from, slope_out, slope_in, to] = [1, 2, 3, 4].map(|offset| value(3 * key + offset));
                let seconds = self.times_seconds[key + 1] - self.times_seconds[key];
                let slopes = (slope_out * (1.0 - t) - slope_in * t) * t * (1.0 - t) * seconds;
                from + (to - from) * t * t * (3.0 - 2.0 * t) + slopes
            }
        }
    }
}

/// Where a time falls among a channel's keys.
#[derive(Clone, Copy)]
enum Span {
    At(usize),
    /// `share` of the way from `key` to the next.
    After {
        key: usize,
        share: f32,
    },
}
