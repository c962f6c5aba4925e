//! Where the player's input goes: to a line of chat, the drop-down console or the menu if one is open, or else to the
//! game.

use std::{mem, sync::Arc};

use glam::Vec2;
use sconce_shared::Screen;
use winit::{
    event::{ElementState, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent},
    keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey},
    window::Window,
};

use super::{
    chat::Chat,
    controls::{Control, Controls},
    dropdown::{self, DropDown},
    gamepad::{Act, Attention, Gamepad, Hardware},
    mouse::Mouse,
};
use crate::{
    play::{
        context::Context,
        menu::{Menu, Page, Press},
    },
    settings::{self, Device, Setting},
};

/// How far a touchpad must scroll to count as a notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;
/// More in one event is no hand's doing.
const MAX_NOTCHES: f32 = 32.0;

pub struct Player {
    pub mouse: Mouse,
    pub menu: Menu,
    window: Arc<Window>,
    controls: Controls,
    dropdown: DropDown,
    chat: Option<Chat>,
    gamepad: Gamepad,
    hardware: Hardware,
    modifiers: ModifiersState,
    /// In pixels.
    pointer: Vec2,
    /// The part of a notch that the wheel has turned.
    wheel: f32,
    /// `None` until the window first has it.
    has_focus: Option<bool>,
    /// Neither the console nor the menu was open, when that was last seen to.
    was_playing: bool,
}

impl Player {
    pub fn new(window: Arc<Window>, menu: Menu) -> Self {
        let (controls, chat, gamepad, modifiers, pointer, wheel, has_focus) = Default::default();
        Self {
            mouse: Mouse::new(window.clone()),
            menu,
            window,
            controls,
            dropdown: DropDown::new(),
            chat,
            gamepad,
            hardware: Hardware::open(),
            modifiers,
            pointer,
            wheel,
            has_focus,
            was_playing: true,
        }
    }

    pub fn is_typing(&self) -> bool {
        self.dropdown.is_open()
    }

    /// Whether they have left the window for another.
    pub fn is_elsewhere(&self) -> bool {
        self.has_focus == Some(false)
    }

    pub fn begin_chat(&mut self, is_for_team: bool, context: &mut Context) {
        self.chat = Some(Chat::new(is_for_team));
        self.set_typing(false);
        context.run_line(&self.controls.release_all());
    }

    pub fn chat_prompt(&self) -> Option<String> {
        self.chat.as_ref().map(Chat::prompt)
    }

    /// Takes in what the gamepad has done, and has the mouse go with whatever is open.
    pub fn update(&mut self, context: &mut Context) {
        while let Some(event) = self.hardware.poll() {
            let act = self.gamepad.take(event, self.attention());
            act.into_iter().for_each(|act| self.obey_gamepad(act, context));
        }
        let acts = self.gamepad.hold_until(context.at, self.attention(), context.console.settings().choices().sticks);
        acts.into_iter().for_each(|act| self.obey_gamepad(act, context));
        self.settle(context);
        self.mouse.update();
    }

