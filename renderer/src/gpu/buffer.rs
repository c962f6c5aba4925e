//! Buffers, which shaders reach by device address.

use std::sync::Arc;

use ash::vk::{self, BufferUsageFlags as Usage};
use gpu_allocator::MemoryLocation;
use gpu_allocator::vulkan::Allocation;

use super::Device;
use crate::Result;

/// Where something is in the GPU's memory. The default is null.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Address(pub(super) u64);

impl Address {
    /// The address of element `index` of an array of `T` that starts here.
    pub fn element<T>(self, index: usize) -> Self {
        Self(self.0 + (index * size_of::<T>()) as u64)
    }
}

/// What data buffers are for. No driver makes these cost anything.
const DATA_USAGE: Usage = Usage::from_raw(
    Usage::TRANSFER_SRC.as_raw()
        | Usage::TRANSFER_DST.as_raw()
        | Usage::STORAGE_BUFFER.as_raw()
        | Usage::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR.as_raw(),
);

pub struct Buffer {
    pub(super) raw: vk::Buffer,
    memory: Allocation,
    size: u64,
    address: Address,
    device: Arc<Device>,
}

impl Buffer {
    /// In the GPU's own memory, with undefined contents.
    pub fn new(device: &Arc<Device>, name: &str, size: u64) -> Result<Self> {
        Self::with(device, name, size, DATA_USAGE, MemoryLocation::GpuOnly)
    }

    /// For the host to write, in the GPU's own memory if the host can reach that.
    pub(super) fn upload(device: &Arc<Device>, name: &str, size: u64) -> Result<Self> {
        Self::with(device, name, size, DATA_USAGE | Usage::UNIFORM_BUFFER, MemoryLocation::CpuToGpu)
    }

    /// For the host to write, in its own memory. A level on its way to the GPU would otherwise be there twice.
    pub(super) fn bulk_upload(device: &Arc<Device>, name: &str, size: u64) -> Result<Self> {
        Self::with(device, name, size, DATA_USAGE | Usage::UNIFORM_BUFFER, MemoryLocation::GpuToCpu)
    }

    /// For the host to read.
    pub(super) fn download(device: &Arc<Device>, name: &str, size: u64) -> Result<Self> {
        Self::with(device, name, size, Usage::TRANSFER_DST, MemoryLocation::GpuToCpu)
    }

    pub(super) fn with(
        device: &Arc<Device>,
        name: &str,
        size: u64,
        usage: Usage,
        location: MemoryLocation,
    ) -> Result<Self> {
        device.check_size(size)?;
        let info = vk::BufferCreateInfo::default().size(size.max(1)).usage(usage | Usage::SHADER_DEVICE_ADDRESS);
        // SAFETY: the size is not zero, and every usage's feature is enabled.
        let raw = unsafe { device.raw.create_buffer(&info, None) }?;
        device.name(raw, name);
        let mut buffer = Self { raw, memory: Allocation::default(), size, address: Address(0), device: device.clone() };
        // SAFETY: the buffer is new, and is bound once, to memory that meets its requirements.
        unsafe {
            let mut requirements = device.raw.get_buffer_memory_requirements(raw);
            // Any buffer can then serve as scratch or as a shader binding table.
            let alignment = device.limits.scratch_alignment.max(device.limits.table_alignment);
            requirements.alignment = requirements.alignment.max(alignment);
            buffer.memory = device.allocate(name, requirements, location, true)?;
            device.raw.bind_buffer_memory(raw, buffer.memory.memory(), buffer.memory.offset())?;
            let info = vk::BufferDeviceAddressInfo::default().buffer(raw);
            buffer.address = Address(device.raw.get_buffer_device_address(&info));
        }
        Ok(buffer)
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn address(&self) -> Address {
        self.address
    }

    /// The contents of a buffer that the host can reach. The allocator's mapped memory is always coherent.
    pub(super) fn mapped(&mut self) -> &mut [u8] {
        &mut self.memory.mapped_slice_mut().expect("the buffer was made in host-visible memory")[..self.size as usize]
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let (raw, memory) = (self.raw, std::mem::take(&mut self.memory));
        self.device.retire(move |device| {
            // SAFETY: retired.
            unsafe { device.raw.destroy_buffer(raw, None) };
            device.free(memory);
        });
    }
}
