//! The menu's keys.

use winit::{
    event::KeyEvent,
    keyboard::{Key, KeyCode, NamedKey, PhysicalKey},
};

use super::{Menu, Press, entry::Entry};
use crate::{
    play::{context::Context, line::Reach},
    settings,
};

impl Menu {
    /// Takes a key that went down or repeated.
    pub fn key(&mut self, event: &KeyEvent, context: &mut Context) {
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let press = match (&mut self.entry, code) {
            (_, KeyCode::Escape) => Press::Back,
            (Some(Entry::Binding(..)), _) => {
                let key = settings::Key::on_keyboard(code).filter(|_| !event.repeat);
                return key.into_iter().for_each(|key| self.bind(key, context));
            }
            (_, KeyCode::Enter | KeyCode::NumpadEnter) => Press::Accept,
            (Some(Entry::Typing(_, line)), _) => {
                return match event.logical_key {
                    Key::Named(NamedKey::ArrowLeft) => line.go(Reach::Back),
                    Key::Named(NamedKey::ArrowRight) => line.go(Reach::Forward),
                    Key::Named(NamedKey::Home) => line.go(Reach::Start),
                    Key::Named(NamedKey::End) => line.go(Reach::End),
                    Key::Named(NamedKey::Backspace) => line.delete(Reach::Back),
                    Key::Named(NamedKey::Delete) => line.delete(Reach::Forward),
                    _ => line.insert(event.text.as_deref().unwrap_or_default()),
                };
            }
            (None, KeyCode::ArrowUp | KeyCode::KeyW) => Press::Up,
            (None, KeyCode::ArrowDown | KeyCode::KeyS | KeyCode::Tab) => Press::Down,
            (None, KeyCode::ArrowLeft | KeyCode::KeyA) => Press::Left,
            (None, KeyCode::ArrowRight | KeyCode::KeyD) => Press::Right,
            (None, KeyCode::PageUp) => Press::PageUp,
            (None, KeyCode::PageDown) => Press::PageDown,
            (None, KeyCode::Space) => Press::Accept,
            (None, KeyCode::Delete | KeyCode::Backspace) => Press::Erase,
            _ => return,
        };
        // A key that is held must not tumble through page after page.
        if !(event.repeat && matches!(press, Press::Accept | Press::Back)) {
            self.press(press, context);
        }
    }
}
