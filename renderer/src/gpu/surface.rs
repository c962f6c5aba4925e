//! A window, as Vulkan sees it.

use std::sync::Arc;

use ash::{khr, vk};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use super::Instance;
use crate::{Error, Result};

/// Anything that can be drawn into.
pub trait Window: HasWindowHandle + HasDisplayHandle + Send + Sync {}
impl<W: HasWindowHandle + HasDisplayHandle + Send + Sync> Window for W {}

pub struct Surface {
    pub(super) raw: vk::SurfaceKHR,
    pub(super) api: khr::surface::Instance,
    pub instance: Arc<Instance>,
    _window: Arc<dyn Window>,
}

impl Surface {
    /// Makes an instance that can present to `window`, and a surface of it.
    pub fn new(window: Arc<dyn Window>, validate: bool) -> Result<Arc<Self>> {
        let unusable = |error: raw_window_handle::HandleError| Error::Window(error.to_string());
        let display = window.display_handle().map_err(unusable)?.as_raw();
        let handle = window.window_handle().map_err(unusable)?.as_raw();
        let instance = Instance::new(ash_window::enumerate_required_extensions(display)?, validate)?;
        // SAFETY: the instance has the extensions for this display, and the surface keeps the window alive.
        let raw = unsafe { ash_window::create_surface(instance.entry, &instance.raw, display, handle, None) }?;
        let api = khr::surface::Instance::new(instance.entry, &instance.raw);
        Ok(Arc::new(Self { raw, api, instance, _window: window }))
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: each swapchain keeps an `Arc` of its surface until it is destroyed.
        unsafe { self.api.destroy_surface(self.raw, None) };
    }
}
