//! Two-dimensional images: the frame's targets, and textures.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use ash::vk::{self, ImageUsageFlags as Usage};
use glam::UVec2;
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

use super::Device;
use crate::Result;

/// A shared handle to an image.
#[derive(Clone)]
pub struct Image(pub(super) Arc<Storage>);

pub(super) struct Storage {
    pub raw: vk::Image,
    pub view: vk::ImageView,
    pub format: vk::Format,
    /// Whether it holds anything. The frame graph uses this to catch a pass that reads what none has written.
    pub written: AtomicBool,
    size: UVec2,
    memory: Allocation,
    device: Arc<Device>,
}

pub(super) fn color_levels(first: u32, count: u32) -> vk::ImageSubresourceRange {
    let range = vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR);
    range.base_mip_level(first).level_count(count).layer_count(1)
}

pub(super) fn color_level(level: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).mip_level(level).layer_count(1)
}

pub(super) fn extent(size: UVec2) -> vk::Extent2D {
    vk::Extent2D { width: size.x, height: size.y }
}

impl Image {
    /// In the undefined layout.
    pub(super) fn new(
        device: &Arc<Device>,
        name: &str,
        format: vk::Format,
        size: UVec2,
        levels: u32,
        usage: Usage,
    ) -> Result<Self> {
        assert!(size.min_element() > 0 && size.max_element() <= sconce_scene::Texture::MAX_SIDE);
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(format)
            .extent(extent(size).into())
            .mip_levels(levels)
            .array_layers(1)
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage | Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST);
        // SAFETY: the size was just checked, and callers use formats that every device supports for their usage.
        let raw = unsafe { device.raw.create_image(&info, None) }?;
        device.name(raw, name);
        let (view, memory, written) = Default::default();
        let mut image = Storage { raw, view, format, written, size, memory, device: device.clone() };
        let view = vk::ImageViewCreateInfo::default().image(raw).view_type(vk::ImageViewType::TYPE_2D).format(format);
        // SAFETY: the image is new, and is bound once, to memory that meets its requirements, before it gets a view.
        unsafe {
            let requirements = device.raw.get_image_memory_requirements(raw);
            image.memory = device.allocate(name, requirements, MemoryLocation::GpuOnly, false)?;
            device.raw.bind_image_memory(raw, image.memory.memory(), image.memory.offset())?;
            image.view = device.raw.create_image_view(&view.subresource_range(color_levels(0, levels)), None)?;
        }
        Ok(Self(Arc::new(image)))
    }

    pub fn size(&self) -> UVec2 {
        self.0.size
    }

    pub fn format(&self) -> vk::Format {
        self.0.format
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        let (raw, view, memory) = (self.raw, self.view, std::mem::take(&mut self.memory));
        self.device.retire(move |device| {
            // SAFETY: retired.
            unsafe {
                device.raw.destroy_image_view(view, None);
                device.raw.destroy_image(raw, None);
            }
            device.free(memory);
        });
    }
}
