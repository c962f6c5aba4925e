//! The logical device, its memory, and the retired objects that the GPU may still be using.

use std::collections::VecDeque;
use std::ffi::CString;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ash::{ext, khr, vk};
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc};
use gpu_allocator::{AllocationError, AllocationSizes, MemoryLocation};

use super::adapter::Features;
use super::{Adapter, Instance};
use crate::{Error, Result};

/// Memory comes from Vulkan in blocks of these sizes: large enough to be few, small enough to waste little.
const DEVICE_BLOCK_BYTES: u64 = 64 << 20;
const HOST_BLOCK_BYTES: u64 = 16 << 20;

type Destructor = Box<dyn FnOnce(&Device) + Send>;

pub struct Device {
    pub(super) raw: ash::Device,
    pub(super) accel: khr::acceleration_structure::Device,
    pub(super) rays: khr::ray_tracing_pipeline::Device,
    pub(super) push: khr::push_descriptor::Device,
    debug: Option<ext::debug_utils::Device>,
    pub(super) limits: Limits,
    pub adapter: Adapter,
    allocator: ManuallyDrop<Mutex<Allocator>>,
    memory_limit_bytes: Option<u64>,
    /// How many submissions there have been. Each one's serial number is the count that includes it.
    pub(super) submitted: AtomicU64,
    /// Each with the serial of the last submission that could use it.
    retired: Mutex<VecDeque<(u64, Destructor)>>,
    pub instance: Arc<Instance>,
}

/// The alignments are never less than the strictest GPU's, so that a lax driver tests the same arithmetic.
pub(super) struct Limits {
    pub scratch_alignment: u64,
    pub table_alignment: u64,
    pub handle_size: usize,
    pub max_textures: u32,
    /// Of one buffer or image.
    max_bytes: u64,
}

