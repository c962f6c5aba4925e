//! The folder of saved games.

mod format;
pub mod thumbnail;
mod whereabouts;

use std::{
    cmp::Reverse,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Result;
use percent_encoding::percent_decode_str;

pub use self::{format::Save, whereabouts::Whereabouts};
use crate::{bounded, home, output};

/// Written on following an exit.
pub const AFTER_EXIT: &str = "auto";
/// Written on starting a new game, which must not cost the player the last one's progress.
pub const AT_START: &str = "auto-start";
/// How the names of the saves begin that are made when the renderer fails.
pub const RESCUE: &str = "rescue";

const EXTENSION: &str = "sav";
const MAX_FILE_MIB: u64 = 256;

/// A save's file, which need not exist.
#[derive(Clone)]
pub struct Slot {
    /// In lower case, as not every file system tells the cases apart.
    pub name: String,
    path: PathBuf,
}

impl Slot {
    /// Whatever the name, the file is directly in the folder of saves.
    pub fn named(name: &str) -> Result<Self> {
        Ok(Self { name: name.trim().to_lowercase(), path: home::named("save", name, EXTENSION)? })
    }

    /// Those that exist, newest first, each with when it was written.
    pub fn all() -> Vec<(Self, SystemTime)> {
        let entries =
            home::kept("saves").ok().and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten().flatten();
        let slot = |entry: fs::DirEntry| {
            let file = entry.file_name().into_string().ok()?;
            let slot =
                Self::named(&percent_decode_str(file.strip_suffix(EXTENSION)?.strip_suffix('.')?).decode_utf8().ok()?)
                    .ok()?;
            let written = fs::metadata(&slot.path).ok()?.modified().ok()?;
            Some((slot, written))
        };
        let mut slots: Vec<_> = entries.filter_map(slot).collect();
        slots.sort_by_key(|(slot, written)| (Reverse(*written), slot.name.clone()));
        slots
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Where its picture is, if it was saved in a window.
    pub fn thumbnail(&self) -> PathBuf {
        self.path.with_extension("jpg")
    }

    pub fn read(&self) -> Result<Save> {
        Save::decode(&bounded::read(&self.path, MAX_FILE_MIB)?)
    }

    /// If this fails, the file is as it was.
    pub fn write(&self, save: &Save) -> Result<()> {
        let bytes = save.encode()?;
        bounded::check(bytes.len() as u64, MAX_FILE_MIB)?;
        output::store(&self.path, &bytes)?;
        // It would be of the save that this has replaced. There may be none.
        let _ = fs::remove_file(self.thumbnail());
        Ok(())
    }
}
