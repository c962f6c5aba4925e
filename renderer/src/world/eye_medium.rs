//! The volume that the eye is in, such as water.

use glam::{UVec2, Vec4};

use crate::gpu::{Accel, Buffer, Graph};
use crate::{Result, shaders};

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
