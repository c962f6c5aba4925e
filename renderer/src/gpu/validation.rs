//! Collects what the Khronos validation layer says, so that any message becomes an error.

use std::ffi::{CStr, c_void};
use std::sync::{Mutex, PoisonError};

use ash::vk;

use crate::{Error, Result};

pub const LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// Without the second, synchronisation checks ignore what shaders read and write.
const SETTINGS: [&CStr; 2] = [c"validate_sync", c"syncval_shader_accesses_heuristic"];

/// One mistake repeats every frame, and the first few reports say it all.
const MAX_MESSAGES: usize = 8;

/// The messages that have not been reported yet.
#[derive(Default)]
pub struct Messages(Mutex<Vec<String>>);

impl Messages {
    /// The messenger keeps a pointer to `self`, which must stay where it is until the instance is destroyed.
    pub fn messenger(&self) -> vk::DebugUtilsMessengerCreateInfoEXT<'static> {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type};
        vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(record))
            .user_data(std::ptr::from_ref(self).cast_mut().cast())
    }

    pub fn check(&self) -> Result<()> {
        let messages = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        if messages.is_empty() { Ok(()) } else { Err(Error::Validation(messages.join("\n"))) }
    }
}

pub fn settings() -> [vk::LayerSettingEXT<'static>; 2] {
    SETTINGS.map(|name| vk::LayerSettingEXT {
        value_count: 1,
        p_values: std::ptr::from_ref(&vk::TRUE).cast(),
        ..vk::LayerSettingEXT::default().layer_name(LAYER).setting_name(name).ty(vk::LayerSettingTypeEXT::BOOL32)
    })
}

unsafe extern "system" fn record(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: Vulkan passes valid callback data, and the pointer that `messenger` gave it, which outlives the instance.
    let (text, messages) = unsafe { ((*data).message_as_c_str(), &*messages.cast::<Messages>()) };
    let mut messages = messages.0.lock().unwrap_or_else(PoisonError::into_inner);
    if messages.len() < MAX_MESSAGES {
        messages.push(text.unwrap_or_default().to_string_lossy().into_owned());
    }
    vk::FALSE
}