impl Limits {
    fn of(instance: &Instance, adapter: &Adapter) -> Self {
        let mut accel = vk::PhysicalDeviceAccelerationStructurePropertiesKHR::default();
        let mut rays = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default();
        let mut v11 = vk::PhysicalDeviceVulkan11Properties::default();
        let mut v12 = vk::PhysicalDeviceVulkan12Properties::default();
        let mut v13 = vk::PhysicalDeviceVulkan13Properties::default();
        let chain = vk::PhysicalDeviceProperties2::default().push_next(&mut accel).push_next(&mut rays);
        let mut chain = chain.push_next(&mut v11).push_next(&mut v12).push_next(&mut v13);
        // SAFETY: the adapter has the version and extensions of every structure in the chain.
        unsafe { instance.raw.get_physical_device_properties2(adapter.raw, &mut chain) };
        Self {
            scratch_alignment: accel.min_acceleration_structure_scratch_offset_alignment.max(256).into(),
            table_alignment: rays.shader_group_base_alignment.max(rays.shader_group_handle_alignment).max(64).into(),
            handle_size: rays.shader_group_handle_size as usize,
            max_textures: (v12.max_per_stage_descriptor_update_after_bind_sampled_images)
                .min(v12.max_per_stage_descriptor_update_after_bind_samplers)
                .min(v12.max_per_stage_update_after_bind_resources),
            max_bytes: v11.max_memory_allocation_size.min(v13.max_buffer_size),
        }
    }
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Device {
    /// `adapter` must have no problem.
    pub fn new(instance: Arc<Instance>, adapter: Adapter, memory_limit_bytes: Option<u64>) -> Result<Arc<Self>> {
        puffin::profile_function!();
        assert!(adapter.info.problem.is_none());
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
        let extensions = adapter.extensions.iter().copied().chain(adapter.extras.extensions());
        let extensions: Vec<_> = extensions.map(|name| name.as_ptr()).collect();
        let mut features = Features::all_on();
        let mut features = features.chain(adapter.extras);
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&extensions);
        // SAFETY: the adapter was found to have this queue family, these extensions and these features.
        let raw = unsafe { instance.raw.create_device(adapter.raw, &info.push_next(&mut features), None) }?;

        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: instance.raw.clone(),
            device: raw.clone(),
            physical_device: adapter.raw,
            debug_settings: Default::default(),
            buffer_device_address: true,
            allocation_sizes: AllocationSizes::new(DEVICE_BLOCK_BYTES, HOST_BLOCK_BYTES),
        });
        Ok(Arc::new(Self {
            accel: khr::acceleration_structure::Device::new(&instance.raw, &raw),
            rays: khr::ray_tracing_pipeline::Device::new(&instance.raw, &raw),
            push: khr::push_descriptor::Device::new(&instance.raw, &raw),
            debug: instance.has_debug_utils.then(|| ext::debug_utils::Device::new(&instance.raw, &raw)),
            limits: Limits::of(&instance, &adapter),
            allocator: ManuallyDrop::new(Mutex::new(allocator?)),
            memory_limit_bytes,
            submitted: AtomicU64::new(0),
            retired: Mutex::default(),
            raw,
            adapter,
            instance,
        }))
    }

    /// All that has been taken from Vulkan, used or not.
    pub fn memory_bytes(&self) -> u64 {
        lock(&self.allocator).capacity()
    }

    /// The serial of the submission that is being recorded, or will be next.
    pub fn next_serial(&self) -> u64 {
        self.submitted.load(Ordering::Relaxed) + 1
    }

    /// Asking for more in one piece than the driver allows is undefined, and not just refused.
    pub(super) fn check_size(&self, bytes: u64) -> Result<()> {
        let limit = self.limits.max_bytes;
        if bytes <= limit { Ok(()) } else { Err(Error::TooMany { what: "bytes in one buffer or image", limit }) }
    }

    pub(super) fn allocate(
        &self,
        name: &str,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Allocation> {
        self.check_size(requirements.size)?;
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let wanted = AllocationCreateDesc { name, requirements, location, linear, allocation_scheme };
        let allocation = lock(&self.allocator).allocate(&wanted);
        let allocation = allocation.inspect_err(|_| {
            let (taken, asked) = (self.memory_bytes() >> 20, requirements.size.div_ceil(1 << 20));
            tracing::warn!("with {taken} MiB taken, the GPU has no {asked} MiB more");
        })?;
        if let Some(limit) = self.memory_limit_bytes.filter(|&limit| self.memory_bytes() > limit) {
            tracing::warn!(
                "{} MiB of GPU memory is needed so far, past the set limit of {}",
                self.memory_bytes() >> 20,
                limit >> 20
            );
            self.free(allocation);
            return Err(Error::OutOfMemory);
        }
        Ok(allocation)
    }

    pub(super) fn free(&self, allocation: Allocation) {
        if let Err(error) = lock(&self.allocator).free(allocation) {
            tracing::error!("could not free GPU memory: {error}");
        }
    }

    /// Runs `destroy` once the GPU has finished all that is submitted, and what is being recorded.
    pub(super) fn retire(&self, destroy: impl FnOnce(&Device) + Send + 'static) {
        lock(&self.retired).push_back((self.next_serial(), Box::new(destroy)));
    }

    /// Destroys what was retired by the time of submission `completed`, oldest first.
    pub(super) fn collect(&self, completed: u64) {
        let next = || lock(&self.retired).pop_front_if(|(serial, _)| *serial <= completed);
        while let Some((_, destroy)) = next() {
            destroy(self);
        }
    }

    /// Names an object for debuggers and for validation messages.
    pub(super) fn name(&self, handle: impl vk::Handle, name: &str) {
        if let (Some(debug), Ok(name)) = (&self.debug, CString::new(name)) {
            let info = vk::DebugUtilsObjectNameInfoEXT::default().object_handle(handle).object_name(&name);
            // SAFETY: callers pass a live handle of this device. A name that does not stick does no harm.
            let _ = unsafe { debug.set_debug_utils_object_name(&info) };
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: everything made from the device holds an `Arc` of it, so only retired objects are left, and after
        // the wait the GPU uses none of them. If the wait fails the device is lost, which ends its work too.
        unsafe {
            // A device that is only for compiling, as RADV's imaginary ones are, cannot even be waited for.
            if self.next_serial() > 1 {
                let _ = self.raw.device_wait_idle();
            }
            self.collect(u64::MAX);
            ManuallyDrop::drop(&mut self.allocator);
            self.raw.destroy_device(None);
        }
    }
}

impl From<vk::Result> for Error {
    fn from(result: vk::Result) -> Self {
        match result {
            vk::Result::ERROR_OUT_OF_DEVICE_MEMORY | vk::Result::ERROR_OUT_OF_HOST_MEMORY => Self::OutOfMemory,
            vk::Result::ERROR_DEVICE_LOST => Self::DeviceLost,
            vk::Result::ERROR_SURFACE_LOST_KHR => Self::Window("it is gone".to_owned()),
            other => Self::Driver(format!("{other} ({other:?})")),
        }
    }
}

impl From<AllocationError> for Error {
    fn from(error: AllocationError) -> Self {
        match error {
            AllocationError::OutOfMemory => Self::OutOfMemory,
            other => Self::Driver(other.to_string()),
        }
    }
}
