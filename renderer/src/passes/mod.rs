//! The techniques that make a picture, one to a file. Each runs the shaders of the same name.

mod bloom;
mod budget;
mod cache;
mod camera;
mod compose;
mod denoise;
mod exposure;
mod first_hits;
mod fog;
mod inspect;
mod lens;
mod lighting;
mod overlay;
mod reactive;
mod real_time;
mod reference;
mod resample;
mod shade_map;
mod split;
mod tone_map;
mod upscale;

pub use first_hits::FirstHits;
pub use real_time::RealTime;
pub use reference::Accumulation;
pub use resample::resample;

use crate::gpu::{Format, Image};

/// Radiance, and whatever else is four numbers of modest precision.
const HALVES: Format = Format::R16G16B16A16_SFLOAT;
const FLOATS: Format = Format::R32G32B32A32_SFLOAT;
/// A struct that a shader packs into 16 bytes, so that one read fetches all of it.
const PACKED: Format = Format::R32G32B32A32_UINT;

/// A finished frame.
#[derive(Clone)]
pub struct Output {
    /// Linear. It is smaller than the output if very few pixels were traced.
    pub radiance: Image,
    /// sRGB, at the output's size.
    pub display: Image,
}
