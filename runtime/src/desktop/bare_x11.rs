//! Keyboard focus on an X server that has no window manager to hand it out, such as Xvfb or a kiosk's.

use anyhow::Result;
use winit::{
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::Window,
};
use x11rb::{
    CURRENT_TIME,
    connection::Connection,
    protocol::xproto::{ConnectionExt, EventMask, InputFocus},
};

/// Gives `window` the focus if nobody else would: winit passes on no keys until it has it.
pub fn claim_focus(window: &Window) -> Result<()> {
    let RawWindowHandle::Xlib(handle) = window.window_handle()?.as_raw() else { return Ok(()) };
    let (connection, screen) = x11rb::connect(None)?;
    let root = connection.get_window_attributes(connection.setup().roots[screen].root)?.reply()?;
    // Redirecting the root's children is what makes a client the window manager.
    if !root.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT) {
        connection.set_input_focus(InputFocus::POINTER_ROOT, handle.window as u32, CURRENT_TIME)?.check()?;
    }
    Ok(())
}
