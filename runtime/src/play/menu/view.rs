//! The menu as the client is to show it.

use sconce_scene::Texture;
use sconce_shared::{MenuBackdrop, MenuControl, MenuPage};

use super::{Menu, Page, entry::Entry};
use crate::{
    play::{context::Context, game::Situation},
    saves::thumbnail,
    settings::Device,
};

impl Menu {
    /// Gives the client the open page, or none.
    pub fn show(&mut self, context: &mut Context) {
        self.refresh(context);
        let page = self.view(context.game.situation(), context.console.settings().device());
        context.game.client.show_menu(page);
    }

    fn view(&mut self, situation: Situation, device: Device) -> Option<MenuPage> {
        let mut page = MenuPage::default();
        page.heading = self.trail.last()?.page.heading();
        page.rows = self.rows.iter().map(|row| row.shown.clone()).collect();
        page.chosen = self.chosen();
        if let Some((entry, row)) = self.entry.as_ref().zip(page.rows.get_mut(page.chosen)) {
            row.control = entry.control();
        }
        page.note = self.chosen_row().map(|row| row.note.clone()).unwrap_or_default();
        page.picture = self.picture();
        page.prompts = self.prompts(situation, device);
        page.backdrop = match (situation, &self.trail.last()?.page) {
            (_, Page::Photo) => MenuBackdrop::Viewfinder,
            (Situation::Title, Page::Player) => MenuBackdrop::Portrait,
            (Situation::Title, _) => MenuBackdrop::Scenery,
            _ => MenuBackdrop::Game,
        };
        Some(page)
    }

    /// One that is missing is looked for again, as the renderer writes it a moment after its save.
    fn picture(&mut self) -> Option<Texture> {
        let path = self.chosen_row()?.thumbnail.clone()?;
        let kept = self.thumbnail.take().filter(|(kept, _)| *kept == path);
        self.thumbnail = kept.or_else(|| thumbnail::read(&path).map(|picture| (path, picture)));
        self.thumbnail.as_ref().map(|(_, picture)| picture.clone())
    }

    /// The way back is first.
    fn prompts(&self, situation: Situation, device: Device) -> Vec<[&'static str; 2]> {
        let is_pad = device == Device::Gamepad;
        let [back, accept, erase] = if is_pad { ["B", "A", "X"] } else { ["Esc", "Enter", "Del"] };
        let mut prompts = match &self.entry {
            Some(Entry::Binding(..)) => return vec![[if is_pad { "Start" } else { back }, "Cancel"]],
            Some(Entry::Typing(..)) if is_pad => {
                let editing = [["Up, Down", "Letter"], ["Right", "Add"], [erase, "Erase"]];
                return [&[[back, "Cancel"], [accept, "Done"]], &editing[..]].concat();
            }
            Some(Entry::Typing(..)) => return vec![[back, "Cancel"], [accept, "Done"]],
            None if self.trail.len() > 1 => vec![[back, "Back"]],
            None if self.is_on_photo() => vec![[back, "Fly"]],
            None if situation == Situation::Title => Vec::new(),
            None => vec![[back, "Return"]],
        };
        match self.chosen_row().map(|row| &row.shown.control) {
            Some(MenuControl::Choice(_) | MenuControl::Slider(..)) => prompts.push(["Left, Right", "Change"]),
            Some(MenuControl::Field(_)) => prompts.push([accept, "Type"]),
            Some(MenuControl::Keys(_)) => prompts.extend([[accept, "Rebind"], [erase, "Clear"]]),
            _ => prompts.push([accept, "Choose"]),
        }
        prompts
    }
}
