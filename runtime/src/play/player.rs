//! Where the player's keys and mouse go: to the drop-down console or a line of chat if one is open, or else to the game.

use std::sync::Arc;

use winit::{
    event::{ElementState, KeyEvent, MouseScrollDelta, WindowEvent},
    keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey},
    window::Window,
};

use super::{
    chat::Chat,
    console::Console,
    controls::{Control, Controls},
    dropdown::{self, DropDown},
    game::Game,
    mouse::Mouse,
};

/// How far a touchpad must scroll to count as a notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;
/// More in one event is no hand's doing.
const MAX_NOTCHES: f32 = 32.0;

pub struct Player {
    pub mouse: Mouse,
    window: Arc<Window>,
    controls: Controls,
    dropdown: DropDown,
    chat: Option<Chat>,
    /// The command for a line of chat that has been finished.
    said: Option<Vec<String>>,
    modifiers: ModifiersState,
    /// The part of a notch that the wheel has turned.
    wheel: f32,
}

impl Player {
    pub fn new(window: Arc<Window>) -> Self {
        let (controls, chat, said, modifiers) = Default::default();
        Self {
            mouse: Mouse::new(window.clone()),
            window,
            controls,
            dropdown: DropDown::new(),
            chat,
            said,
            modifiers,
            wheel: 0.0,
        }
    }

    pub fn is_typing(&self) -> bool {
        self.dropdown.is_open()
    }

    /// Returns the line that lets go of every key.
    pub fn begin_chat(&mut self, is_for_team: bool) -> String {
        self.chat = Some(Chat::new(is_for_team));
        if self.is_typing() { self.set_typing(false) } else { self.controls.release_all() }
    }

    pub fn chat_prompt(&self) -> Option<String> {
        self.chat.as_ref().map(Chat::prompt)
    }

    pub fn take_said(&mut self) -> Option<Vec<String>> {
        self.said.take()
    }

    /// Returns the lines of commands that an event gives.
    pub fn take(&mut self, event: WindowEvent, console: &Console, game: &Game) -> Vec<String> {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(focused) => {
                self.mouse.set_focus(focused);
                return Vec::from_iter((!focused).then(|| self.controls.release_all()));
            }
            // A key that was already down when the window got the focus was meant for another.
            WindowEvent::KeyboardInput { event, is_synthetic, .. } if !(is_synthetic && event.state.is_pressed()) => {
                return Vec::from_iter(self.key(&event, console, game));
            }
            WindowEvent::MouseInput { .. } if self.is_typing() => {}
            WindowEvent::MouseInput { button, state, .. } if !(state.is_pressed() && self.mouse.click()) => {
                return Vec::from_iter(self.controls.change(Control::Mouse(button), state, console.settings()));
            }
            WindowEvent::MouseWheel { delta, .. } => return self.turn_wheel(delta, console),
            _ => {}
        }
        Vec::new()
    }

    fn key(&mut self, event: &KeyEvent, console: &Console, game: &Game) -> Option<String> {
        let (is_typing, is_new) = (self.is_typing(), event.state.is_pressed() && !event.repeat);
        match event.physical_key {
            PhysicalKey::Code(KeyCode::Escape) if is_new && self.chat.take().is_some() => None,
            _ if self.chat.is_some() && event.state.is_pressed() && !is_function_key(event) => {
                self.said = self.chat.take_if(|chat| chat.press(event)).and_then(Chat::into_command);
                None
            }
            // With Shift it types, as Lua needs its tilde.
            PhysicalKey::Code(dropdown::KEY) if !(is_typing && self.modifiers.shift_key()) => {
                is_new.then(|| self.set_typing(!is_typing))
            }
            PhysicalKey::Code(KeyCode::Escape) if is_typing => is_new.then(|| self.set_typing(false)),
            PhysicalKey::Code(KeyCode::Escape) if is_new => {
                self.mouse.free();
                None
            }
            _ if is_typing && event.state.is_pressed() && !is_function_key(event) => {
                self.dropdown.press(event, self.modifiers, |words| console.completions(game, words))
            }
            PhysicalKey::Code(code) if !event.repeat => {
                self.controls.change(Control::Key(code), event.state, console.settings())
            }
            _ => None,
        }
    }

    /// Returns the line that lets go of every key.
    fn set_typing(&mut self, is_typing: bool) -> String {
        self.dropdown.set_open(is_typing);
        // On many layouts the console's key is an accent, which would land on the first letter typed.
        self.window.reset_dead_keys();
        if is_typing {
            self.mouse.free();
        } else {
            self.mouse.click();
        }
        self.controls.release_all()
    }

    fn turn_wheel(&mut self, delta: MouseScrollDelta, console: &Console) -> Vec<String> {
        self.wheel += match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
        };
        let notches = self.wheel.clamp(-MAX_NOTCHES, MAX_NOTCHES) as i32;
        self.wheel = self.wheel.fract();
        if self.is_typing() {
            self.dropdown.turn_wheel(notches);
            return Vec::new();
        }
        let taps = (0..notches.abs()).flat_map(|_| [ElementState::Pressed, ElementState::Released]);
        let control = Control::Wheel { upwards: notches > 0 };
        taps.filter_map(|state| self.controls.change(control, state, console.settings())).collect()
    }
}

/// These type nothing, so they keep their binds while the console is open.
fn is_function_key(event: &KeyEvent) -> bool {
    use NamedKey::*;
    matches!(event.logical_key, Key::Named(F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12))
}
