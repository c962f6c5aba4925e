//! One frame's command buffer: barriers, and moving data to and from the GPU.

use std::iter;
use std::ops::Range;
use std::sync::Arc;

use ash::vk::{self, AccessFlags2 as Access, ImageLayout as Layout, PipelineStageFlags2 as Stage};
use bytemuck::Pod;
use glam::UVec2;

use super::arena::Arena;
use super::image::{color_level, color_levels, extent};
use super::timer::Timer;
use super::{Buffer, Device, Image, Staged};
use crate::Result;

const ALL_ACCESS: Access = Access::from_raw(Access::MEMORY_READ.as_raw() | Access::MEMORY_WRITE.as_raw());

/// A steady frame's scratch is kept. More than this was for loading, and is given back.
const KEPT_SCRATCH_BYTES: u64 = 32 << 20;

/// Only the [`Queue`](super::Queue) lends these out, and only while they are recording.
pub struct Commands {
    pub device: Arc<Device>,
    /// The one of `buffers` that is recording.
    pub(super) raw: vk::CommandBuffer,
    /// The frame's work, and then what waits for a swapchain image. Apart, the wait holds up only the second.
    buffers: [vk::CommandBuffer; 2],
    pub(super) timer: Timer,
    /// Working space for building acceleration structures.
    pub(super) scratch: Option<Buffer>,
    /// The serial of the last submission that had finished when this recording began.
    pub(super) completed: u64,
    /// Lets a test prove that a missing barrier is noticed.
    #[cfg(test)]
    pub omit_barriers: bool,
    pool: vk::CommandPool,
    arena: Arena,
}

/// An image's texels on their way to the host.
pub struct Download(Buffer);

impl Download {
    /// Call only when the GPU has finished the frame.
    pub fn texels<T: Pod>(&mut self) -> &[T] {
        bytemuck::cast_slice(self.0.mapped())
    }
}

fn texel_bytes(format: vk::Format) -> u64 {
    match format {
        vk::Format::R8G8B8A8_UNORM | vk::Format::R8G8B8A8_SRGB => 4,
        vk::Format::R16G16B16A16_SFLOAT => 8,
        vk::Format::R32G32B32A32_SFLOAT => 16,
        other => unreachable!("nothing copies a {other:?} image"),
    }
}

/// What is done to an image while it is in a layout.
fn access_in(layout: Layout) -> Access {
    match layout {
        Layout::GENERAL => ALL_ACCESS,
        Layout::TRANSFER_DST_OPTIMAL => Access::TRANSFER_WRITE,
        Layout::TRANSFER_SRC_OPTIMAL => Access::TRANSFER_READ,
        Layout::SHADER_READ_ONLY_OPTIMAL => Access::SHADER_READ,
        _ => Access::NONE,
    }
}

impl Commands {
    pub(super) fn new(device: &Arc<Device>) -> Result<Self> {
        let timer = Timer::new(device)?;
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(device.adapter.queue_family);
        // SAFETY: the device was made with this queue family.
        let pool = unsafe { device.raw.create_command_pool(&info.flags(vk::CommandPoolCreateFlags::TRANSIENT), None) }?;
        let (raw, buffers, scratch, arena) = Default::default();
        let mut commands = Self {
            device: device.clone(),
            raw,
            buffers,
            timer,
            scratch,
            completed: 0,
            #[cfg(test)]
            omit_barriers: false,
            pool,
            arena,
        };
        let info = vk::CommandBufferAllocateInfo::default().command_pool(pool).command_buffer_count(2);
        // SAFETY: the pool is ours alone.
        commands.buffers.copy_from_slice(&unsafe { device.raw.allocate_command_buffers(&info) }?);
        Ok(commands)
    }

    /// Call only when the GPU has finished the last frame recorded here.
    pub(super) fn begin(&mut self, completed: u64) -> Result<()> {
        // SAFETY: neither command buffer is pending.
        unsafe { self.device.raw.reset_command_pool(self.pool, vk::CommandPoolResetFlags::empty()) }?;
        self.record_into(self.buffers[0])?;
        self.completed = completed;
        self.arena.reset();
        self.timer.start(self.raw);
        Ok(())
    }

