//! A line of chat that is being typed. It is only ever text: it does not pass through the console's syntax.

use sconce_shared::message::MAX_CHAT_CHARACTERS;
use unicode_segmentation::UnicodeSegmentation;
use winit::{
    event::KeyEvent,
    keyboard::{Key, NamedKey},
};

use super::passwords;

pub struct Chat {
    is_for_team: bool,
    text: String,
}

impl Chat {
    pub fn new(is_for_team: bool) -> Self {
        Self { is_for_team, text: String::new() }
    }

    /// Takes a key that went down or repeated. True if it ends the line.
    pub fn press(&mut self, event: &KeyEvent) -> bool {
        match event.logical_key {
            Key::Named(NamedKey::Enter) => return true,
            Key::Named(NamedKey::Backspace) => {
                self.text.truncate(self.text.grapheme_indices(true).next_back().map_or(0, |(start, _)| start));
            }
            _ if self.text.chars().count() < MAX_CHAT_CHARACTERS => {
                self.text.extend(event.text.iter().flat_map(|text| text.chars()).filter(|mark| !mark.is_control()));
            }
            _ => {}
        }
        false
    }

    /// As it is shown while it is typed.
    pub fn prompt(&self) -> String {
        let shown = &self.text[..passwords::in_command(&self.text).unwrap_or(self.text.len())];
        let stars = "*".repeat(self.text[shown.len()..].chars().count());
        format!("{}: {shown}{stars}_", if self.is_for_team { "To the team" } else { "Say" })
    }

    /// The words of the command that says it, unless it is blank.
    pub fn into_command(self) -> Option<Vec<String>> {
        (!self.text.trim().is_empty())
            .then(|| vec![if self.is_for_team { "say_team" } else { "say" }.into(), self.text])
    }
}
