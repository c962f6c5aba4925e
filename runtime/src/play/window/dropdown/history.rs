//! The lines that were typed before, in this run or an earlier one.

use std::path::{Path, PathBuf};

use crate::play::line::Line;
use crate::{
    bounded, home, output,
    script::{MAX_FILE_MIB, lines},
};

const MAX_LINES: usize = 500;
/// The first line of the file.
const HEADING: &str = "// Sconce's console history, version 1";

pub struct History {
    /// Oldest first, and each once.
    lines: Vec<String>,
    /// There is none once it could not be written.
    file: Option<PathBuf>,
    /// The index of the line on show, and what was being typed before that.
    recalled: Option<(usize, Line)>,
}

impl History {
    pub fn load() -> Self {
        let file = home::data().map(|folder| folder.join("history.txt"));
        Self { lines: file.as_deref().and_then(read).unwrap_or_default(), file, recalled: None }
    }

    pub fn add(&mut self, line: &str) {
        self.recalled = None;
        // Another game may have added lines of its own.
        if let Some(stored) = self.file.as_deref().and_then(read) {
            self.lines = stored;
        }
        self.lines.retain(|old| old != line);
        self.lines.push(line.into());
        self.lines.drain(..self.lines.len().saturating_sub(MAX_LINES));
        let text = format!("{HEADING}\n{}\n", self.lines.join("\n"));
        if let Some(Err(error)) = self.file.as_ref().map(|file| output::store(file, text.as_bytes())) {
            tracing::warn!("the console's history will not be remembered: {error:#}");
            self.file = None;
        }
    }

    /// Puts the line before the one on show in its place.
    pub fn back(&mut self, line: &mut Line) {
        let (index, _) = self.recalled.get_or_insert_with(|| (self.lines.len(), line.clone()));
        if let Some(earlier) = index.checked_sub(1) {
            (*index, *line) = (earlier, Line::of(&self.lines[earlier]));
        }
    }

    /// Puts the one after it there. After the last comes what was being typed.
    pub fn forward(&mut self, line: &mut Line) {
        let Some((index, draft)) = self.recalled.take() else { return };
        match self.lines.get(index + 1) {
            Some(later) => (*line, self.recalled) = (Line::of(later), Some((index + 1, draft))),
            None => *line = draft,
        }
    }
}

fn read(file: &Path) -> Option<Vec<String>> {
    let bytes = bounded::read(file, MAX_FILE_MIB).ok()?;
    Some(lines::read(&bytes[..]).flatten().filter(|line| !line.trim().is_empty() && line != HEADING).collect())
}
