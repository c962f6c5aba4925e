//! Files on disk, found whatever their letter case.
//!
//! A name is never joined onto a path. Each of its parts is matched against a folder's listing, so only what lies
//! under the root can be reached: no drive letter, device name or `..` is ever in a listing.

use std::fs::{self, DirEntry, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Files, lies_in, normalize, not_found};
use crate::limits::MAX_FILE_BYTES;

/// A game folder. It is looked at afresh on each call, so edits show at once.
pub(super) struct Folder(pub PathBuf);

/// One file on disk, under a name of our choosing.
pub(super) struct LoneFile {
    pub name: String,
    pub path: PathBuf,
}

impl Folder {
    /// Every path that a normalised name could mean. There are several where `Textures` lies beside `textures`.
    fn matches(&self, name: &str) -> Vec<PathBuf> {
        let mut paths = vec![self.0.clone()];
        for part in name.split_terminator('/') {
            let named = |entry: &DirEntry| entry.file_name().to_string_lossy().to_lowercase() == part;
            paths = entries(&paths).filter(named).map(|entry| entry.path()).collect();
        }
        // Lower case sorts last, and wins.
        paths.sort_by(|a, b| b.cmp(a));
        paths
    }
}

impl Files for Folder {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let paths = self.matches(&normalize(name).ok_or_else(not_found)?);
        read_limited(paths.iter().find(|path| path.is_file()).ok_or_else(not_found)?)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(folder) = normalize(folder) else { return Vec::new() };
        let paths = self.matches(&folder);
        let files = entries(&paths).filter(|entry| entry.path().is_file());
        files.filter_map(|entry| normalize(&format!("{folder}/{}", entry.file_name().display()))).collect()
    }
}

impl Files for LoneFile {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        normalize(name).filter(|name| *name == self.name).ok_or_else(not_found)?;
        read_limited(&self.path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        normalize(folder).filter(|folder| lies_in(&self.name, folder)).map(|_| self.name.clone()).into_iter().collect()
    }
}

/// What some folders hold. A path that is not a readable folder holds nothing.
fn entries(folders: &[PathBuf]) -> impl Iterator<Item = DirEntry> {
    folders.iter().flat_map(fs::read_dir).flatten().flatten()
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_FILE_BYTES {
        let message = format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
