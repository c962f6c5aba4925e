//! The names of keys, mouse buttons and gamepad buttons.

use std::fmt;

use anyhow::{Context, Result, ensure};
#[cfg(feature = "desktop")]
use winit::{event::MouseButton, keyboard::KeyCode};

/// Lists the keyboard's names, and where there is a window, its codes for them.
macro_rules! keyboard {
    ($($name:literal $code:ident,)*) => {
        const KEYBOARD: &[&str] = &[$($name),*];
        #[cfg(feature = "desktop")]
        const CODES: &[KeyCode] = &[$(KeyCode::$code),*];
    };
}

// Keys go by their place, and are named as a US keyboard labels it. So WASD is the same cluster on every layout.
keyboard! {
    "a" KeyA, "b" KeyB, "c" KeyC, "d" KeyD, "e" KeyE, "f" KeyF, "g" KeyG, "h" KeyH, "i" KeyI, "j" KeyJ, "k" KeyK,
    "l" KeyL, "m" KeyM, "n" KeyN, "o" KeyO, "p" KeyP, "q" KeyQ, "r" KeyR, "s" KeyS, "t" KeyT, "u" KeyU, "v" KeyV,
    "w" KeyW, "x" KeyX, "y" KeyY, "z" KeyZ, "0" Digit0, "1" Digit1, "2" Digit2, "3" Digit3, "4" Digit4, "5" Digit5,
    "6" Digit6, "7" Digit7, "8" Digit8, "9" Digit9, "f1" F1, "f2" F2, "f3" F3, "f4" F4, "f5" F5, "f6" F6, "f7" F7,
    "f8" F8, "f9" F9, "f10" F10, "f11" F11, "f12" F12, "space" Space, "enter" Enter, "tab" Tab, "backspace" Backspace,
    "capslock" CapsLock, "shift" ShiftLeft, "ctrl" ControlLeft, "alt" AltLeft, "uparrow" ArrowUp, "downarrow" ArrowDown,
    "leftarrow" ArrowLeft, "rightarrow" ArrowRight, "ins" Insert, "del" Delete, "home" Home, "end" End, "pgup" PageUp,
    "pgdn" PageDown, "pause" Pause, "-" Minus, "=" Equal, "[" BracketLeft, "]" BracketRight, "," Comma, "." Period,
    "/" Slash, "backslash" Backslash, "semicolon" Semicolon, "apostrophe" Quote, "kp_0" Numpad0, "kp_1" Numpad1,
    "kp_2" Numpad2, "kp_3" Numpad3, "kp_4" Numpad4, "kp_5" Numpad5, "kp_6" Numpad6, "kp_7" Numpad7, "kp_8" Numpad8,
    "kp_9" Numpad9, "kp_plus" NumpadAdd, "kp_minus" NumpadSubtract, "kp_star" NumpadMultiply, "kp_slash" NumpadDivide,
    "kp_dot" NumpadDecimal, "kp_enter" NumpadEnter,
}

const MOUSE: [&str; 5] = ["mouse1", "mouse2", "mouse3", "mouse4", "mouse5"];

/// In the order of [`PadButton`], each with what the player is shown.
#[rustfmt::skip]
const PAD: [(&str, &str); 15] = [
    ("pad_a", "A"), ("pad_b", "B"), ("pad_x", "X"), ("pad_y", "Y"), ("pad_lb", "LB"), ("pad_rb", "RB"),
    ("pad_lt", "LT"), ("pad_rt", "RT"), ("pad_ls", "Left stick"), ("pad_rs", "Right stick"), ("pad_back", "Back"),
    ("pad_up", "Up"), ("pad_down", "Down"), ("pad_left", "Left"), ("pad_right", "Right"),
];

/// What the player is shown for the other keys whose names would not do.
#[rustfmt::skip]
const LABELS: [(&str, &str); 14] = [
    ("uparrow", "Up"), ("downarrow", "Down"), ("leftarrow", "Left"), ("rightarrow", "Right"), ("pgup", "Page up"),
    ("pgdn", "Page down"), ("backslash", "\\"), ("semicolon", ";"), ("apostrophe", "'"), ("mouse1", "Left mouse"),
    ("mouse2", "Right mouse"), ("mouse3", "Middle mouse"), ("mwheelup", "Wheel up"), ("mwheeldown", "Wheel down"),
];

/// By its place, and named as an Xbox pad labels it. Start is the menu's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    LeftStick,
    RightStick,
    Back,
    Up,
    Down,
    Left,
    Right,
}

/// What a player has in their hands.
#[derive(Clone, Copy, PartialEq)]
pub enum Device {
    /// And the mouse.
    Keyboard,
    Gamepad,
}

/// Something that can be bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub(super) &'static str);

impl Key {
    pub const WHEEL_UP: Self = Self("mwheelup");
    pub const WHEEL_DOWN: Self = Self("mwheeldown");

    pub fn all() -> impl Iterator<Item = Self> {
        let names = KEYBOARD.iter().copied().chain(MOUSE);
        names.map(Self).chain([Self::WHEEL_UP, Self::WHEEL_DOWN]).chain(PAD.map(|button| Self(button.0)))
    }

    /// In any letter case.
    pub fn named(name: &str) -> Result<Self> {
        let is_fixed = ["escape", "`", "~"].iter().any(|fixed| name.eq_ignore_ascii_case(fixed));
        ensure!(!is_fixed, "Escape and the console's key cannot be bound");
        let key = Self::all().find(|key| key.0.eq_ignore_ascii_case(name));
        key.with_context(|| format!("there is no key {name:?}; `help keys` lists them"))
    }

    #[cfg(feature = "desktop")]
    pub fn on_keyboard(code: KeyCode) -> Option<Self> {
        let code = match code {
            KeyCode::ShiftRight => KeyCode::ShiftLeft,
            KeyCode::ControlRight => KeyCode::ControlLeft,
            KeyCode::AltRight => KeyCode::AltLeft,
            other => other,
        };
        CODES.iter().position(|&known| known == code).map(|index| Self(KEYBOARD[index]))
    }

    #[cfg(feature = "desktop")]
    pub fn on_mouse(button: MouseButton) -> Option<Self> {
        use MouseButton::*;
        [Left, Right, Middle, Back, Forward].iter().position(|&known| known == button).map(|index| Self(MOUSE[index]))
    }

    pub const fn on_pad(button: PadButton) -> Self {
        Self(PAD[button as usize].0)
    }

    pub fn device(self) -> Device {
        if PAD.iter().any(|button| button.0 == self.0) { Device::Gamepad } else { Device::Keyboard }
    }

    /// As hints and the menu name it.
    pub fn label(self) -> String {
        let known = PAD.iter().chain(&LABELS).find(|known| known.0 == self.0);
        let (initial, rest) = self.0.split_at(1);
        known.map_or_else(|| (initial.to_uppercase() + rest).replace("Kp_", "Keypad "), |known| known.1.into())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.0)
    }
}
