//! Saving and loading.

use std::time::SystemTime;

use indicatif::HumanDuration;
use sconce_shared::MenuControl;

use super::{Facts, Page, capitalised};
use crate::{
    play::menu::row::{Deed, Row, words},
    saves::{self, Slot},
};

/// Each is read for its level's name. The console's `saves` lists any older ones.
const MAX_LISTED: usize = 100;

pub fn save(facts: &Facts) -> Vec<Row> {
    let (slots, level) = (Slot::all(), facts.game.level_name().unwrap_or_default().to_lowercase());
    let mut names = (1..).map(|number| format!("{level:.16} {number}"));
    let name = names.find(|name| slots.iter().all(|(slot, _)| slot.name != *name)).unwrap_or_default();
    let new = Row::new("New save", MenuControl::Remark(capitalised(&name)), Deed::Run(vec![words(["save", &name])]));

    let own = slots.iter().filter(|(slot, _)| ![saves::AFTER_EXIT, saves::AT_START].contains(&slot.name.as_str()));
    let mut rows = Vec::from_iter(own.take(MAX_LISTED).map(|(slot, written)| {
        let loss = format!("\"{}\" will be replaced by the game as it is now.", title(slot));
        let commands = vec![words(["save", &slot.name])];
        row(slot, *written, Deed::Open(Page::Confirm { verb: "Overwrite", loss, commands }))
    }));
    let heading = (!rows.is_empty()).then(|| Row::heading("Or in place of"));
    rows.splice(..0, [new].into_iter().chain(heading));
    rows
}

pub fn load() -> Vec<Row> {
    let slots = Slot::all();
    if slots.is_empty() {
        return vec![Row::heading("Nothing has been saved yet"), Row::button("Back", Deed::Back)];
    }
    let listed = slots.iter().take(MAX_LISTED);
    listed.map(|(slot, written)| row(slot, *written, Deed::Run(vec![words(["load", &slot.name])]))).collect()
}

fn row(slot: &Slot, written: SystemTime, deed: Deed) -> Row {
    let age = format!("{} ago", HumanDuration(written.elapsed().unwrap_or_default()));
    let note = match slot.read() {
        Ok(save) => format!("{}\nSaved {age}", capitalised(&save.level)),
        Err(error) => format!("This cannot be loaded: {error:#}."),
    };
    Row { thumbnail: Some(slot.thumbnail()), ..Row::new(title(slot), MenuControl::Remark(age), deed).noting(note) }
}

fn title(slot: &Slot) -> String {
    match slot.name.as_str() {
        "quick" => "Quick save".into(),
        saves::AFTER_EXIT => "Last level reached".into(),
        saves::AT_START => "Last game begun".into(),
        name => capitalised(name),
    }
}
