//! Which key does what.

use std::collections::HashSet;

use sconce_shared::{Button, Input};
use winit::{
    event::{ElementState, MouseButton},
    keyboard::KeyCode,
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
    FreeMouse,
    NextView,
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
            Control::Key(KeyCode::Escape) => Action::FreeMouse,
            Control::Key(KeyCode::KeyV) => Action::Command("noclip"),
            Control::Key(KeyCode::F3) => Action::NextView,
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
