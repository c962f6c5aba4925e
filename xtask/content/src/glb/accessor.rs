//! Lists of numbers in the file's buffer.

use serde_json::{Value, json};

use super::{QUANTIZATION, Writer};

/// How a number is stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    Float,
    /// From -1 to 1, in 16 bits.
    Fine,
    /// From -1 to 1, in 8 bits.
    Coarse,
    /// A whole number under 65,536.
    Index,
    /// A whole number under 256.
    Joint,
    /// From 0 to 1, in 8 bits.
    Weight,
}

impl Number {
    /// The smaller of `Fine` and `Float` that can hold all of `rows`.
    pub fn fitting<const N: usize>(rows: &[[f32; N]]) -> Self {
        if rows.as_flattened().iter().all(|number| number.abs() <= 1.0) { Self::Fine } else { Self::Float }
    }

    /// Its component type in glTF, its size in bytes, and what stands for 1 if it is a fraction.
    fn layout(self) -> (u32, usize, Option<f32>) {
        match self {
            Self::Float => (5126, 4, None),
            Self::Fine => (5122, 2, Some(i16::MAX.into())),
            Self::Coarse => (5120, 1, Some(i8::MAX.into())),
            Self::Index => (5123, 2, None),
            Self::Joint => (5121, 1, None),
            Self::Weight => (5121, 1, Some(u8::MAX.into())),
        }
    }

    fn stored(self, number: f32) -> f32 {
        self.layout().2.map_or(number, |one| (number * one).round())
    }

    fn bytes(self, number: f32) -> impl Iterator<Item = u8> {
        let bytes = if self == Self::Float { number.to_le_bytes() } else { (self.stored(number) as i32).to_le_bytes() };
        bytes.into_iter().take(self.layout().1)
    }
}

impl Writer {
    /// An accessor of rows that lie end to end.
    pub(super) fn list<const N: usize>(&mut self, rows: &[[f32; N]], number: Number) -> usize {
        let accessor = self.describe(rows, number, None);
        self.share("accessors", accessor)
    }

    /// An accessor of times. glTF wants their range.
    pub(super) fn clock(&mut self, seconds: impl IntoIterator<Item = f32>) -> usize {
        let rows = Vec::from_iter(seconds.into_iter().map(|time| [time]));
        let accessor = self.describe(&rows, Number::Float, None);
        self.share("accessors", bounded(accessor, &rows, Number::Float))
    }

    /// An accessor of one row for each vertex, still to be added. glTF wants each row to start on a word.
    pub(super) fn attribute<const N: usize>(&mut self, rows: &[[f32; N]], number: Number) -> Value {
        if matches!(number, Number::Fine | Number::Coarse) {
            self.extensions.insert(QUANTIZATION.into());
        }
        self.describe(rows, number, Some((N * number.layout().1).next_multiple_of(4)))
    }

    pub(super) fn view(&mut self, bytes: Vec<u8>, stride: Option<usize>) -> usize {
        let key = (bytes, stride);
        if let Some(&known) = self.views.get(&key) {
            return known;
        }
        let mut view = json!({"buffer": 0, "byteOffset": self.blob.len(), "byteLength": key.0.len()});
        if let Some(stride) = stride {
            view["byteStride"] = json!(stride);
        }
        self.blob.extend(&key.0);
        self.blob.resize(self.blob.len().next_multiple_of(4), 0);
        let index = self.push("bufferViews", view);
        self.views.insert(key, index);
        index
    }

    fn describe<const N: usize>(&mut self, rows: &[[f32; N]], number: Number, stride: Option<usize>) -> Value {
        let mut bytes = Vec::new();
        for row in rows {
            bytes.extend(row.iter().flat_map(|&lane| number.bytes(lane)));
            bytes.resize(bytes.len().next_multiple_of(stride.unwrap_or(1)), 0);
        }
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let (view, (component, _, one)) = (self.view(bytes, stride), number.layout());
        let mut accessor = json!({"bufferView": view, "componentType": component, "type": kind, "count": rows.len()});
        if one.is_some() {
            accessor["normalized"] = json!(true);
        }
        accessor
    }
}

/// Gives an accessor the range of its rows.
pub fn bounded<const N: usize>(mut accessor: Value, rows: &[[f32; N]], number: Number) -> Value {
    for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
        let extreme = |lane: usize| rows.iter().map(|row| number.stored(row[lane])).reduce(pick);
        accessor[key] = json!(Vec::from_iter((0..N).filter_map(extreme)));
    }
    accessor
}
