//! Starting the renderer, and saying what to do when it will not start.

use std::{
    collections::BTreeSet,
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::Result;
use glam::UVec2;
use sconce_renderer::{DeviceKind, Error, Options, Renderer};
use sconce_scene::Recorder;

use crate::{cli::DeviceArgs, home};

/// What supplies a Vulkan loader.
const LOADER_ADVICE: &str = if cfg!(windows) {
    "Install the latest driver for your GPU, which brings Vulkan with it."
} else {
    "Install the Vulkan loader: libvulkan1 on Debian and Ubuntu, vulkan-loader on Fedora, vulkan-icd-loader on Arch.\n\
     In Sconce's source folder, `cargo xtask play` installs what is missing."
};

/// What supplies a device that traces rays.
pub const DEVICE_ADVICE: &str = "\
    Sconce needs a GPU that traces rays (GeForce RTX, Radeon RX 6000, Intel Arc, or newer) with a recent driver.\n\
    Without one it runs, slowly, on lavapipe from Mesa 24.1 or newer, which `cargo xtask play` installs on Linux.";

const MEMORY_ADVICE: &str = "Close other programs that use the GPU, or draw less: a smaller --size or --scale.";
const RESET_ADVICE: &str =
    "If it happens again, try a newer driver, or shorter frames with --quality low or a smaller --scale.";

static IS_DRIVER_IN_USE: AtomicBool = AtomicBool::new(false);

/// Notes that a thread has been left inside the driver.
pub fn abandon_driver() {
    IS_DRIVER_IN_USE.store(true, Ordering::Relaxed);
}

/// If so, the process must end without its exit handlers, which would take the driver apart under that thread.
pub fn is_driver_in_use() -> bool {
    IS_DRIVER_IN_USE.load(Ordering::Relaxed)
}

/// A renderer with no window, holding what `content` holds.
pub fn headless(size: UVec2, device: &DeviceArgs, content: &Recorder) -> Result<Renderer> {
    puffin::profile_function!();
    let mut renderer = Renderer::headless(size, &options(device))?;
    announce(&renderer);
    content.copy_to(&mut renderer);
    Ok(renderer)
}

/// The names of the devices that `renderer` is on or could be.
pub fn usable_devices(renderer: &Renderer) -> Vec<String> {
    let devices = [renderer.device()].into_iter().chain(renderer.passed_over());
    let names = devices.filter(|device| device.problem.is_none()).map(|device| device.name.clone());
    BTreeSet::from_iter(names).into_iter().collect()
}

/// Waits until it is time to begin another frame.
///
/// A GPU is kept busy with a second frame in flight. On a software device that gains nothing, since recording is a
/// thousandth of the frame, and it costs a whole slow frame of latency.
pub fn pace(renderer: &mut Renderer) -> Result<(), Error> {
    if renderer.device().kind == DeviceKind::Software { renderer.finish() } else { renderer.wait_for_room() }
}

/// The way out of a failure of the renderer's, if it has one.
pub fn advice(error: &anyhow::Error) -> Option<&'static str> {
    match error.downcast_ref()? {
        Error::NoLoader(..) => Some(LOADER_ADVICE),
        Error::NoDevice { .. } => Some(DEVICE_ADVICE),
        Error::OutOfMemory => Some(MEMORY_ADVICE),
        Error::DeviceLost => Some(RESET_ADVICE),
        _ => None,
    }
}

/// If `renderer` runs on the CPU: lines that say so, and why it is on no GPU.
pub fn software_notice(renderer: &Renderer) -> Option<Vec<String>> {
    if renderer.device().kind != DeviceKind::Software {
        return None;
    }
    let mut lines = vec![format!("Software rendering on {}: expect it to be slow.", renderer.device().name)];
    for gpu in renderer.passed_over().iter().filter(|device| device.kind != DeviceKind::Software) {
        let reason = gpu.problem.as_deref().unwrap_or("another device was asked for");
        lines.push(format!("Passed over {}: {reason}", gpu.name));
    }
    if lines.len() == 1 {
        lines.push("Vulkan found no GPU.".into());
    }
    Some(lines)
}

pub fn announce(renderer: &Renderer) {
    match software_notice(renderer) {
        Some(lines) => lines.iter().for_each(|line| tracing::info!("{line}")),
        None => tracing::info!("rendering on {} ({})", renderer.device().name, renderer.device().driver),
    }
}

pub fn options(args: &DeviceArgs) -> Options {
    let mut options = Options::default();
    if let Some(device) = &args.device {
        options = options.with_device(device.clone());
    }
    if let Some(mebibytes) = args.gpu_memory {
        options = options.with_memory_limit_bytes(u64::from(mebibytes) << 20);
    }
    if let Some(folder) = home::pipeline_cache() {
        options = options.with_cache_dir(folder);
    }
    options
}
