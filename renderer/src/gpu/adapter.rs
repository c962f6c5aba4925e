//! The physical devices, and what the renderer requires of one.

use std::ffi::CStr;

use ash::{khr, vk};
use sconce_scene::Texture;

use super::{Descriptor, Instance, Program, Surface};
use crate::shaders::PROGRAMS;
use crate::{DeviceInfo, DeviceKind, Options, Result, devices};

const RAY_TRACING_EXTENSIONS: [&CStr; 3] =
    [khr::ray_tracing_pipeline::NAME, khr::acceleration_structure::NAME, khr::deferred_host_operations::NAME];

/// A physical device, and whether it will do.
pub struct Adapter {
    pub info: DeviceInfo,
    pub(super) raw: vk::PhysicalDevice,
    pub(super) properties: vk::PhysicalDeviceProperties,
    pub(super) extensions: Vec<&'static CStr>,
    pub(super) queue_family: u32,
    pub(super) timestamp_bits: u32,
    /// Those that it offers, until the renderer takes out the ones that it does not want.
    pub extras: Extras,
}

/// What the renderer can do without.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub ray_queries: bool,
    /// The compiler's figures for each pipeline.
    pub statistics: bool,
}

impl Extras {
    pub(super) fn extensions(self) -> impl Iterator<Item = &'static CStr> {
        let all =
            [(self.ray_queries, khr::ray_query::NAME), (self.statistics, khr::pipeline_executable_properties::NAME)];
        all.into_iter().filter_map(|(is_on, name)| is_on.then_some(name))
    }
}

#[derive(Default)]
pub(super) struct Features {
    core: vk::PhysicalDeviceFeatures,
    v12: vk::PhysicalDeviceVulkan12Features<'static>,
    v13: vk::PhysicalDeviceVulkan13Features<'static>,
    accel: vk::PhysicalDeviceAccelerationStructureFeaturesKHR<'static>,
    rays: vk::PhysicalDeviceRayTracingPipelineFeaturesKHR<'static>,
    queries: vk::PhysicalDeviceRayQueryFeaturesKHR<'static>,
    statistics: vk::PhysicalDevicePipelineExecutablePropertiesFeaturesKHR<'static>,
}

impl Features {
    /// The one list of what is required, to check and to enable.
    fn required(&mut self) -> impl Iterator<Item = (&'static str, &mut vk::Bool32)> {
        macro_rules! fields {
            ($($group:ident.$name:ident),* $(,)?) => { [$((stringify!($name), &mut self.$group.$name)),*] };
        }
        fields![
            rays.ray_tracing_pipeline,
            accel.acceleration_structure,
            core.shader_storage_image_extended_formats,
            core.shader_sampled_image_array_dynamic_indexing,
            v12.buffer_device_address,
            v12.descriptor_binding_partially_bound,
            v12.descriptor_binding_sampled_image_update_after_bind,
            v12.descriptor_binding_update_unused_while_pending,
            v12.runtime_descriptor_array,
            v12.scalar_block_layout,
            v12.shader_sampled_image_array_non_uniform_indexing,
            v12.timeline_semaphore,
            v13.dynamic_rendering,
            v13.synchronization2,
        ]
        .into_iter()
    }

    pub fn all_on() -> Self {
        let mut features = Self::default();
        (features.queries.ray_query, features.statistics.pipeline_executable_info) = (vk::TRUE, vk::TRUE);
        features.required().for_each(|(_, enabled)| *enabled = vk::TRUE);
        features
    }

    /// What is required, and `extras`.
    pub fn chain(&mut self, extras: Extras) -> vk::PhysicalDeviceFeatures2<'_> {
        let mut head = vk::PhysicalDeviceFeatures2::default().features(self.core);
        if extras.ray_queries {
            head = head.push_next(&mut self.queries);
        }
        if extras.statistics {
            head = head.push_next(&mut self.statistics);
        }
        head.push_next(&mut self.v12).push_next(&mut self.v13).push_next(&mut self.accel).push_next(&mut self.rays)
    }
}

pub(super) fn text(name: Result<&CStr, std::ffi::FromBytesUntilNulError>) -> String {
    name.unwrap_or_default().to_string_lossy().into_owned()
}

impl Adapter {
    /// Every device, in the loader's order. With a surface, one that cannot present to it has a problem.
    pub fn all(instance: &Instance, surface: Option<&Surface>) -> Result<Vec<Self>> {
        // SAFETY: the instance is alive.
        match unsafe { instance.raw.enumerate_physical_devices() } {
            Ok(devices) => Ok(devices.into_iter().map(|raw| Self::examine(&instance.raw, raw, surface)).collect()),
            // The loader's answer when it has drivers, and none of them finds its hardware.
            Err(vk::Result::ERROR_INITIALIZATION_FAILED) => Ok(Vec::new()),
            Err(error) => Err(error.into()),
        }
    }

    /// The one that `options` ask for, with only the extras that they want, and what is known of the others.
    pub fn choose(
        instance: &Instance,
        surface: Option<&Surface>,
        options: &Options,
    ) -> Result<(Self, Vec<DeviceInfo>)> {
        let mut adapters = Self::all(instance, surface)?;
        let mut others: Vec<_> = adapters.iter().map(|adapter| adapter.info.clone()).collect();
        let index = devices::choose(&others, options.device.as_deref())?;
        others.remove(index);
        let mut chosen = adapters.swap_remove(index);
        chosen.extras.ray_queries &= options.ray_queries;
        Ok((chosen, others))
    }

