//! The menu's pages, and the rows of each.

mod front;
mod guise;
mod keys;
mod levels;
mod online;
mod options;
mod photo;
mod saved_games;

use std::path::{Path, PathBuf};

use super::row::{Deed, Row};
use crate::{
    play::game::Game,
    settings::{Device, Settings},
};

pub const UNSAVED: &str = "Whatever has not been saved will be lost.";

#[derive(Clone)]
pub enum Page {
    Front,
    NewGame,
    Save,
    Load,
    Levels(Purpose),
    /// The levels of a remembered game folder.
    Folder(String, Purpose),
    /// The folders in a folder, among which to find a game's.
    Browse(PathBuf),
    Multiplayer,
    Host,
    Join,
    Options,
    Player,
    Video,
    Sound,
    Controls,
    Keys(Device),
    Photo,
    /// Asks before running commands that would lose something.
    Confirm {
        verb: &'static str,
        loss: String,
        commands: Vec<Vec<String>>,
    },
}

/// What a level is being chosen for.
#[derive(Clone, Copy)]
pub enum Purpose {
    Play,
    Host,
}

/// What pages are made from.
pub struct Facts<'a> {
    pub settings: &'a Settings,
    pub game: &'a Game,
    pub gpus: &'a [String],
}

impl Page {
    /// Those that the console can open.
    pub const NAMED: [(&str, Self); 16] = [
        ("main", Self::Front),
        ("new", Self::NewGame),
        ("save", Self::Save),
        ("load", Self::Load),
        ("levels", Self::Levels(Purpose::Play)),
        ("multiplayer", Self::Multiplayer),
        ("host", Self::Host),
        ("join", Self::Join),
        ("options", Self::Options),
        ("player", Self::Player),
        ("video", Self::Video),
        ("sound", Self::Sound),
        ("controls", Self::Controls),
        ("keys", Self::Keys(Device::Keyboard)),
        ("gamepad", Self::Keys(Device::Gamepad)),
        ("photo", Self::Photo),
    ];

    /// The front page has none.
    pub(super) fn heading(&self) -> Option<String> {
        let words = match self {
            Self::Front => return None,
            Self::Folder(folder, _) => return Some(short_name(Path::new(folder))),
            Self::Confirm { verb, .. } => return Some(format!("{verb}?")),
            Self::NewGame => "New game",
            Self::Save => "Save game",
            Self::Load => "Load game",
            Self::Levels(_) => "Levels",
            Self::Browse(_) => "Add a game folder",
            Self::Multiplayer => "Multiplayer",
            Self::Host => "Host a game",
            Self::Join => "Join a game",
            Self::Options => "Options",
            Self::Player => "Player",
            Self::Video => "Video",
            Self::Sound => "Sound",
            Self::Controls => "Controls",
            Self::Photo => "Photo",
            Self::Keys(Device::Keyboard) => "Keys",
            Self::Keys(Device::Gamepad) => "Gamepad",
        };
        Some(words.into())
    }

    pub(super) fn rows(&self, facts: &Facts) -> Vec<Row> {
        match self {
            Self::Front => front::front(facts),
            Self::NewGame => front::new_game(facts),
            Self::Save => saved_games::save(facts),
            Self::Load => saved_games::load(),
            Self::Levels(purpose) => levels::all(*purpose, facts),
            Self::Folder(folder, purpose) => levels::in_folder(folder, *purpose, facts),
            Self::Browse(folder) => levels::browse(folder),
            Self::Multiplayer => online::multiplayer(),
            Self::Host => online::host(facts.settings),
            Self::Join => online::join(facts.settings),
            Self::Options => options::all(),
            Self::Player => guise::rows(facts),
            Self::Video => options::video(facts),
            Self::Sound => options::sound(facts.settings),
            Self::Controls => options::controls(facts.settings),
            Self::Photo => photo::rows(facts.settings),
            Self::Keys(device) => keys::rows(*device, facts.settings),
            Self::Confirm { verb, loss, commands } => {
                [Row::button(*verb, Deed::Run(commands.clone())), Row::button("Cancel", Deed::Back)]
                    .map(|row| row.noting(loss))
                    .into()
            }
        }
    }
}

/// The last part of a path.
fn short_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
