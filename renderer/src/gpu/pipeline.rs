//! Compute, ray-tracing and overlay pipelines, each made from a [`Program`].

use std::sync::Arc;

use ash::vk::{self, PipelineCreateFlags as Flags};
use gpu_allocator::MemoryLocation;

use super::reload::Replacements;
use super::texture_table::TextureLayout;
use super::{Buffer, Commands, Device, Kind, Program};
use crate::Result;
use crate::shaders::HIT_STAGES;

/// The only format that is rasterised to.
pub(super) const DRAW_FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;

/// The records of a shader binding table, each a region of its own.
const GROUPS: usize = 3;

type Stage = vk::PipelineShaderStageCreateInfo<'static>;

pub(super) struct Pipeline {
    pub program: &'static Program,
    pub raw: vk::Pipeline,
    pub layout: vk::PipelineLayout,
    pub bind_point: vk::PipelineBindPoint,
    /// The ray generation, miss and hit regions of `table`.
    pub regions: [vk::StridedDeviceAddressRegionKHR; GROUPS],
    table: Option<Buffer>,
    set_layout: vk::DescriptorSetLayout,
    modules: Vec<vk::ShaderModule>,
    device: Arc<Device>,
}

impl Pipeline {
    pub fn new(
        device: &Arc<Device>,
        program: &'static Program,
        replacements: &Replacements,
        textures: &TextureLayout,
        cache: vk::PipelineCache,
        flags: Flags,
    ) -> Result<Self> {
        puffin::profile_function!(program.name);
        let has = |kind: Kind| program.stages.iter().any(|stage| stage.kind == kind);
        let bind_point = if has(Kind::RAYGEN_KHR) && !device.adapter.extras.ray_queries {
            vk::PipelineBindPoint::RAY_TRACING_KHR
        } else if has(Kind::COMPUTE) {
            vk::PipelineBindPoint::COMPUTE
        } else {
            vk::PipelineBindPoint::GRAPHICS
        };
        let (raw, layout, regions, table, set_layout, modules) = Default::default();
        let mut pipeline =
            Self { program, raw, layout, bind_point, regions, table, set_layout, modules, device: device.clone() };
        pipeline.make_layout(program, textures)?;
        let stages = pipeline.code(replacements).into_iter().map(|(kind, spirv)| pipeline.stage(kind, spirv));
        let stages = stages.collect::<Result<Vec<_>>>()?;
        pipeline.raw = match bind_point {
            vk::PipelineBindPoint::COMPUTE => pipeline.compute(stages[0], cache, flags),
            vk::PipelineBindPoint::RAY_TRACING_KHR => pipeline.ray_tracing(&stages, cache, flags),
            _ => pipeline.graphics(&stages, cache, flags),
        }?;
        device.name(pipeline.raw, program.name);
        Ok(pipeline)
    }