    fn record_into(&mut self, buffer: vk::CommandBuffer) -> Result<()> {
        let info = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        self.raw = buffer;
        // SAFETY: the pool has been reset since this buffer was last begun.
        Ok(unsafe { self.device.raw.begin_command_buffer(buffer, &info) }?)
    }

    /// What is recorded from here on runs only once the swapchain image is free. Call at most once a frame.
    pub(super) fn start_presenting(&mut self) -> Result<()> {
        // SAFETY: recording, outside any rendering.
        unsafe { self.device.raw.end_command_buffer(self.raw) }?;
        self.record_into(self.buffers[1])
    }

    /// Ends the recording, with all that it copied to the host made visible there. Returns both command buffers,
    /// though the second is recorded only after [`start_presenting`](Self::start_presenting).
    pub(super) fn end(&mut self) -> Result<[vk::CommandBuffer; 2]> {
        self.scratch.take_if(|scratch| scratch.size() > KEPT_SCRATCH_BYTES);
        self.timer.stop(self.raw);
        self.barrier(Stage::HOST | Stage::ALL_COMMANDS, ALL_ACCESS | Access::HOST_READ);
        // SAFETY: recording, outside any rendering.
        unsafe { self.device.raw.end_command_buffer(self.raw) }?;
        Ok(self.buffers)
    }

    /// Makes all that comes after, in this frame and the next, wait for all that came before; and times it as `name`.
    pub fn end_pass(&mut self, name: &'static str) {
        #[cfg(test)]
        if self.omit_barriers {
            return;
        }
        self.barrier(Stage::ALL_COMMANDS, ALL_ACCESS);
        self.timer.stamp(self.raw, name);
    }

    fn barrier(&self, stage: Stage, access: Access) {
        let barrier = vk::MemoryBarrier2::default().src_stage_mask(Stage::ALL_COMMANDS).src_access_mask(ALL_ACCESS);
        let barriers = [barrier.dst_stage_mask(stage).dst_access_mask(access)];
        let info = vk::DependencyInfo::default().memory_barriers(&barriers);
        // SAFETY: recording, outside any rendering.
        unsafe { self.device.raw.cmd_pipeline_barrier2(self.raw, &info) };
    }

    pub(super) fn transition(&self, image: vk::Image, levels: vk::ImageSubresourceRange, from: Layout, to: Layout) {
        let barriers = [vk::ImageMemoryBarrier2::default()
            .src_stage_mask(Stage::ALL_COMMANDS)
            .src_access_mask(access_in(from))
            .dst_stage_mask(Stage::ALL_COMMANDS)
            .dst_access_mask(access_in(to))
            .image(image)
            .subresource_range(levels)
            .old_layout(from)
            .new_layout(to)];
        let info = vk::DependencyInfo::default().image_memory_barriers(&barriers);
        // SAFETY: recording, outside any rendering. Callers pass a live image and the layout that it is in.
        unsafe { self.device.raw.cmd_pipeline_barrier2(self.raw, &info) };
    }

    /// Puts data where this frame's shaders and builds can read it.
    pub fn stage<T: Pod>(&mut self, data: &[T]) -> Result<Staged> {
        self.arena.push(&self.device, bytemuck::cast_slice(data))
    }

    /// Overwrites the start of a buffer.
    pub fn write<T: Pod>(&mut self, buffer: &Buffer, data: &[T]) -> Result<()> {
        self.write_runs(buffer, data, iter::once(0..data.len()))
    }

    /// Copies these runs of `data`, which must not overlap, to the same places in a buffer of `T`.
    pub fn write_runs<T: Pod>(
        &mut self,
        buffer: &Buffer,
        data: &[T],
        runs: impl Iterator<Item = Range<usize>>,
    ) -> Result<()> {
        assert!(size_of_val(data) as u64 <= buffer.size());
        let mut regions = Vec::new();
        for run in runs.filter(|run| !run.is_empty()) {
            let (dst_offset, staged) = ((run.start * size_of::<T>()) as u64, self.stage(&data[run])?);
            regions.push((staged.buffer, vk::BufferCopy { src_offset: staged.offset, dst_offset, size: staged.size }));
        }
        for from_one in regions.chunk_by(|a, b| a.0 == b.0) {
            let copies: Vec<_> = from_one.iter().map(|&(_, copy)| copy).collect();
            // SAFETY: recording, and each region is inside both buffers.
            unsafe { self.device.raw.cmd_copy_buffer(self.raw, from_one[0].0, buffer.raw, &copies) };
        }
        Ok(())
    }