    pub fn take(&mut self, event: WindowEvent, screen: Screen, context: &mut Context) {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Focused(focused) => {
                self.has_focus = (focused || self.has_focus.is_some()).then_some(focused);
                self.mouse.set_focus(focused);
                if !focused {
                    context.run_line(&self.controls.release_all());
                }
            }
            // A key that was already down when the window got the focus was meant for another.
            WindowEvent::KeyboardInput { event, is_synthetic, .. } if !(is_synthetic && event.state.is_pressed()) => {
                context.console.set_device(context.game, Device::Keyboard);
                self.key(&event, context);
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = Vec2::new(position.x as f32, position.y as f32);
                if self.menu.is_open() && !self.is_typing() {
                    self.menu.show(context);
                    self.menu.point(context.game.client.menu_spot(self.pointer, screen), context);
                }
            }
            WindowEvent::MouseInput { button, state, .. } if !self.is_typing() => {
                context.console.set_device(context.game, Device::Keyboard);
                self.click(button, state, screen, context);
            }
            WindowEvent::MouseWheel { delta, .. } => self.turn_wheel(delta, context),
            _ => {}
        }
        self.settle(context);
    }

    fn key(&mut self, event: &KeyEvent, context: &mut Context) {
        let (is_typing, is_new) = (self.is_typing(), event.state.is_pressed() && !event.repeat);
        // The function keys type nothing, so they keep their binds whatever is open.
        let is_typed = event.state.is_pressed() && (!is_function_key(event) || self.menu.is_binding());
        match event.physical_key {
            PhysicalKey::Code(KeyCode::Escape) if is_new => self.escape(context),
            PhysicalKey::Code(KeyCode::Escape) => {}
            _ if self.chat.is_some() && is_typed => {
                let said = self.chat.take_if(|chat| chat.press(event)).and_then(Chat::into_command);
                said.into_iter().for_each(|words| context.run(vec![words]));
            }
            // With Shift it types, as Lua needs its tilde.
            PhysicalKey::Code(dropdown::KEY) if !(is_typing && self.modifiers.shift_key()) => {
                is_new.then(|| self.set_typing(!is_typing));
            }
            _ if is_typing && is_typed => {
                let completions = |words: &[String]| context.console.completions(context.game, words);
                let entered = self.dropdown.press(event, self.modifiers, completions);
                entered.iter().for_each(|line| context.run_line(line));
            }
            _ if self.menu.is_open() && is_typed => self.menu.key(event, context),
            PhysicalKey::Code(code) if !event.repeat => self.hold(Control::Key(code), event.state, context),
            _ => {}
        }
    }

    /// Closes whatever is on top, or else opens the menu.
    fn escape(&mut self, context: &mut Context) {
        match self.chat.take() {
            Some(_) => {}
            None if self.is_typing() => self.set_typing(false),
            None if self.menu.is_open() => self.menu.press(Press::Back, context),
            None if context.game.is_in_photo_mode() => self.menu.open(Page::Photo),
            None => self.menu.open(Page::Front),
        }
    }

    fn click(&mut self, button: MouseButton, state: ElementState, screen: Screen, context: &mut Context) {
        match (state, button) {
            (ElementState::Released, _) => {
                self.menu.let_go();
                self.hold(Control::Mouse(button), state, context);
            }
            _ if self.menu.is_binding() => self.bind(Control::Mouse(button), context),
            (_, MouseButton::Left) if self.menu.is_open() => {
                self.menu.show(context);
                let spot = context.game.client.menu_spot(self.pointer, screen);
                if spot.is_on_level && self.menu.is_on_photo() {
                    let Vec2 { x, y } = (self.pointer / screen.size.as_vec2()).clamp(Vec2::ZERO, Vec2::ONE);
                    context.change([Setting::variable("photo_focus", &format!("{x:.3},{y:.3}"))]);
                }
                self.menu.click(spot, context);
            }
            (_, MouseButton::Right | MouseButton::Back) if self.menu.is_open() => self.menu.press(Press::Back, context),
            _ if self.menu.is_open() || self.mouse.click() => {}
            _ => self.hold(Control::Mouse(button), state, context),
        }
    }

    fn turn_wheel(&mut self, delta: MouseScrollDelta, context: &mut Context) {
        self.wheel += match delta {
            MouseScrollDelta::LineDelta(_, notches) => notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
        };
        let notches = self.wheel.clamp(-MAX_NOTCHES, MAX_NOTCHES) as i32;
        self.wheel = self.wheel.fract();
        let control = Control::Wheel { upwards: notches > 0 };
        match notches {
            0 => {}
            _ if self.is_typing() => self.dropdown.turn_wheel(notches),
            _ if self.menu.is_binding() => self.bind(control, context),
            _ if self.menu.is_open() => self.menu.turn_wheel(notches, context),
            _ => (0..notches.abs())
                .flat_map(|_| [ElementState::Pressed, ElementState::Released])
                .for_each(|state| self.hold(control, state, context)),
        }
    }

    fn attention(&self) -> Attention {
        match self.menu.is_open() {
            _ if self.is_elsewhere() => Attention::Elsewhere,
            true if self.menu.is_binding() => Attention::Binding,
            true => Attention::Menu,
            false => Attention::Game,
        }
    }

    fn obey_gamepad(&mut self, act: Act, context: &mut Context) {
        let device = if act == Act::ReleaseAll { Device::Keyboard } else { Device::Gamepad };
        context.console.set_device(context.game, device);
        match act {
            Act::Escape => self.escape(context),
            Act::InMenu(press) => self.menu.press(press, context),
            Act::Bind(button) => self.menu.bind(settings::Key::on_pad(button), context),
            Act::Hold(button, true) => self.hold(Control::Pad(button), ElementState::Pressed, context),
            Act::Hold(button, false) => self.hold(Control::Pad(button), ElementState::Released, context),
            Act::ReleaseAll => context.run_line(&self.controls.release_all()),
            Act::Steer(input) => context.game.input(context.at, input),
        }
    }

    fn hold(&mut self, control: Control, state: ElementState, context: &mut Context) {
        let line = self.controls.change(control, state, context.console.settings());
        line.iter().for_each(|line| context.run_line(line));
    }

    fn bind(&mut self, control: Control, context: &mut Context) {
        control.key().into_iter().for_each(|key| self.menu.bind(key, context));
    }

    fn set_typing(&mut self, is_typing: bool) {
        self.dropdown.set_open(is_typing);
        // On many layouts the console's key is an accent, which would land on the first letter typed.
        self.window.reset_dead_keys();
    }

    /// While the console or the menu is open, the mouse is free and no key is held.
    fn settle(&mut self, context: &mut Context) {
        let is_playing = !(self.is_typing() || self.menu.is_open());
        match (mem::replace(&mut self.was_playing, is_playing), is_playing) {
            (true, false) => {
                self.mouse.free();
                context.run_line(&self.controls.release_all());
            }
            (false, true) => {
                self.mouse.click();
                self.mouse.set_focus(!self.is_elsewhere());
            }
            _ => {}
        }
    }
}

fn is_function_key(event: &KeyEvent) -> bool {
    use NamedKey::*;
    matches!(event.logical_key, Key::Named(F1 | F2 | F3 | F4 | F5 | F6 | F7 | F8 | F9 | F10 | F11 | F12))
}
