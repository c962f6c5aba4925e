//! What a driver's compiler makes of the renderer's shaders.

use crate::gpu::{self, Adapter, Device, Instance};
use crate::{Options, Result};

/// A driver's account of one compiled shader.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShaderStatistics {
    /// The pass that runs it, named as in [`FrameTimings`](crate::FrameTimings).
    pub pass: &'static str,
    /// The driver's name for it. A pass may have several.
    pub shader: String,
    /// Such as registers, spills and occupancy. Each driver has its own, under its own names.
    pub figures: Vec<(String, f64)>,
}

/// Compiles every shader for the device that `options` choose, and runs none. Some drivers report nothing.
pub fn shader_statistics(options: &Options) -> Result<Vec<ShaderStatistics>> {
    let instance = Instance::new(&[], options.validation)?;
    let (adapter, _) = Adapter::choose(&instance, None, options)?;
    gpu::statistics(&Device::new(instance, adapter, None)?)
}
