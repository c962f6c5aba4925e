//! What the rays from the eye travel through: fog, and the volume that the eye is in.

use glam::{UVec2, Vec4};
use sconce_scene::Fog;

use super::packing::{self, within};
use crate::gpu::{Accel, Buffer, Graph};
use crate::{Result, shaders};

/// Per metre. Thinner fog than the first is none, and in the second nothing shows past a millimetre.
const DENSITIES: [f32; 2] = [1e-9, 1e4];
const MOST_ANISOTROPY: f32 = 0.95;
/// In metres.
const LEAST_SCALE_HEIGHT: f32 = 0.01;
const HIGHEST_BASE: f32 = 1e9;

/// Its density is 0 if there is none.
pub fn fog(fog: Option<&Fog>) -> shaders::Fog {
    let [thinnest, thickest] = DENSITIES;
    let Some(fog) = fog.filter(|fog| fog.density >= thinnest) else { return shaders::Fog::default() };
    let up_to = |value: f32, most: f32| if value.is_nan() { 0.0 } else { value.clamp(-most, most) };
    shaders::Fog {
        albedo: packing::color(fog.color, 1.0),
        density: fog.density.min(thickest),
        base: up_to(fog.base, HIGHEST_BASE),
        thinning: within(fog.scale_height.recip(), 0.0, LEAST_SCALE_HEIGHT.recip()),
        anisotropy: up_to(fog.anisotropy, MOST_ANISOTROPY),
        unused: 0,
    }
}

/// The absorption of the volume that the eye is in, which only the GPU knows.
#[derive(Default)]
pub struct EyeMedium(Option<Buffer>);

impl EyeMedium {
    /// Records the pass that finds it, and points `constants` at the answer. Call once the TLAS is built.
    pub fn find(&mut self, graph: &mut Graph, constants: &mut shaders::Scene, tlas: &Accel) -> Result<()> {
        let answer = match &mut self.0 {
            Some(answer) => answer,
            empty => empty.insert(Buffer::new(&graph.commands.device, "eye medium", size_of::<Vec4>() as u64)?),
        };
        (constants.eye_medium, constants.has_volumes) = (answer.address(), 1);
        let scene = &graph.commands.stage(&[*constants])?;
        graph.run(shaders::EyeMedium { scene, tlas, medium: answer.address() }, UVec2::ONE)
    }
}
