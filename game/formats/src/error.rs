//! Why a file could not be opened, and how problems are worded.

use std::io;

use crate::library::Made;

pub(crate) const NOT_A_LEVEL: &str =
    "this is not a level: a level is a file whose name ends in .bsp, .map, .txt, .glb or .gltf";

/// Why a level, a model or a game folder could not be opened. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Nothing on the search path has this name.
    #[error("there is no level {}: it is not a file, and no game folder (--data) has {}", printable(.name), printable(.tried))]
    NoLevel {
        /// The name that was asked for.
        name: String,
        /// The files that were looked for.
        tried: String,
    },
    /// A file or folder is missing or unreadable.
    #[error("cannot read {}: {cause}", printable(.file))]
    Read {
        /// Its name or path.
        file: String,
        /// What the system said.
        cause: io::Error,
    },
    /// A file is cut short, corrupt, of another format, or past a limit.
    #[error("{}", locate(.file, *.line, .problem))]
    Invalid {
        /// Its name.
        file: String,
        /// The line, from 1, if the file is text.
        line: Option<usize>,
        /// What is wrong.
        problem: String,
    },
}

/// Something wrong in a file whose name the finder does not know.
#[derive(Debug)]
pub(crate) struct Problem {
    pub line: Option<usize>,
    pub text: String,
}

impl Problem {
    pub fn new(text: impl Into<String>) -> Self {
        Self { line: None, text: text.into() }
    }

    pub fn from_cause(cause: impl std::error::Error) -> Self {
        Self::new(cause.to_string())
    }

    pub fn at(line: usize, text: impl Into<String>) -> Self {
        Self { line: Some(line), text: text.into() }
    }

    pub fn error_in(self, file: &str) -> Error {
        Error::Invalid { file: file.into(), line: self.line, problem: self.text }
    }

    pub fn warning_in(self, file: &str) -> String {
        locate(file, self.line, &self.text)
    }
}

/// The problems that loading went on past, up to as many as anyone would read.
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    shown: Vec<String>,
    hidden: usize,
}

impl Warnings {
    const MAX_SHOWN: usize = 100;

    pub fn add(&mut self, file: &str, problem: Problem) {
        self.add_worded(problem.warning_in(file));
    }

    /// Takes the warnings of something that was made, and gives the thing.
    pub fn take_from<T>(&mut self, made: Made<T>) -> T {
        made.warnings.into_iter().for_each(|warning| self.add_worded(warning));
        made.value
    }

    /// One that already names its file.
    pub fn add_worded(&mut self, warning: String) {
        match self.shown.len() {
            _ if self.shown.contains(&warning) => {}
            Self::MAX_SHOWN.. => self.hidden += 1,
            _ => self.shown.push(warning),
        }
    }

    pub fn finish(mut self, level: &str) -> Vec<String> {
        if self.hidden > 0 {
            self.shown.push(Problem::new(format!("and {} more warnings", self.hidden)).warning_in(level));
        }
        self.shown
    }
}

pub(crate) fn locate(file: &str, line: Option<usize>, problem: &str) -> String {
    printable(&match line {
        Some(line) => format!("{file}:{line}: {problem}"),
        None => format!("{file}: {problem}"),
    })
}

/// Escapes control characters, so that a file's text cannot drive the terminal that shows it.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}
