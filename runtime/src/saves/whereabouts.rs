//! Where a level's files are, in a form that holds from any working folder.

use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};
use sconce_formats::SearchPath;
use serde::{Deserialize, Serialize};

use crate::content;

const MAX_FOLDERS: usize = 256;

/// Paths are kept as text, so that a save can be read on any system. One that is not text will not be found again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Whereabouts {
    /// As `--data` gave them.
    folders: Vec<String>,
    /// The level that was opened by path, and so brought its own game folder.
    opened: Option<String>,
}

impl Whereabouts {
    /// Of a level that a user gave, by name or by path.
    pub fn of(level: &str, folders: &[PathBuf]) -> Self {
        let opened = Some(Path::new(level)).filter(|path| path.is_file() && path.extension().is_some());
        Self { folders: folders.iter().map(|folder| absolute(folder)).collect(), opened: opened.map(absolute) }
    }

    /// For those that a save holds: the same, with the player's folders on top, as the files may have moved there.
    /// A save may be a stranger's, so it cannot have this machine call on another that the player has not named.
    pub fn with(mut self, folders: &[PathBuf]) -> Result<Self> {
        ensure!(self.folders.len() <= MAX_FOLDERS, "it names more than {MAX_FOLDERS} game folders");
        let given: Vec<_> = folders.iter().map(|folder| absolute(folder)).collect();
        for path in self.folders.iter().chain(&self.opened) {
            let is_shared = path.starts_with(['/', '\\']) && path[1..].starts_with(['/', '\\']);
            let is_given = given.iter().any(|folder| Path::new(path).starts_with(folder));
            ensure!(is_given || !is_shared, "it needs {path:?}, on the network; allow that with --data");
        }
        self.folders.retain(|folder| !given.contains(folder));
        self.folders.extend(given);
        Ok(self)
    }

    /// The files that are still there.
    pub fn files(&self) -> Result<SearchPath> {
        let mut files = SearchPath::new(sconce_data::FILES);
        for folder in self.folders.iter().filter(|folder| exists(folder)) {
            files.add_folder(folder)?;
        }
        match self.opened.as_ref().filter(|level| exists(level)) {
            Some(level) => Ok(content::for_level(&files, level)?.0),
            None => Ok(content::reported(files)),
        }
    }

    /// A path that is no longer there.
    pub fn missing(&self) -> Option<&String> {
        self.opened.iter().chain(&self.folders).find(|path| !exists(path))
    }
}

fn absolute(path: &Path) -> String {
    path::absolute(path).as_deref().unwrap_or(path).to_string_lossy().into()
}

fn exists(path: &str) -> bool {
    Path::new(path).exists()
}
