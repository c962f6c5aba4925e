//! The windows that a server has filled. All of it is a stranger's text.

use std::collections::BTreeMap;

use sconce_shared::Panel;
use sconce_shared::message::{Change, MAX_CHAT_CHARACTERS, MAX_NAME_CHARACTERS, as_line};

const MAX_PANELS: usize = 8;
const MAX_ROWS: usize = 256;

#[derive(Default)]
pub(crate) struct Boards(pub BTreeMap<String, Panel>);

impl Boards {
    pub fn show(&mut self, name: &str, panel: Option<Panel>) {
        let name = as_line(name, MAX_NAME_CHARACTERS);
        self.0.remove(&name);
        if let Some(mut panel) = panel.filter(|_| self.0.len() < MAX_PANELS) {
            panel.rows.truncate(MAX_ROWS);
            let texts = panel.rows.iter_mut().flatten().chain([&mut panel.title, &mut panel.footer]);
            texts.for_each(|text| *text = as_line(text, MAX_CHAT_CHARACTERS));
            self.0.insert(name, panel);
        }
    }

    pub fn summary(&self) -> impl Iterator<Item = Change> {
        self.0.iter().map(|(name, panel)| Change::Panel(name.clone(), Some(panel.clone())))
    }
}
