//! The compiled shaders, and the Rust side of everything that they share with it.
//!
//! All of it is generated from the GLSL in the repository's shaders/ folder, which documents each field.

use crate::gpu::{Accel, Address, Arguments, Descriptor, Image, Kind, Pass, Program, ShaderStage, Staged};

include!("generated.rs");

/// What every ray-tracing pipeline has beside its own shader, by their paths under shaders/ without an extension.
pub const HIT_STAGES: [(&str, ShaderStage); 3] =
    [("hit/miss", HIT_MISS_RMISS), ("hit/closest", HIT_CLOSEST_RCHIT), ("hit/any", HIT_ANY_RAHIT)];
