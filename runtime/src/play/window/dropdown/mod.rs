//! The drop-down console's keys. The client draws it, from what is recorded in the transcript.

mod history;
mod tab;

use std::mem;

use sconce_shared::{ConsoleEvent, Tone};
use winit::{
    event::KeyEvent,
    keyboard::{Key, KeyCode, ModifiersState, NamedKey},
};

use self::{history::History, tab::Ambiguity};
use crate::{
    play::line::{Line, Reach},
    transcript::record,
};

/// The key under Escape, whatever is printed on it.
pub const KEY: KeyCode = KeyCode::Backquote;
const ROWS_PER_NOTCH: i32 = 3;

pub struct DropDown {
    is_open: bool,
    line: Line,
    history: History,
    /// If the last key was Tab.
    ambiguity: Option<Ambiguity>,
}

impl DropDown {
    pub fn new() -> Self {
        Self { is_open: false, line: Line::default(), history: History::load(), ambiguity: None }
    }

    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// What was being typed is still there when it opens again.
    pub fn set_open(&mut self, is_open: bool) {
        self.is_open = is_open;
        if is_open { self.show_line() } else { record(ConsoleEvent::Close) }
    }

    pub fn turn_wheel(&self, notches_upwards: i32) {
        record(ConsoleEvent::ScrollRows(notches_upwards.saturating_mul(ROWS_PER_NOTCH)));
    }

    /// Takes a key that went down or repeated, and returns the line to run if it entered one.
    pub fn press(
        &mut self,
        event: &KeyEvent,
        modifiers: ModifiersState,
        completions: impl FnOnce(&[String]) -> Vec<String>,
    ) -> Option<String> {
        use NamedKey::*;
        let (control, ambiguity, mut entered) = (modifiers.control_key(), self.ambiguity.take(), None);
        let by_word = control || modifiers.alt_key();
        let [back, forward] =
            if by_word { [Reach::WordBack, Reach::WordForward] } else { [Reach::Back, Reach::Forward] };
        match event.logical_key.as_ref() {
            Key::Named(Enter) => entered = self.enter(),
            Key::Named(Tab) => self.tab(ambiguity, completions),
            Key::Named(ArrowUp) => self.history.back(&mut self.line),
            Key::Named(ArrowDown) => self.history.forward(&mut self.line),
            Key::Named(ArrowLeft) => self.line.go(back),
            Key::Named(ArrowRight) => self.line.go(forward),
            Key::Named(Backspace) => self.line.delete(back),
            Key::Named(Delete) => self.line.delete(forward),
            Key::Named(PageUp) => record(ConsoleEvent::ScrollPages(1)),
            Key::Named(PageDown) => record(ConsoleEvent::ScrollPages(-1)),
            Key::Named(Home) if control => record(ConsoleEvent::ScrollRows(i32::MAX)),
            Key::Named(End) if control => record(ConsoleEvent::ScrollRows(i32::MIN)),
            Key::Named(Home) => self.line.go(Reach::Start),
            Key::Named(End) => self.line.go(Reach::End),
            Key::Character(letter) if control => self.shortcut(letter),
            _ => self.line.insert(event.text.as_deref().unwrap_or_default()),
        }
        self.show_line();
        entered
    }

    /// Ctrl and a letter do as they do in a shell.
    fn shortcut(&mut self, letter: &str) {
        match letter.to_lowercase().as_str() {
            "a" => self.line.go(Reach::Start),
            "e" => self.line.go(Reach::End),
            "w" => self.line.delete(Reach::WordBack),
            "u" => self.line.delete(Reach::Start),
            "k" => self.line.delete(Reach::End),
            "c" => self.line = Line::default(),
            "l" => record(ConsoleEvent::Clear),
            _ => {}
        }
    }

    fn enter(&mut self) -> Option<String> {
        record(ConsoleEvent::ScrollRows(i32::MIN));
        let line = Some(mem::take(&mut self.line).text().trim().to_owned()).filter(|line| !line.is_empty())?;
        let shown = super::passwords::cut(&line);
        record(ConsoleEvent::Print(Tone::Typed, format!("> {shown}")));
        self.history.add(shown);
        Some(line)
    }

    fn tab(&mut self, earlier: Option<Ambiguity>, completions: impl FnOnce(&[String]) -> Vec<String>) {
        if let Some(mut ambiguity) = earlier {
            ambiguity.step(&mut self.line);
            self.ambiguity = Some(ambiguity);
        } else if let Some(ambiguity) = tab::complete(&mut self.line, completions) {
            record(ConsoleEvent::ScrollRows(i32::MIN));
            record(ConsoleEvent::Print(Tone::Remark, ambiguity.words.join(" | ")));
            self.ambiguity = Some(ambiguity);
        }
    }

    fn show_line(&self) {
        let (before, after) = self.line.halves();
        record(ConsoleEvent::Prompt(before.into(), after.into()));
    }
}