    /// A new buffer that holds `data` once this pass ends.
    pub fn buffer_of<T: Pod>(&mut self, name: &str, data: &[T]) -> Result<Buffer> {
        let buffer = Buffer::new(&self.device, name, size_of_val(data) as u64)?;
        self.write(&buffer, data)?;
        Ok(buffer)
    }

    /// A new image for shaders to sample, with every mip level.
    pub fn texture_of(&mut self, name: &str, format: vk::Format, size: UVec2, texels: &[u8]) -> Result<Image> {
        assert_eq!(texels.len() as u64, u64::from(size.element_product()) * texel_bytes(format));
        let levels = size.max_element().ilog2() + 1;
        let image = Image::new(&self.device, name, format, size, levels, vk::ImageUsageFlags::empty())?;
        let (raw, staged) = (image.0.raw, self.stage(texels)?);
        self.transition(raw, color_levels(0, levels), Layout::UNDEFINED, Layout::TRANSFER_DST_OPTIMAL);
        let region = vk::BufferImageCopy::default().image_subresource(color_level(0)).image_extent(extent(size).into());
        let regions = [region.buffer_offset(staged.offset)];
        // SAFETY: recording, the image is in this layout, and the staged bytes are exactly its top level.
        unsafe {
            self.device.raw.cmd_copy_buffer_to_image(
                self.raw,
                staged.buffer,
                raw,
                Layout::TRANSFER_DST_OPTIMAL,
                &regions,
            )
        };

        let side = |layout, level: u32| BlitSide { image: raw, layout, level, size: (size >> level).max(UVec2::ONE) };
        for level in 0..levels {
            self.transition(raw, color_levels(level, 1), Layout::TRANSFER_DST_OPTIMAL, Layout::TRANSFER_SRC_OPTIMAL);
            if level + 1 < levels {
                self.blit(side(Layout::TRANSFER_SRC_OPTIMAL, level), side(Layout::TRANSFER_DST_OPTIMAL, level + 1));
            }
        }
        self.transition(raw, color_levels(0, levels), Layout::TRANSFER_SRC_OPTIMAL, Layout::SHADER_READ_ONLY_OPTIMAL);
        Ok(image)
    }

    pub(super) fn blit(&self, from: BlitSide, to: BlitSide) {
        let corners =
            |size: UVec2| [vk::Offset3D::default(), vk::Offset3D { x: size.x as i32, y: size.y as i32, z: 1 }];
        let regions = [vk::ImageBlit {
            src_subresource: color_level(from.level),
            src_offsets: corners(from.size),
            dst_subresource: color_level(to.level),
            dst_offsets: corners(to.size),
        }];
        // SAFETY: recording. Callers pass live images that can be filtered, with their true layouts and sizes.
        unsafe {
            self.device.raw.cmd_blit_image(
                self.raw,
                from.image,
                from.layout,
                to.image,
                to.layout,
                &regions,
                vk::Filter::LINEAR,
            );
        }
    }

    /// Copies one of the frame's images to the host.
    pub fn download(&mut self, image: &Image) -> Result<Download> {
        let bytes = u64::from(image.size().element_product()) * texel_bytes(image.format());
        let buffer = Buffer::download(&self.device, "download", bytes)?;
        let region = vk::BufferImageCopy::default().image_subresource(color_level(0));
        let regions = [region.image_extent(extent(image.size()).into())];
        // SAFETY: recording, the frame's images are in the general layout, and the buffer fits this one.
        unsafe {
            self.device.raw.cmd_copy_image_to_buffer(self.raw, image.0.raw, Layout::GENERAL, buffer.raw, &regions)
        };
        self.end_pass("download");
        Ok(Download(buffer))
    }
}

/// One whole mip level.
pub(super) struct BlitSide {
    pub image: vk::Image,
    pub layout: Layout,
    pub level: u32,
    pub size: UVec2,
}

impl Drop for Commands {
    fn drop(&mut self) {
        let pool = self.pool;
        // SAFETY: retired.
        self.device.retire(move |device| unsafe { device.raw.destroy_command_pool(pool, None) });
    }
}
