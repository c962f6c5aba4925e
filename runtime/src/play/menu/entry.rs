//! A row that is waiting for text, or for a key to bind.

use directories::BaseDirs;
use sconce_shared::MenuControl;

use super::{
    Click, Menu, Page, Press,
    row::{Blank, Deed, words},
};
use crate::{
    play::{
        context::Context,
        line::{Line, Reach},
    },
    settings::{Device, Key, PadButton, Setting, Settings},
};

/// What Up and Down turn the letter before the cursor through, for a player with no keyboard.
const DIAL: &str = "abcdefghijklmnopqrstuvwxyz0123456789.:-_ ";

pub enum Entry {
    Typing(Blank, Line),
    Binding(&'static str, Device),
}

impl Entry {
    /// It begins with what the field holds.
    pub fn typing(blank: Blank, field: &MenuControl, settings: &Settings) -> Self {
        match (&blank, field) {
            (Blank::Variable(_) | Blank::Folder, MenuControl::Field(text)) => Self::Typing(blank, Line::of(text)),
            (Blank::Password, _) => Self::Typing(blank, Line::of(&settings.choices().online.password)),
            _ => Self::Typing(blank, Line::default()),
        }
    }

    /// What it shows in place of the row's own.
    pub fn control(&self) -> MenuControl {
        let Self::Typing(blank, line) = self else { return MenuControl::Remark("Press the new key...".into()) };
        let hidden =
            |text: &str| if let Blank::Password = blank { "•".repeat(text.chars().count()) } else { text.into() };
        MenuControl::Typing(hidden(line.halves().0), hidden(line.halves().1))
    }
}

impl Menu {
    pub fn is_binding(&self) -> bool {
        matches!(self.entry, Some(Entry::Binding(..)))
    }

    /// Answers a row that waits for a key. The key takes the place of those that its device had for the command.
    pub fn bind(&mut self, key: Key, context: &mut Context) {
        let Some(Entry::Binding(command, device)) = self.entry else { return };
        if key.device() == device {
            context.change(unbinding(command, device, context.console.settings()));
            context.change([Setting::Bind(key, Some(command.into()))]);
            (self.entry, self.click) = (None, Some(Click::Accept));
        } else if key == Key::on_pad(PadButton::B) || device == Device::Gamepad {
            (self.entry, self.click) = (None, Some(Click::Back));
        }
    }

    pub(super) fn unbind(&mut self, context: &mut Context) {
        if let Some(&Deed::Bind(command, device)) = self.chosen_row().map(|row| &row.deed) {
            context.change(unbinding(command, device, context.console.settings()));
            self.click = Some(Click::Back);
        }
    }

    pub(super) fn press_in_entry(&mut self, press: Press, context: &mut Context) {
        match (press, &mut self.entry) {
            (Press::Back, _) => (self.entry, self.click) = (None, Some(Click::Back)),
            (Press::Accept, Some(Entry::Typing(..))) => self.finish_typing(context),
            (_, Some(Entry::Typing(_, line))) => edit(line, press),
            _ => {}
        }
    }

    pub(super) fn finish_typing(&mut self, context: &mut Context) {
        let Some(Entry::Typing(blank, line)) = self.entry.take() else { return };
        let text = line.text().trim();
        self.click = Some(Click::Accept);
        match blank {
            Blank::Password => context.change([Setting::variable("password", text)]),
            _ if text.is_empty() => {}
            Blank::Variable(variable) => context.change([Setting::variable(variable, text)]),
            Blank::Server => self.run(vec![words(["connect", text])], context),
            Blank::Folder => self.enter(Page::Browse(match (text.strip_prefix('~'), BaseDirs::new()) {
                (Some(rest), Some(folders)) => folders.home_dir().join(rest.trim_start_matches(['/', '\\'])),
                _ => text.into(),
            })),
        }
    }
}

fn unbinding(command: &str, device: Device, settings: &Settings) -> Vec<Setting> {
    settings.keys_for(command, device).into_iter().map(|key| Setting::Bind(key, None)).collect()
}

fn edit(line: &mut Line, press: Press) {
    match press {
        Press::Left => line.go(Reach::Back),
        Press::Right if line.halves().1.is_empty() => line.insert(&DIAL[..1]),
        Press::Right => line.go(Reach::Forward),
        Press::Erase => line.delete(Reach::Back),
        Press::Up | Press::Down => {
            let place = line.halves().0.chars().next_back().and_then(|last| DIAL.find(last.to_ascii_lowercase()));
            let step = if press == Press::Up { 1 } else { DIAL.len() - 1 };
            let next = place.map_or(0, |place| (place + step) % DIAL.len());
            line.delete(Reach::Back);
            line.insert(&DIAL[next..=next]);
        }
        _ => {}
    }
}
