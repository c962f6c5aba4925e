//! Short lists of what the player has used lately, each a text file with the newest first.

use std::{
    io::ErrorKind,
    path::{self, Path},
};

use anyhow::{Result, ensure};

use crate::{bounded, home, output};

const MAX_FILE_MIB: u64 = 1;
const HEADING: &str = "// Sconce's list, the newest first, version ";
const VERSION: u32 = 1;

pub const SERVERS: Recent = Recent { file: "recent_servers.txt", most: 8 };
pub const FOLDERS: Recent = Recent { file: "game_folders.txt", most: 64 };

pub struct Recent {
    file: &'static str,
    most: usize,
}

impl Recent {
    pub fn list(&self) -> Vec<String> {
        self.read().unwrap_or_default()
    }

    fn read(&self) -> Result<Vec<String>> {
        let text = match bounded::read(&home::kept(self.file)?, MAX_FILE_MIB) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            bytes => String::from_utf8(bytes?)?,
        };
        let lines = text.trim_start_matches('\u{feff}').lines().filter(|line| !line.trim().is_empty());
        let (headings, entries): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with(HEADING));
        let version = headings.iter().find_map(|line| line[HEADING.len()..].trim().parse().ok());
        ensure!(version <= Some(VERSION), "it is from a newer Sconce");
        Ok(entries.into_iter().take(self.most).map(Into::into).collect())
    }

    pub fn add(&self, entry: &str) {
        if !entry.contains(['\n', '\r']) {
            self.rewrite(entry, Some(entry));
        }
    }

    pub fn remove(&self, entry: &str) {
        self.rewrite(entry, None);
    }

    /// It is read afresh, as another game may have added to it. One that cannot be read is left as it is.
    fn rewrite(&self, dropped: &str, first: Option<&str>) {
        let outcome = self.read().and_then(|before| {
            let others = before.iter().map(String::as_str).filter(|&entry| entry != dropped);
            let after = Vec::from_iter(first.into_iter().chain(others).take(self.most));
            let text =
                format!("{HEADING}{VERSION}\n{}", String::from_iter(after.iter().flat_map(|entry| [entry, "\n"])));
            if after == before { Ok(()) } else { output::store(&home::kept(self.file)?, text.as_bytes()) }
        });
        if let Err(error) = outcome {
            tracing::warn!("{dropped} will not be remembered in {}: {error:#}", self.file);
        }
    }
}

/// Adds a game folder by a path that holds from any working folder.
pub fn add_folder(folder: &Path) {
    if let Some(folder) = path::absolute(folder).ok().as_deref().and_then(Path::to_str) {
        FOLDERS.add(folder);
    }
}

/// Adds the game folder that a level lies in, if it was given by a path through `maps`.
pub fn add_folder_of(level: &Path) {
    let level = path::absolute(level).ok().filter(|level| level.is_file());
    let is_maps = |folder: &&Path| folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("maps"));
    level.as_deref().and_then(Path::parent).filter(is_maps).and_then(Path::parent).into_iter().for_each(add_folder);
}
