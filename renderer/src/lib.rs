#![doc = include_str!("../README.md")]

mod devices;
#[cfg(feature = "egui")]
mod egui_overlay;
mod error;
mod governor;
mod gpu;
mod options;
mod passes;
mod picture;
#[cfg(test)]
mod probes;
mod renderer;
mod shaders;
mod statistics;
mod timings;
mod world;

pub use devices::{DeviceInfo, DeviceKind, devices};
#[cfg(feature = "egui")]
pub use egui;
#[cfg(feature = "egui")]
pub use egui_overlay::EguiOverlay;
pub use error::{Error, Result};
pub use options::{Options, Quality, Reference, Settings, View};
pub use picture::{Picture, Surfaces};
pub use raw_window_handle;
pub use renderer::Renderer;
pub use sconce_scene as scene;
#[doc(hidden)]
pub use statistics::{ShaderStatistics, shader_statistics};
pub use timings::FrameTimings;
