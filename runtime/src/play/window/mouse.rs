//! Whether the mouse turns the view or belongs to the desktop.

use std::sync::Arc;

use glam::Vec2;
use winit::{
    raw_window_handle::{HasWindowHandle, RawWindowHandle},
    window::{CursorGrabMode, Window},
};

pub struct Mouse {
    window: Arc<Window>,
    hold: Hold,
    /// The share of the raw motion reported during a grab that is real.
    grabbed_share: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Hold {
    /// Until the window gets the focus, or a click.
    Unfocused,
    /// Until a click.
    Freed,
    /// It turns the view, but the system has yet to grant the grab: the window may still be appearing.
    Wanted,
    Grabbed,
}

impl Mouse {
    pub fn new(window: Arc<Window>) -> Self {
        // X sends each raw motion twice to a client that holds a grab: once for the grab, and once as to everyone.
        let x11 = window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_)));
        Self { window, hold: Hold::Unfocused, grabbed_share: if x11 { 0.5 } else { 1.0 } }
    }

    /// How far raw motion turns the view, if it does.
    pub fn look(&self, counts: Vec2) -> Option<Vec2> {
        match self.hold {
            Hold::Unfocused | Hold::Freed => None,
            Hold::Wanted => Some(counts),
            Hold::Grabbed => Some(counts * self.grabbed_share),
        }
    }

    /// A click takes the mouse if it is free. True if this one did, in which case it should do nothing else.
    pub fn click(&mut self) -> bool {
        let free = matches!(self.hold, Hold::Unfocused | Hold::Freed);
        if free {
            self.hold = Hold::Wanted;
        }
        free
    }

    pub fn set_focus(&mut self, focused: bool) {
        match (focused, self.hold) {
            (true, Hold::Unfocused) => self.hold = Hold::Wanted,
            (false, Hold::Wanted | Hold::Grabbed) => {
                self.free();
                self.hold = Hold::Unfocused;
            }
            _ => {}
        }
    }

    /// Tries for the grab, if it is wanted.
    pub fn update(&mut self) {
        let modes = [CursorGrabMode::Locked, CursorGrabMode::Confined];
        if self.hold == Hold::Wanted && modes.into_iter().any(|mode| self.window.set_cursor_grab(mode).is_ok()) {
            self.window.set_cursor_visible(false);
            self.hold = Hold::Grabbed;
        }
    }

    /// Gives it to the desktop until the next click.
    pub fn free(&mut self) {
        if let Err(error) = self.window.set_cursor_grab(CursorGrabMode::None) {
            tracing::warn!("cannot free the mouse: {error}");
        }
        self.window.set_cursor_visible(true);
        self.hold = Hold::Freed;
    }
}
