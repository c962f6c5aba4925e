//! The only code that calls Vulkan. Everything above it is safe.
//!
//! Four facts make the `unsafe` blocks here sound, and their comments lean on them:
//! - Each wrapper holds an `Arc` of what it was made from, so its parent handles are alive.
//! - Dropping a wrapper only retires it. It is destroyed once the GPU has finished every frame that could use it.
//! - The renderer is used through `&mut`, so one thread at a time touches its queue, pools and sets.
//! - Every pass ends with a full barrier, and images that passes use stay in the general layout.
//!
//! What shaders read by device address is beyond Vulkan's checks. [`crate::world`] writes only addresses and indices
//! that it has checked.
#![allow(unsafe_code)]

mod accel;
mod adapter;
mod arena;
mod buffer;
mod commands;
mod device;
mod graph;
mod image;
mod instance;
mod pass;
mod pipeline;
mod pipeline_cache;
mod pipelines;
mod queries;
mod queue;
mod reload;
mod statistics;
mod surface;
mod swapchain;
mod texture_table;
mod timer;
mod validation;

pub use accel::{Accel, AccelInstance, BlasBuild, CompactSizes, Geometry, Purpose};
pub use adapter::Adapter;
pub use arena::Staged;
pub use ash::vk::Format;
pub use buffer::{Address, Buffer};
pub use commands::Commands;
pub use device::Device;
pub use graph::{Draw, Graph, GraphCache, HistoryKey};
pub use image::Image;
pub use instance::Instance;
pub use pass::{Arguments, Descriptor, Kind, Pass, Program, ShaderStage};
pub use queue::Queue;
pub use reload::Reloader;
pub use statistics::statistics;
pub use surface::Surface;
pub use swapchain::Swapchain;
pub use texture_table::{TextureSlot, TextureTable};
