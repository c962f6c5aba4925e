//! Short lists of what the player has used lately, each a text file with the newest first.

use std::path::{self, Path};

use crate::{bounded, home, output};

const MAX_FILE_MIB: u64 = 1;

pub const SERVERS: Recent = Recent { file: "recent_servers.txt", most: 8 };
pub const FOLDERS: Recent = Recent { file: "game_folders.txt", most: 64 };

pub struct Recent {
    file: &'static str,
    most: usize,
}

impl Recent {
    pub fn list(&self) -> Vec<String> {
        let bytes = home::kept(self.file).ok().and_then(|path| bounded::read(&path, MAX_FILE_MIB).ok());
        let text = String::from_utf8_lossy(bytes.as_deref().unwrap_or_default());
        text.lines().filter(|line| !line.trim().is_empty()).take(self.most).map(Into::into).collect()
    }

    pub fn add(&self, entry: &str) {
        if !entry.contains(['\n', '\r']) {
            self.rewrite(entry, Some(entry));
        }
    }

    pub fn remove(&self, entry: &str) {
        self.rewrite(entry, None);
    }

    /// It is read afresh, as another game may have added to it.
    fn rewrite(&self, dropped: &str, first: Option<&str>) {
        let before = self.list();
        let others = before.iter().map(String::as_str).filter(|&entry| entry != dropped);
        let after = Vec::from_iter(first.into_iter().chain(others).take(self.most));
        let text = String::from_iter(after.iter().flat_map(|entry| [entry, "\n"]));
        if after != before
            && let Err(error) = home::kept(self.file).and_then(|path| output::store(&path, text.as_bytes()))
        {
            tracing::warn!("{dropped} will not be remembered: {error:#}");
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
