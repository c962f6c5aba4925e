//! Starting the renderer in a window.

use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;
use sconce_renderer::Renderer;
use winit::window::Window;

use crate::{
    cli::DeviceArgs,
    graphics::{announce, options},
};

/// An empty renderer that presents to `window`.
pub fn windowed(window: Arc<Window>, size: UVec2, device: &DeviceArgs) -> Result<Renderer> {
    puffin::profile_function!();
    let renderer = Renderer::windowed(window, size, &options(device))?;
    announce(&renderer);
    Ok(renderer)
}

/// As [`windowed`], on the `remembered` device unless another was asked for or it is no longer there.
pub fn windowed_on(remembered: Option<&str>, window: Arc<Window>, size: UVec2, args: &DeviceArgs) -> Result<Renderer> {
    if let (Some(name), None) = (remembered, &args.device) {
        match windowed(window.clone(), size, &DeviceArgs { device: Some(name.into()), ..*args }) {
            Err(error) => tracing::warn!("the variable `gpu` is passed over: {error}"),
            renderer => return renderer,
        }
    }
    windowed(window, size, args)
}