    fn examine(instance: &ash::Instance, raw: vk::PhysicalDevice, surface: Option<&Surface>) -> Self {
        // SAFETY: `raw` came from this instance.
        let properties = unsafe { instance.get_physical_device_properties(raw) };
        let (version, mut driver) = (properties.api_version, vk::PhysicalDeviceDriverProperties::default());
        if version >= vk::API_VERSION_1_2 {
            let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut driver);
            // SAFETY: as above, and the device's version has this structure.
            unsafe { instance.get_physical_device_properties2(raw, &mut chain) };
        }
        let info = DeviceInfo {
            name: text(properties.device_name_as_c_str()),
            kind: match properties.device_type {
                vk::PhysicalDeviceType::DISCRETE_GPU => DeviceKind::Discrete,
                vk::PhysicalDeviceType::INTEGRATED_GPU => DeviceKind::Integrated,
                vk::PhysicalDeviceType::CPU => DeviceKind::Software,
                _ => DeviceKind::Other,
            },
            driver: format!("{} {}", text(driver.driver_name_as_c_str()), text(driver.driver_info_as_c_str())),
            vulkan_version: format!("{}.{}", vk::api_version_major(version), vk::api_version_minor(version)),
            problem: None,
        };
        let mut extensions = RAY_TRACING_EXTENSIONS.to_vec();
        extensions.push(khr::push_descriptor::NAME);
        extensions.extend(surface.map(|_| khr::swapchain::NAME));

        let (queue_family, timestamp_bits, extras) = Default::default();
        let mut adapter = Self { info, raw, properties, extensions, queue_family, timestamp_bits, extras };
        adapter.info.problem = adapter.check(instance).and_then(|()| adapter.choose_queue(instance, surface)).err();
        adapter
    }

    fn check(&mut self, instance: &ash::Instance) -> Result<(), String> {
        // SAFETY: `raw` came from this instance.
        let offered = unsafe { instance.enumerate_device_extension_properties(self.raw) };
        let offered = offered.map_err(|error| format!("its driver failed: {error}"))?;
        let offers = |name: &CStr| offered.iter().any(|offer| offer.extension_name_as_c_str() == Ok(name));
        if let Some(name) = self.extensions.iter().find(|name| !offers(name)) {
            let what = if RAY_TRACING_EXTENSIONS.contains(name) { "cannot trace rays" } else { "lacks an extension" };
            return Err(format!("it {what} (no {})", name.to_string_lossy()));
        }
        if self.properties.api_version < vk::API_VERSION_1_3 {
            return Err(format!("its driver has Vulkan {}, and 1.3 is needed", self.info.vulkan_version));
        }

        self.check_limits(instance)?;

        let (ray_queries, statistics) =
            (offers(khr::ray_query::NAME), offers(khr::pipeline_executable_properties::NAME));
        let mut features = Features::default();
        let mut chain = features.chain(Extras { ray_queries, statistics });
        // SAFETY: the device has the version and extensions of every structure in the chain.
        unsafe { instance.get_physical_device_features2(self.raw, &mut chain) };
        features.core = chain.features;
        self.extras = Extras {
            ray_queries: features.queries.ray_query == vk::TRUE,
            statistics: features.statistics.pipeline_executable_info == vk::TRUE,
        };
        let missing = features.required().find(|(_, offered)| **offered == vk::FALSE);
        missing.map_or(Ok(()), |(name, _)| Err(format!("it lacks the Vulkan feature {name}")))
    }

    /// What the renderer needs beyond the least that Vulkan guarantees.
    fn check_limits(&self, instance: &ash::Instance) -> Result<(), String> {
        let storage_images =
            |program: &&Program| program.bindings.iter().filter(|it| it.1 == Descriptor::STORAGE_IMAGE).count();
        let most_storage_images = PROGRAMS.iter().map(storage_images).max().unwrap_or(0);
        // SAFETY: `raw` came from this instance.
        let floats =
            unsafe { instance.get_physical_device_format_properties(self.raw, vk::Format::R32G32B32A32_SFLOAT) };
        let limits = &self.properties.limits;
        if !floats.optimal_tiling_features.contains(vk::FormatFeatureFlags::SAMPLED_IMAGE_FILTER_LINEAR) {
            Err("it cannot filter images of 32-bit floats".into())
        } else if (limits.max_per_stage_descriptor_storage_images as usize) < most_storage_images {
            Err(format!("its shaders cannot write to {most_storage_images} images"))
        } else if limits.max_image_dimension2_d < Texture::MAX_SIDE {
            Err(format!("its images cannot be {} pixels wide", Texture::MAX_SIDE))
        } else {
            Ok(())
        }
    }

    /// One queue does everything, as some devices have no other.
    fn choose_queue(&mut self, instance: &ash::Instance, surface: Option<&Surface>) -> Result<(), String> {
        let presents = |family| {
            // SAFETY: the device and the surface came from one instance, and the family is one of the device's.
            let query = |s: &Surface| unsafe { s.api.get_physical_device_surface_support(self.raw, family, s.raw) };
            surface.is_none_or(|surface| query(surface) == Ok(true))
        };
        // SAFETY: `raw` came from this instance.
        let families = unsafe { instance.get_physical_device_queue_family_properties(self.raw) };
        let wanted = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
        let mut able = (0..).zip(families).filter(|(_, family)| family.queue_flags.contains(wanted)).peekable();
        able.peek().ok_or("it has no queue for both graphics and compute")?;
        let (index, family) = able.find(|&(index, _)| presents(index)).ok_or("it cannot present to this window")?;
        (self.queue_family, self.timestamp_bits) = (index, family.timestamp_valid_bits);
        Ok(())
    }
}
