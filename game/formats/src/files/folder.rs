//! Files on disk, found whatever their letter case.
//!
//! A name is never joined onto a path. Each of its parts is matched against a folder's listing, so only what lies
//! under the root can be reached: no drive letter, device name or `..` is ever in a listing.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use super::{Files, check_length, lies_in, normalize_name, not_found};
use crate::limits::MAX_FILE_BYTES;

/// File systems keep times as coarsely as this, so a folder that changed more lately could change again unnoticed.
const SETTLING_TIME: Duration = Duration::from_secs(2);

/// What a folder holds, by lower-case name. There are several paths where `Textures` lies beside `textures`.
type Listing = HashMap<String, Vec<PathBuf>>;

/// A game folder. Edits show at once.
pub(super) struct Folder {
    root: PathBuf,
    /// Each with its folder's time of change. A level asks for thousands of names in the same few folders.
    listings: Mutex<HashMap<PathBuf, (SystemTime, Arc<Listing>)>>,
}

/// One file on disk, under a name of our choosing.
pub(super) struct LoneFile {
    pub name: String,
    pub path: PathBuf,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), listings: Mutex::default() }
    }

    /// Every path that a normalised name could mean, best first.
    fn matches(&self, name: &str) -> Vec<PathBuf> {
        let mut paths = vec![self.root.clone()];
        for part in name.split_terminator('/') {
            paths = paths.iter().filter_map(|path| self.listing(path)?.get(part).cloned()).flatten().collect();
        }
        // Lower case sorts last, and wins.
        paths.sort_by(|a, b| b.cmp(a));
        paths
    }

    /// `None` if the path is not a readable folder.
    fn listing(&self, folder: &Path) -> Option<Arc<Listing>> {
        let changed = fs::metadata(folder).and_then(|folder| folder.modified()).ok()?;
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, listing)) = listings.get(folder).filter(|(listed, _)| *listed == changed) {
            return Some(listing.clone());
        }
        // A folder unpacked from another time zone may be dated ahead, and a change would move that date too.
        let is_settled = changed.elapsed().unwrap_or_else(|ahead| ahead.duration()) > SETTLING_TIME;
        let mut listing = Listing::new();
        for entry in fs::read_dir(folder).ok()?.flatten() {
            listing.entry(entry.file_name().to_string_lossy().to_lowercase()).or_default().push(entry.path());
        }
        let listing = Arc::new(listing);
        if is_settled {
            listings.insert(folder.into(), (changed, listing.clone()));
        }
        Some(listing)
    }
}

impl Files for Folder {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let paths = self.matches(&normalize_name(name).ok_or_else(not_found)?);
        read_limited(paths.iter().find(|path| path.is_file()).ok_or_else(not_found)?)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(folder) = normalize_name(folder) else { return Vec::new() };
        let listings: Vec<_> = self.matches(&folder).iter().filter_map(|path| self.listing(path)).collect();
        let files = listings.iter().flat_map(|all| all.iter()).filter(|(_, paths)| paths.iter().any(|p| p.is_file()));
        files.filter_map(|(name, _)| normalize_name(&format!("{folder}/{name}"))).collect()
    }
}

impl Files for LoneFile {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        normalize_name(name).filter(|name| *name == self.name).ok_or_else(not_found)?;
        read_limited(&self.path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        normalize_name(folder)
            .filter(|folder| lies_in(&self.name, folder))
            .map(|_| self.name.clone())
            .into_iter()
            .collect()
    }

    fn path_given(&self, name: &str) -> Option<String> {
        (normalize_name(name)? == self.name).then(|| self.path.display().to_string())
    }
}

fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    check_length(length)?;
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
