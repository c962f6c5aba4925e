//! Opening a window, for the game and for the viewer.

#[cfg(all(unix, not(target_vendor = "apple")))]
mod bare_x11;
#[cfg(windows)]
pub mod double_click;
mod renderer;

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use glam::UVec2;
use winit::{
    dpi::PhysicalSize,
    event_loop::{ActiveEventLoop, EventLoop},
    window::{Icon, Window, WindowAttributes},
};

pub use self::renderer::{windowed, windowed_on};

/// `otherwise` says what can be done with no display.
pub fn event_loop<Signal>(otherwise: &str) -> Result<EventLoop<Signal>> {
    EventLoop::with_user_event().build().map_err(|error| {
        tracing::debug!("{error}");
        anyhow!(
            "cannot open a window: no display answers (see DISPLAY and WAYLAND_DISPLAY), or its libraries are missing\n\
             With no display, {otherwise}."
        )
    })
}

pub fn open_window(event_loop: &ActiveEventLoop, attributes: WindowAttributes, size: UVec2) -> Result<Arc<Window>> {
    let attributes = attributes.with_inner_size(PhysicalSize::new(size.x, size.y)).with_window_icon(icon());
    // A Wayland desktop knows a program by this, and X11 takes it for the window's class.
    #[cfg(all(unix, not(target_vendor = "apple")))]
    let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "sconce", "sconce");
    let window = event_loop.create_window(attributes).context("cannot open a window")?;
    #[cfg(all(unix, not(target_vendor = "apple")))]
    if let Err(error) = bare_x11::claim_focus(&window) {
        tracing::warn!("cannot take the keyboard's focus: {error}");
    }
    Ok(window.into())
}

fn icon() -> Option<Icon> {
    let image = image::load_from_memory(sconce_data::ICON).ok()?.into_rgba8();
    Icon::from_rgba(image.to_vec(), image.width(), image.height()).ok()
}

pub fn refresh_hz(window: &Window) -> Option<f32> {
    Some(window.current_monitor()?.refresh_rate_millihertz()? as f32 / 1000.0)
}

pub fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}
