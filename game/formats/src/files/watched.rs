//! Noticing that a file which a level uses has been saved.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex};

use super::trail::{Traced, Trail};
use super::{Files, SearchPath, folder_of, lock};

/// A search path that remembers what it was asked for, and can say which of that has changed.
///
/// A level asks for thousands of names that do not exist. They are answered from each folder's listing, which is
/// read once: so a new file is found only after the next call of [`changes`](Self::changes).
pub struct WatchedFiles {
    listed: Listed,
    trail: Mutex<Trail>,
}

struct Listed {
    files: SearchPath,
    listings: Mutex<HashMap<String, Arc<[String]>>>,
}

impl WatchedFiles {
    /// Watches nothing until it is asked for something.
    pub fn new(files: SearchPath) -> Self {
        Self { listed: Listed { files, listings: Mutex::default() }, trail: Mutex::default() }
    }

    /// The files and listed folders that have changed, come or gone since they were asked for, or since the last call.
    pub fn changes(&self) -> Vec<String> {
        puffin::profile_function!();
        lock(&self.listed.listings).clear();
        lock(&self.trail).catch_up(&self.listed)
    }

    fn traced(&self) -> Traced<'_> {
        Traced { files: &self.listed, trail: &self.trail }
    }
}

impl Files for WatchedFiles {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.traced().read(name)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.traced().list(folder)
    }

    fn version(&self, name: &str) -> Option<u64> {
        self.traced().version(name)
    }

    fn path_given(&self, name: &str) -> Option<String> {
        self.listed.path_given(name)
    }
}

impl Listed {
    fn listing(&self, folder: &str) -> Arc<[String]> {
        lock(&self.listings).entry(folder.into()).or_insert_with(|| self.files.list(folder).into()).clone()
    }
}

impl Files for Listed {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.files.read(name)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.listing(folder).to_vec()
    }

    /// A trail's names are normalised, as a listing's are.
    fn version(&self, name: &str) -> Option<u64> {
        self.listing(folder_of(name)).binary_search_by(|listed| listed.as_str().cmp(name)).ok()?;
        self.files.version(name)
    }

    fn path_given(&self, name: &str) -> Option<String> {
        self.files.path_given(name)
    }
}
