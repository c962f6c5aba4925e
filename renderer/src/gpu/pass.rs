//! What a pass declares. `cargo xtask compile-shaders` implements [`Pass`] for each program, from its GLSL.

use std::sync::atomic::Ordering;

use ash::vk;
pub use ash::vk::{DescriptorType as Descriptor, ShaderStageFlags as Kind};
use bytemuck::Pod;

use super::pipeline::Pipeline;
use super::{Accel, Commands, Image, Staged};

/// Push constants: as many bytes as every device has.
const CONSTANT_BYTES: usize = 128;
/// Push descriptors: as many as every device has.
const MAX_BINDINGS: usize = 32;

pub struct ShaderStage {
    pub kind: Kind,
    pub spirv: &'static [u8],
}

/// The shaders of one pass. One that traces rays has two to choose from: a compute shader that uses ray queries, and a
/// ray generation shader, which shares its hit and miss shaders with the others.
pub struct Program {
    pub name: &'static str,
    pub stages: &'static [ShaderStage],
    pub bindings: &'static [(u32, Descriptor)],
    /// AMD keeps a small layout in registers, so no more are declared than it has.
    pub constant_bytes: usize,
    pub workgroup: [u32; 2],
}

/// A program with its arguments: a struct with one field for each binding and push constant, named as in GLSL.
pub trait Pass {
    const PROGRAM: &'static Program;
    fn bind(&self, arguments: &mut Arguments);
}

/// Collects what a pass reads and writes.
pub struct Arguments {
    name: &'static str,
    sampler: vk::Sampler,
    constants: [u8; CONSTANT_BYTES],
    /// By binding. The program knows which of the three each one is.
    descriptors: [(vk::DescriptorImageInfo, vk::DescriptorBufferInfo, vk::AccelerationStructureKHR); MAX_BINDINGS],
}

impl Arguments {
    /// `sampler` serves every image that the pass samples.
    pub(super) fn of<P: Pass>(pass: &P, sampler: vk::Sampler) -> Self {
        let mut arguments = Self { name: P::PROGRAM.name, sampler, constants: [0; _], descriptors: Default::default() };
        pass.bind(&mut arguments);
        arguments
    }

    pub fn read(&mut self, binding: usize, image: &Image) {
        assert!(image.0.written.load(Ordering::Relaxed), "{} reads binding {binding}, which nothing wrote", self.name);
        self.write(binding, image);
    }

    pub fn write(&mut self, binding: usize, image: &Image) {
        image.0.written.store(true, Ordering::Relaxed);
        self.descriptors[binding].0 = vk::DescriptorImageInfo {
            sampler: self.sampler,
            image_view: image.0.view,
            image_layout: vk::ImageLayout::GENERAL,
        };
    }

    pub fn uniform(&mut self, binding: usize, data: &Staged) {
        self.descriptors[binding].1 =
            vk::DescriptorBufferInfo { buffer: data.buffer, offset: data.offset, range: data.size };
    }

    pub fn tlas(&mut self, binding: usize, tlas: &Accel) {
        self.descriptors[binding].2 = tlas.raw;
    }

    pub fn constant<T: Pod>(&mut self, offset: usize, value: &T) {
        self.constants[offset..][..size_of::<T>()].copy_from_slice(bytemuck::bytes_of(value));
    }

    /// Hands the arguments to `pipeline`, which was made from `program`.
    pub(super) fn push(&self, commands: &Commands, program: &Program, pipeline: &Pipeline) {
        let mut writes = [vk::WriteDescriptorSet::default(); MAX_BINDINGS];
        let mut extensions = [vk::WriteDescriptorSetAccelerationStructureKHR::default(); MAX_BINDINGS];
        for ((write, extension), &(binding, kind)) in writes.iter_mut().zip(&mut extensions).zip(program.bindings) {
            let (image, buffer, tlas) = &self.descriptors[binding as usize];
            let base = write.dst_binding(binding).descriptor_type(kind).descriptor_count(1);
            *write = match kind {
                Descriptor::UNIFORM_BUFFER => base.buffer_info(std::slice::from_ref(buffer)),
                Descriptor::ACCELERATION_STRUCTURE_KHR => {
                    *extension = extension.acceleration_structures(std::slice::from_ref(tlas));
                    base.push_next(extension)
                }
                _ => base.image_info(std::slice::from_ref(image)),
            };
        }
        let (device, writes) = (&commands.device, &writes[..program.bindings.len()]);
        let constants = &self.constants[..program.constant_bytes];
        // SAFETY: recording. The layout and these writes come from one reflection of the shader, and name live objects.
        unsafe {
            if !writes.is_empty() {
                device.push.cmd_push_descriptor_set(commands.raw, pipeline.bind_point, pipeline.layout, 0, writes);
            }
            if !constants.is_empty() {
                device.raw.cmd_push_constants(commands.raw, pipeline.layout, Kind::ALL, 0, constants);
            }
        }
    }
}
