//! Which words can come next in a command.

use std::{
    fs,
    path::{Path, PathBuf},
};

use sconce_formats::{Files, Level};
use serde_json::Value;

use super::{Game, help};
use crate::{
    content, demos, home,
    play::menu::Page,
    saves::Slot,
    settings::{Key, Settings},
};

/// In order, and each once.
pub fn after(words: &[String], settings: &Settings, game: &Game) -> Vec<String> {
    let lowered: Vec<_> = words.iter().map(|word| word.to_lowercase()).collect();
    let names = || help::topics(settings, game).into_iter().map(|topic| topic.name);
    let mut found: Vec<String> = match lowered.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => names().collect(),
        ["help"] => names().chain([help::KEYS.into()]).collect(),
        ["map"] => stems(game.files().list("maps"), Level::EXTENSIONS),
        ["menu"] => Page::NAMED.map(|(name, _)| name.into()).into(),
        ["exec"] => stems(scripts(game), &["cfg"]),
        ["save" | "load"] => Slot::all().into_iter().map(|(slot, _)| slot.name).collect(),
        ["demo"] => stems(files_in(home::kept("demos").ok()), &[demos::EXTENSION]),
        ["fire"] => of_entities(game, "targetname"),
        ["entities"] => [of_entities(game, "classname"), of_entities(game, "targetname")].concat(),
        ["bind"] => Key::all().map(|key| key.to_string()).collect(),
        ["unbind"] => settings.binds().keys().map(Key::to_string).collect(),
        ["alias" | "unalias"] => settings.aliases().keys().cloned().collect(),
        ["bind" | "alias", _, ..] => after(&words[2..], settings, game),
        ["set" | "once" | "toggle"] => settings.variables().iter().map(|variable| variable.name.into()).collect(),
        ["set" | "once", name] | ["toggle", name, ..] | [name] if let Ok(variable) = settings.variable(name) => {
            variable.words().into_iter().map(Into::into).collect()
        }
        _ => Vec::new(),
    };
    found.sort();
    found.dedup();
    found
}

/// One field of each entity that has it.
fn of_entities(game: &Game, field: &str) -> Vec<String> {
    let listing = game.server.lock().command("entities", &[]).unwrap_or_default();
    let entities: Vec<Value> = serde_json::from_str(&listing).unwrap_or_default();
    entities.iter().filter_map(|entity| entity[field].as_str()).filter(|it| !it.is_empty()).map(Into::into).collect()
}

/// The files wherever `exec` looks.
fn scripts(game: &Game) -> Vec<String> {
    [files_in(Some(".".into())), files_in(home::config()), game.files().list("")].concat()
}

fn files_in(folder: Option<PathBuf>) -> Vec<String> {
    let entries = folder.into_iter().flat_map(fs::read_dir).flatten().flatten();
    entries.flat_map(|entry| entry.file_name().into_string()).collect()
}

fn stems(files: Vec<String>, extensions: &[&str]) -> Vec<String> {
    let files = files.iter().map(Path::new).filter(|file| content::has_extension(file, extensions));
    files.filter_map(|file| Some(file.file_stem()?.to_str()?.into())).collect()
}
