//! The compiled shaders, and the Rust side of everything that they share with it.
//!
//! All of it is generated from the GLSL in the repository's shaders/ folder, which documents each field.

use crate::gpu::{Accel, Address, Arguments, Descriptor, Image, Kind, Pass, Program, ShaderStage, Staged};

include!("generated.rs");

/// The shaders that one kind of ray calls.
pub struct RayKind {
    /// Their path under shaders/, without an extension.
    pub name: &'static str,
    pub miss: ShaderStage,
    pub closest_hit: ShaderStage,
    pub any_hit: ShaderStage,
}

/// In the order of `SURFACE_RAY` and `SHADOW_RAY` in lib/hit.glsl.
pub const RAY_KINDS: [RayKind; 2] = [
    RayKind {
        name: "hit/surface",
        miss: HIT_SURFACE_RMISS,
        closest_hit: HIT_SURFACE_RCHIT,
        any_hit: HIT_SURFACE_RAHIT,
    },
    RayKind { name: "hit/shadow", miss: HIT_SHADOW_RMISS, closest_hit: HIT_SHADOW_RCHIT, any_hit: HIT_SHADOW_RAHIT },
];
