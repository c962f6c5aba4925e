//! The Vulkan loader and instance.

use std::ffi::{CStr, c_char};
use std::sync::{Arc, OnceLock};

use ash::{ext, khr, vk};

use super::validation::{self, Messages};
use crate::{Error, Result};

pub struct Instance {
    pub(super) entry: &'static ash::Entry,
    pub(super) raw: ash::Instance,
    pub(super) has_debug_utils: bool,
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    /// Boxed, as the layer holds its address.
    messages: Box<Messages>,
}

/// Loaded once and never unloaded: drivers leave threads and exit handlers behind.
fn entry() -> Result<&'static ash::Entry> {
    static ENTRY: OnceLock<Result<ash::Entry>> = OnceLock::new();
    // SAFETY: this loads the system's Vulkan loader, whose initialisers ask nothing of us.
    let load = || unsafe { ash::Entry::load() }.map_err(|error| Error::NoLoader(error.to_string()));
    ENTRY.get_or_init(load).as_ref().map_err(Error::clone)
}

fn offers(entry: &ash::Entry, layer: Option<&CStr>, extension: &CStr) -> Result<bool> {
    // SAFETY: a query that takes no handle.
    match unsafe { entry.enumerate_instance_extension_properties(layer) } {
        Ok(offered) => Ok(offered.iter().any(|offer| offer.extension_name_as_c_str() == Ok(extension))),
        Err(vk::Result::ERROR_LAYER_NOT_PRESENT) => Err(Error::NoValidationLayer),
        Err(error) => Err(error.into()),
    }
}

impl Instance {
    /// `window_extensions` are those that a surface will need.
    pub fn new(window_extensions: &[*const c_char], validate: bool) -> Result<Arc<Self>> {
        puffin::profile_function!();
        let entry = entry()?;
        let has_debug_utils = validate || offers(entry, None, ext::debug_utils::NAME)?;
        let mut extensions = window_extensions.to_vec();
        extensions.extend(has_debug_utils.then_some(ext::debug_utils::NAME.as_ptr()));

        let messages = Box::<Messages>::default();
        let application = vk::ApplicationInfo::default().engine_name(c"Sconce").api_version(vk::API_VERSION_1_3);
        let (layers, settings) = ([validation::LAYER.as_ptr()], validation::settings());
        let mut settings = vk::LayerSettingsCreateInfoEXT::default().settings(&settings);
        let mut features = vk::ValidationFeaturesEXT::default()
            .enabled_validation_features(&[vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION]);
        let mut messenger = messages.messenger();
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if validate {
            info = info.enabled_layer_names(&layers).push_next(&mut messenger);
            if offers(entry, Some(validation::LAYER), ext::layer_settings::NAME)? {
                extensions.push(ext::layer_settings::NAME.as_ptr());
                info = info.push_next(&mut settings);
            } else {
                extensions.push(ext::validation_features::NAME.as_ptr());
                info = info.push_next(&mut features);
            }
        }

        // SAFETY: all that `info` points to is alive, and `messages` outlives the instance.
        let raw = match unsafe { entry.create_instance(&info.enabled_extension_names(&extensions), None) } {
            Ok(raw) => raw,
            Err(vk::Result::ERROR_EXTENSION_NOT_PRESENT) if offers(entry, None, khr::surface::NAME)? => {
                return Err(Error::Window("no Vulkan driver here was built for this window system".into()));
            }
            // With no driver, the loader has no window extensions to offer either.
            Err(vk::Result::ERROR_INCOMPATIBLE_DRIVER | vk::Result::ERROR_EXTENSION_NOT_PRESENT) => {
                return Err(Error::NoDevice { passed_over: Vec::new() });
            }
            Err(vk::Result::ERROR_LAYER_NOT_PRESENT) => return Err(Error::NoValidationLayer),
            Err(error) => return Err(error.into()),
        };
        let mut instance = Self { entry, raw, has_debug_utils, messenger: None, messages };
        if validate {
            let (debug, info) = (ext::debug_utils::Instance::new(entry, &instance.raw), instance.messages.messenger());
            // SAFETY: the extension is enabled, and the messenger is destroyed before `messages`.
            instance.messenger = Some(unsafe { debug.create_debug_utils_messenger(&info, None) }?);
        }
        Ok(Arc::new(instance))
    }

    /// Fails if the validation layer has said anything since the last check.
    pub fn check(&self) -> Result<()> {
        self.messages.check()
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        // SAFETY: everything made from the instance holds an `Arc` of it, and so is gone.
        unsafe {
            if let Some(messenger) = self.messenger {
                ext::debug_utils::Instance::new(self.entry, &self.raw).destroy_debug_utils_messenger(messenger, None);
            }
            self.raw.destroy_instance(None);
        }
        // Leaks show only now, when there is no call left to fail.
        if let (Err(error), false) = (self.check(), std::thread::panicking()) {
            panic!("{error}");
        }
    }
}
