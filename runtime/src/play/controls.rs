//! Which key does what, and the mouse's capture.

use std::collections::HashSet;

use sconce_shared::{Button, Input};
use winit::{
    event::{ElementState, MouseButton},
    keyboard::KeyCode,
    window::{CursorGrabMode, Window},
};

/// A key or a mouse button. Keys go by their place, so WASD is the same cluster on every layout.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Control {
    Key(KeyCode),
    Mouse(MouseButton),
}

/// What pressing or releasing a control means.
pub enum Action {
    Input(Input),
    Command(&'static str),
    ReleaseMouse,
    ToggleFullscreen,
    Screenshot,
}

/// The controls that are down.
#[derive(Default)]
pub struct Controls {
    held: HashSet<Control>,
}

impl Controls {
    pub fn change(&mut self, control: Control, state: ElementState) -> Option<Action> {
        if !state.is_pressed() {
            let released = self.held.take(&control).and_then(button)?;
            // Two keys share each direction, and letting go of one must not stop the other.
            let still_held = self.held.iter().any(|&other| button(other) == Some(released));
            return (!still_held).then_some(Action::Input(Input::Release(released)));
        }
        if !self.held.insert(control) {
            return None;
        }
        Some(match control {
            Control::Key(KeyCode::Escape) => Action::ReleaseMouse,
            Control::Key(KeyCode::KeyV) => Action::Command("noclip"),
            Control::Key(KeyCode::F11) => Action::ToggleFullscreen,
            Control::Key(KeyCode::F12) => Action::Screenshot,
            _ => Action::Input(Input::Press(button(control)?)),
        })
    }

    /// Lets go of everything, for when the releases will go to another window.
    pub fn release_all(&mut self) -> Vec<Input> {
        self.held.drain().filter_map(button).map(Input::Release).collect()
    }
}

fn button(control: Control) -> Option<Button> {
    Some(match control {
        Control::Key(KeyCode::KeyW | KeyCode::ArrowUp) => Button::Forward,
        Control::Key(KeyCode::KeyS | KeyCode::ArrowDown) => Button::Back,
        Control::Key(KeyCode::KeyA | KeyCode::ArrowLeft) => Button::MoveLeft,
        Control::Key(KeyCode::KeyD | KeyCode::ArrowRight) => Button::MoveRight,
        Control::Key(KeyCode::Space) => Button::Jump,
        Control::Key(KeyCode::ControlLeft | KeyCode::ControlRight | KeyCode::KeyC) => Button::Crouch,
        Control::Key(KeyCode::KeyE) => Button::Use,
        Control::Mouse(MouseButton::Left) => Button::Attack,
        _ => return None,
    })
}

/// Whether the mouse turns the view or is the desktop's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mouse {
    Free,
    /// It turns the view, but the system has not granted the grab yet: the window may still be appearing.
    Wanted,
    Grabbed,
}

impl Mouse {
    /// Tries for the grab if it is wanted.
    pub fn grab(&mut self, window: &Window) {
        let modes = [CursorGrabMode::Locked, CursorGrabMode::Confined];
        if *self == Self::Wanted && modes.into_iter().any(|mode| window.set_cursor_grab(mode).is_ok()) {
            window.set_cursor_visible(false);
            *self = Self::Grabbed;
        }
    }

    pub fn release(&mut self, window: &Window) {
        if let Err(error) = window.set_cursor_grab(CursorGrabMode::None) {
            tracing::warn!("cannot release the mouse: {error}");
        }
        window.set_cursor_visible(true);
        *self = Self::Free;
    }
}
