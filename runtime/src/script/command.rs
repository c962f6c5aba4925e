//! One console command, and reading them from text.

use std::io::Read;

use anyhow::{Error, Result};

use super::{lines, words};

pub struct Command {
    /// In lower case.
    pub name: String,
    pub arguments: Vec<String>,
    pub origin: Origin,
}

/// Where a command was given.
#[derive(Clone)]
pub struct Origin {
    /// As an error names it: `walk.cfg:12`. What was just typed needs no naming.
    pub place: Option<String>,
    /// A person is there to read an error and try again, so one need not end the game.
    pub interactive: bool,
}

/// A command, or where and why a line could not be read.
pub type Entry = Result<Command, (Origin, Error)>;

impl Command {
    /// `words` is not empty.
    pub fn new(mut words: Vec<String>, origin: Origin) -> Self {
        let name = words.remove(0).to_lowercase();
        // A shell has split the code that it was given without quotes.
        if name == words::TAKES_CODE && words.len() > 1 {
            words = vec![words.join(" ")];
        }
        Self { name, arguments: words, origin }
    }

    pub fn all_in_line(line: &str, origin: &Origin) -> Result<Vec<Self>> {
        Ok(words::split(line)?.into_iter().map(|words| Self::new(words, origin.clone())).collect())
    }

    /// A malformed line refuses the whole file.
    pub fn all_in_file(bytes: &[u8], name: String, interactive: bool) -> Result<Vec<Self>> {
        entries(bytes, name, interactive).map(|entry| entry.map_err(|(origin, error)| origin.blame(error))).collect()
    }
}

impl Origin {
    /// The drop-down console, or a key.
    pub const PLAYER: Self = Self { place: None, interactive: true };

    /// An error with this place in front.
    pub fn blame(self, error: Error) -> Error {
        self.place.into_iter().fold(error, Error::context)
    }
}

/// The commands in a text, each as soon as its line is whole.
pub fn entries(text: impl Read, name: String, interactive: bool) -> impl Iterator<Item = Entry> {
    lines::read(text).zip(1u64..).flat_map(move |(line, number)| {
        let origin = Origin { place: Some(format!("{name}:{number}")), interactive };
        match line.and_then(|line| Command::all_in_line(&line, &origin)) {
            Ok(commands) => commands.into_iter().map(Ok).collect(),
            Err(error) => vec![Err((origin, error))],
        }
    })
}
