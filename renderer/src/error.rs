//! What can go wrong.

use std::path::PathBuf;

use crate::DeviceInfo;

/// The result of anything that the renderer does.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the renderer could not start, or has stopped.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The system has no Vulkan loader.
    #[error("the Vulkan loader is missing ({0})")]
    NoLoader(String),
    /// No device will do.
    #[error("no Vulkan device can trace rays here{}", list(passed_over))]
    NoDevice {
        /// Those that were found, each with its problem.
        passed_over: Vec<DeviceInfo>,
    },
    /// [`Options::device`](crate::Options::device) names no device that will do.
    #[error("no usable Vulkan device matches {wanted:?}{}", list(devices))]
    NoSuchDevice {
        /// What was asked for.
        wanted: String,
        /// Every device that was found.
        devices: Vec<DeviceInfo>,
    },
    /// Validation was asked for, and its layer is not installed.
    #[error("validation is on, but the Khronos validation layer was not found: install it, or set VK_LAYER_PATH")]
    NoValidationLayer,
    /// What the validation layer said.
    #[error("the Vulkan validation layer reports:\n{0}")]
    Validation(String),
    /// The window cannot be drawn to.
    #[error("cannot draw to the window: {0}")]
    Window(String),
    /// The picture has no pixels, or a side over [`Renderer::MAX_SIDE`](crate::Renderer::MAX_SIDE).
    #[error("a picture cannot be {width}x{height}: each side must be from 1 to {}", crate::Renderer::MAX_SIDE)]
    Size {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// The scene is past a limit.
    #[error("the scene has more than {limit} {what}")]
    TooMany {
        /// What there are too many of.
        what: &'static str,
        /// How many there may be.
        limit: u64,
    },
    /// A picture was asked for before any was rendered.
    #[error("nothing has been rendered yet")]
    NoPicture,
    /// Surfaces were asked for, and the last frame kept none.
    #[error("the last frame kept no surfaces: render it with `Settings::with_surfaces(true)`")]
    NoSurfaces,
    /// A picture could not be saved. Any file of that name is as it was.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Save {
        /// Where it was to go.
        path: PathBuf,
        /// What the system or the encoder said.
        cause: String,
    },
    /// The GPU's memory, or the host's, is full.
    #[error("out of GPU memory")]
    OutOfMemory,
    /// The GPU was reset or removed.
    #[error("the GPU was reset, or has stopped responding")]
    DeviceLost,
    /// Anything else that the driver refused.
    #[error("the Vulkan driver failed: {0}")]
    Driver(String),
}

fn list(devices: &[DeviceInfo]) -> String {
    let line = |(index, device): (usize, &DeviceInfo)| {
        format!("\n  {index}: {}: {}", device.name, device.problem.as_deref().unwrap_or("usable"))
    };
    if devices.is_empty() {
        ": no Vulkan driver found a device".to_owned()
    } else {
        devices.iter().enumerate().map(line).collect()
    }
}
