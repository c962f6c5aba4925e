//! Writing into a folder that is the user's too.
//!
//! A file there lists a hash of everything that we wrote. A file that still has its hash is ours to bring up to date,
//! and any other is left alone.

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use xxhash_rust::xxh3::xxh3_64;

use crate::output;

const FILE: &str = ".sconce-setup.json";
/// Far more than any file of ours. One that is larger is not read.
const MAX_BYTES: u64 = 64 << 20;

pub struct Ledger {
    folder: PathBuf,
    /// By name within the folder.
    hashes: BTreeMap<String, u64>,
    tally: Tally,
}

#[derive(Default)]
pub struct Tally {
    pub written: usize,
    pub current: usize,
    /// The names of those that the user has changed or put there.
    pub kept: Vec<String>,
}

impl Ledger {
    /// Makes the folder if need be. A list that is missing or damaged claims nothing.
    pub fn open(folder: &Path) -> Result<Self> {
        make_folder(folder)?;
        let hashes = read(&folder.join(FILE)).and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Ok(Self { folder: folder.into(), hashes: hashes.unwrap_or_default(), tally: Tally::default() })
    }

    /// Writes a file, unless something of the user's is in its place.
    pub fn offer(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        let old = read(&path);
        let is_ours =
            !path.is_symlink() && old.as_ref().is_some_and(|old| self.hashes.get(name) == Some(&xxh3_64(old)));
        if old.as_deref() == Some(bytes) {
            self.tally.current += 1;
        } else if is_ours || path.symlink_metadata().is_err() {
            path.parent().map_or(Ok(()), make_folder)?;
            output::write(&path, |file| Ok(file.write_all(bytes)?))?;
            self.tally.written += 1;
        } else {
            self.tally.kept.push(name.into());
            return Ok(());
        }
        self.hashes.insert(name.into(), xxh3_64(bytes));
        Ok(())
    }

    pub fn close(self) -> Result<Tally> {
        output::write(&self.folder.join(FILE), |file| Ok(serde_json::to_writer_pretty(file, &self.hashes)?))?;
        Ok(self.tally)
    }
}

/// `None` unless it is a regular file that could be ours.
fn read(path: &Path) -> Option<Vec<u8>> {
    path.metadata().ok().filter(|it| it.is_file() && it.len() <= MAX_BYTES).and_then(|_| fs::read(path).ok())
}

fn make_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", folder.display()))
}
