//! The bindless table through which shaders sample textures.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use ash::vk;
use sconce_scene::{Filter, Wrap};

use super::device::lock;
use super::{Device, Image};
use crate::shaders::TEXTURE_SLOT_BITS;
use crate::{Error, Result};

/// Descriptors that passes bind count against the same limits.
const RESERVED_FOR_PASSES: u32 = 32;

const DESCRIPTOR: vk::DescriptorType = vk::DescriptorType::COMBINED_IMAGE_SAMPLER;

/// The table's shape, which is all that a pipeline needs to know. It takes no memory.
pub(super) struct TextureLayout {
    pub raw: vk::DescriptorSetLayout,
    capacity: u32,
    device: Arc<Device>,
}

pub struct TextureTable {
    pub(super) layout: TextureLayout,
    pub(super) set: vk::DescriptorSet,
    pool: vk::DescriptorPool,
    ever_used: u32,
    free: Arc<Mutex<Vec<u32>>>,
    samplers: HashMap<(Filter, [Wrap; 2]), vk::Sampler>,
    device: Arc<Device>,
}

/// A texture's place in the table. It is reused only when no frame in flight can read it.
pub struct TextureSlot {
    index: u32,
    free: Arc<Mutex<Vec<u32>>>,
    device: Arc<Device>,
    _image: Image,
}

impl TextureLayout {
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        use vk::DescriptorBindingFlags as Flags;
        let capacity = (1 << TEXTURE_SLOT_BITS).min(device.limits.max_textures - RESERVED_FOR_PASSES);
        let binding = vk::DescriptorSetLayoutBinding::default().descriptor_type(DESCRIPTOR).descriptor_count(capacity);
        let bindings = [binding.stage_flags(vk::ShaderStageFlags::ALL)];
        let flags = [Flags::PARTIALLY_BOUND | Flags::UPDATE_AFTER_BIND | Flags::UPDATE_UNUSED_WHILE_PENDING];
        let mut flags = vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&flags);
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings).push_next(&mut flags);
        let info = info.flags(vk::DescriptorSetLayoutCreateFlags::UPDATE_AFTER_BIND_POOL);
        // SAFETY: the features behind these flags are enabled, and the capacity is within the device's limits.
        let raw = unsafe { device.raw.create_descriptor_set_layout(&info, None) }?;
        Ok(Self { raw, capacity, device: device.clone() })
    }
}

impl Drop for TextureLayout {
    fn drop(&mut self) {
        let raw = self.raw;
        // SAFETY: retired.
        self.device.retire(move |device| unsafe { device.raw.destroy_descriptor_set_layout(raw, None) });
    }
}

impl TextureTable {
    pub fn new(device: &Arc<Device>) -> Result<Self> {
        let (layout, (set, pool, free, samplers)) = (TextureLayout::new(device)?, Default::default());
        let mut table = Self { layout, set, pool, ever_used: 0, free, samplers, device: device.clone() };
        let sizes = [vk::DescriptorPoolSize { ty: DESCRIPTOR, descriptor_count: table.layout.capacity }];
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
        let (pool, layouts) = (pool.flags(vk::DescriptorPoolCreateFlags::UPDATE_AFTER_BIND), [table.layout.raw]);
        // SAFETY: the pool has the size and the flag that the layout calls for.
        unsafe {
            table.pool = device.raw.create_descriptor_pool(&pool, None)?;
            let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(table.pool).set_layouts(&layouts);
            table.set = device.raw.allocate_descriptor_sets(&info)?[0];
        }
        Ok(table)
    }

    /// `image` is from [`Commands::texture_of`](super::Commands::texture_of).
    pub fn insert(&mut self, image: Image, filter: Filter, wrap: [Wrap; 2]) -> Result<TextureSlot> {
        let sampler = self.sampler(filter, wrap)?;
        let index = lock(&self.free).pop().unwrap_or(self.ever_used);
        if index == self.layout.capacity {
            return Err(Error::TooMany { what: "textures", limit: index.into() });
        }
        self.ever_used = self.ever_used.max(index + 1);

        let image_layout = vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL;
        let images = [vk::DescriptorImageInfo { sampler, image_view: image.0.view, image_layout }];
        let write = vk::WriteDescriptorSet::default().dst_set(self.set).dst_array_element(index).image_info(&images);
        // SAFETY: the slot is within the table, and no frame in flight reads it.
        unsafe { self.device.raw.update_descriptor_sets(&[write.descriptor_type(DESCRIPTOR)], &[]) };
        Ok(TextureSlot { index, free: self.free.clone(), device: self.device.clone(), _image: image })
    }

    /// Any filter is smooth from afar: square texels smaller than a pixel would only shimmer.
    pub(super) fn sampler(&mut self, filter: Filter, wrap: [Wrap; 2]) -> Result<vk::Sampler> {
        if let Some(&sampler) = self.samplers.get(&(filter, wrap)) {
            return Ok(sampler);
        }
        let [across, down] = wrap.map(|wrap| match wrap {
            Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
            Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
            _ => vk::SamplerAddressMode::REPEAT,
        });
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(if filter == Filter::Nearest { vk::Filter::NEAREST } else { vk::Filter::LINEAR })
            .min_filter(vk::Filter::LINEAR)
            .mipmap_mode(vk::SamplerMipmapMode::LINEAR)
            .address_mode_u(across)
            .address_mode_v(down)
            .max_lod(vk::LOD_CLAMP_NONE);
        // SAFETY: `info` needs no optional feature.
        let sampler = unsafe { self.device.raw.create_sampler(&info, None) }?;
        self.samplers.insert((filter, wrap), sampler);
        Ok(sampler)
    }
}

impl TextureSlot {
    pub fn index(&self) -> u32 {
        self.index
    }
}

impl Drop for TextureSlot {
    fn drop(&mut self) {
        let (index, free) = (self.index, self.free.clone());
        self.device.retire(move |_| lock(&free).push(index));
    }
}

impl Drop for TextureTable {
    fn drop(&mut self) {
        let (pool, samplers) = (self.pool, std::mem::take(&mut self.samplers));
        // SAFETY: retired.
        self.device.retire(move |device| unsafe {
            device.raw.destroy_descriptor_pool(pool, None);
            samplers.into_values().for_each(|sampler| device.raw.destroy_sampler(sampler, None));
        });
    }
}
