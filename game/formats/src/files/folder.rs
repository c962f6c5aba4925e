//! Files on disk, found whatever their letter case.
//!
//! A name is never joined onto a path. Each of its parts is matched against a folder's listing, so only what lies
//! under the root can be reached: no drive letter, device name or `..` is ever in a listing.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use super::{Files, check_length, hash, lock, normalize_name, not_found};
use crate::limits::MAX_FILE_BYTES;

/// File systems keep times as coarsely as this, so a folder that changed more lately could change again unnoticed.
const SETTLING_TIME: Duration = Duration::from_secs(2);

/// Until then a folder is read again for every name, unless it has this many entries.
const LARGE_FOLDER: usize = 256;
/// A large one's listing is trusted for this many times as long as it took to read.
const TRUST_PER_EFFORT: u32 = 20;

/// What a folder holds, by lower-case name. There are several paths where `Textures` lies beside `textures`.
struct Listing {
    /// The folder's time of change.
    changed: SystemTime,
    /// When to read it again even if that time is the same. `None` once the folder has settled.
    expiry: Option<Instant>,
    paths: HashMap<String, Vec<PathBuf>>,
    /// The names that are of files.
    files: BTreeSet<String>,
}

/// A game folder. Edits show at once.
pub(super) struct Folder {
    root: PathBuf,
    /// A level asks for thousands of names in the same few folders.
    listings: Mutex<HashMap<PathBuf, Arc<Listing>>>,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self { root: root.into(), listings: Mutex::default() }
    }

    /// Every path that a normalised name could mean, best first.
    fn matches(&self, name: &str) -> Vec<PathBuf> {
        let mut paths = vec![self.root.clone()];
        for part in name.split_terminator('/') {
            paths = paths.iter().filter_map(|path| self.listing(path)?.paths.get(part).cloned()).flatten().collect();
        }
        // Lower case sorts last, and wins.
        paths.sort_by(|a, b| b.cmp(a));
        paths
    }

    /// `None` if the path is not a readable folder.
    fn listing(&self, folder: &Path) -> Option<Arc<Listing>> {
        let changed = fs::metadata(folder).and_then(|folder| folder.modified()).ok()?;
        let mut listings = lock(&self.listings);
        let started = Instant::now();
        let is_current = |it: &&Arc<Listing>| it.changed == changed && it.expiry.is_none_or(|expiry| started < expiry);
        if let Some(listing) = listings.get(folder).filter(is_current) {
            return Some(listing.clone());
        }
        // A folder unpacked from another time zone may be dated ahead, and a change would move that date too.
        let is_settled = changed.elapsed().unwrap_or_else(|ahead| ahead.duration()) > SETTLING_TIME;
        let mut listing = Listing { changed, expiry: None, paths: HashMap::new(), files: BTreeSet::new() };
        for entry in fs::read_dir(folder).ok()?.flatten() {
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if entry.file_type().is_ok_and(|kind| kind.is_file() || (kind.is_symlink() && entry.path().is_file())) {
                listing.files.insert(name.clone());
            }
            listing.paths.entry(name).or_default().push(entry.path());
        }
        let trust = if listing.paths.len() < LARGE_FOLDER { 0 } else { TRUST_PER_EFFORT };
        listing.expiry = (!is_settled).then(|| started + started.elapsed() * trust);
        let listing = Arc::new(listing);
        listings.insert(folder.into(), listing.clone());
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
        let files = listings.iter().flat_map(|listing| &listing.files);
        files.filter_map(|name| normalize_name(&format!("{folder}/{name}"))).collect()
    }

    fn version(&self, name: &str) -> Option<u64> {
        self.matches(&normalize_name(name)?).iter().find_map(|path| version_of(path))
    }
}

/// Of the file at `path`, if there is one.
pub(super) fn version_of(path: &Path) -> Option<u64> {
    let file = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some(hash((path, file.modified().ok(), file.len())))
}

pub(super) fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    check_length(length)?;
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