    /// Its stages: the program's own, and in a ray-tracing pipeline the miss, closest-hit and any-hit shaders.
    pub fn code<'a>(&self, replacements: &'a Replacements) -> Vec<(Kind, &'a [u8])> {
        let traces_by_pipeline = self.bind_point == vk::PipelineBindPoint::RAY_TRACING_KHR;
        let own = self.program.stages.iter().filter(|stage| (stage.kind == Kind::RAYGEN_KHR) == traces_by_pipeline);
        let mut stages: Vec<_> = own.map(|stage| (self.program.name, stage)).collect();
        if traces_by_pipeline {
            stages.extend(HIT_STAGES.iter().map(|(name, stage)| (*name, stage)));
        }
        stages.into_iter().map(|(name, stage)| (stage.kind, replacements.spirv(name, stage))).collect()
    }

    /// Set 0 is the pass's own, pushed with its commands. Set 1 is the texture table.
    fn make_layout(&mut self, program: &Program, textures: &TextureLayout) -> Result<()> {
        let binding = vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(Kind::ALL);
        let bindings: Vec<_> =
            program.bindings.iter().map(|&(n, kind)| binding.binding(n).descriptor_type(kind)).collect();
        let set =
            vk::DescriptorSetLayoutCreateInfo::default().flags(vk::DescriptorSetLayoutCreateFlags::PUSH_DESCRIPTOR_KHR);
        let constants =
            vk::PushConstantRange { stage_flags: Kind::ALL, offset: 0, size: program.constant_bytes as u32 };
        let constants = Some(constants).filter(|range| range.size > 0);
        // SAFETY: both are within what every device supports.
        unsafe {
            self.set_layout = self.device.raw.create_descriptor_set_layout(&set.bindings(&bindings), None)?;
            let sets = [self.set_layout, textures.raw];
            let info =
                vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(constants.as_slice());
            self.layout = self.device.raw.create_pipeline_layout(&info, None)?;
        }
        Ok(())
    }

    fn stage(&mut self, kind: Kind, spirv: &[u8]) -> Result<Stage> {
        let words: Vec<u32> = spirv.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        // SAFETY: the SPIR-V is our own: embedded when the crate was built, or reloaded with the same interface.
        let module =
            unsafe { self.device.raw.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(&words), None) }?;
        self.modules.push(module);
        Ok(Stage::default().stage(kind).module(module).name(c"main"))
    }

    fn compute(&self, stage: Stage, cache: vk::PipelineCache, flags: Flags) -> Result<vk::Pipeline> {
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(self.layout).flags(flags);
        // SAFETY: the layout was made from this shader's reflection.
        only(unsafe { self.device.raw.create_compute_pipelines(cache, &[info], None) })
    }

    /// Groups come in the table's order: ray generation, miss and hit.
    fn ray_tracing(&self, stages: &[Stage], cache: vk::PipelineCache, flags: Flags) -> Result<vk::Pipeline> {
        let unused = vk::SHADER_UNUSED_KHR;
        let blank =
            vk::RayTracingShaderGroupCreateInfoKHR::default().general_shader(unused).intersection_shader(unused);
        let general = |stage| blank.general_shader(stage).closest_hit_shader(unused).any_hit_shader(unused);
        let triangles = blank.ty(vk::RayTracingShaderGroupTypeKHR::TRIANGLES_HIT_GROUP);
        let groups: [_; GROUPS] = [general(0), general(1), triangles.closest_hit_shader(2).any_hit_shader(3)];
        let info = vk::RayTracingPipelineCreateInfoKHR::default().stages(stages).groups(&groups).layout(self.layout);
        let infos = [info.max_pipeline_ray_recursion_depth(1).flags(flags)];
        // SAFETY: each group names stages of the right kinds, and the layout was made from the shaders' reflection.
        only(unsafe { self.device.rays.create_ray_tracing_pipelines(Default::default(), cache, &infos, None) })
    }

    /// Uploads a ray-tracing pipeline's shader binding table, unless that is done or it is of another kind.
    pub fn upload_table(&mut self, commands: &mut Commands) -> Result<()> {
        if self.bind_point != vk::PipelineBindPoint::RAY_TRACING_KHR || self.table.is_some() {
            return Ok(());
        }
        let handle_size = self.device.limits.handle_size;
        // SAFETY: the pipeline has this many groups.
        let handles = unsafe {
            self.device.rays.get_ray_tracing_shader_group_handles(self.raw, 0, GROUPS as u32, GROUPS * handle_size)
        }?;
        // Every record is aligned as a region must be, so the regions can simply follow each other.
        let stride = (handle_size as u64).next_multiple_of(self.device.limits.table_alignment);
        let mut records = vec![0; GROUPS * stride as usize];
        for (record, handle) in records.chunks_mut(stride as usize).zip(handles.chunks(handle_size)) {
            record[..handle_size].copy_from_slice(handle);
        }
        let usage = vk::BufferUsageFlags::SHADER_BINDING_TABLE_KHR | vk::BufferUsageFlags::TRANSFER_DST;
        let table =
            Buffer::with(&self.device, "shader binding table", records.len() as u64, usage, MemoryLocation::GpuOnly)?;
        commands.write(&table, &records)?;
        commands.end_pass("upload");

        let place = |group: usize| table.address().0 + group as u64 * stride;
        self.regions = std::array::from_fn(|group| vk::StridedDeviceAddressRegionKHR {
            device_address: place(group),
            stride,
            size: stride,
        });
        self.table = Some(table);
        Ok(())
    }

    /// Unculled triangles that fetch their own vertices, blended with premultiplied alpha.
    fn graphics(&self, stages: &[Stage], cache: vk::PipelineCache, flags: Flags) -> Result<vk::Pipeline> {
        let input = vk::PipelineVertexInputStateCreateInfo::default();
        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        let raster = vk::PipelineRasterizationStateCreateInfo::default().line_width(1.0);
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let over = [vk::PipelineColorBlendAttachmentState::default()
            .blend_enable(true)
            .src_color_blend_factor(vk::BlendFactor::ONE)
            .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
            .dst_alpha_blend_factor(vk::BlendFactor::ONE)
            .color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&over);
        let dynamic = vk::PipelineDynamicStateCreateInfo::default()
            .dynamic_states(&[vk::DynamicState::VIEWPORT, vk::DynamicState::SCISSOR]);
        let mut rendering = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&[DRAW_FORMAT]);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .flags(flags)
            .stages(stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(self.layout)
            .push_next(&mut rendering);
        // SAFETY: the state is complete, and the layout was made from the shaders' reflection.
        only(unsafe { self.device.raw.create_graphics_pipelines(cache, &[info], None) })
    }
}

fn only(made: Result<Vec<vk::Pipeline>, (Vec<vk::Pipeline>, vk::Result)>) -> Result<vk::Pipeline> {
    Ok(made.map_err(|(_, error)| error)?[0])
}

impl Drop for Pipeline {
    fn drop(&mut self) {
        let (raw, layout, set_layout, modules) =
            (self.raw, self.layout, self.set_layout, std::mem::take(&mut self.modules));
        // SAFETY: retired.
        self.device.retire(move |device| unsafe {
            device.raw.destroy_pipeline(raw, None);
            device.raw.destroy_pipeline_layout(layout, None);
            device.raw.destroy_descriptor_set_layout(set_layout, None);
            modules.into_iter().for_each(|module| device.raw.destroy_shader_module(module, None));
        });
    }
}
