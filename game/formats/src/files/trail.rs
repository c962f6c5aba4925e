//! What a load has looked at, and so what would change its outcome.

use std::collections::BTreeMap;
use std::io;
use std::sync::Mutex;

use super::{Files, hash, lock, normalize_name, not_found};

/// Files and folders as they were when first asked for. A file that was missing counts too: it may yet appear.
#[derive(Clone, Default)]
pub(crate) struct Trail {
    versions: BTreeMap<String, Option<u64>>,
    /// Each by its hash.
    listings: BTreeMap<String, u64>,
}

impl Trail {
    /// Notes how everything is now, and names what is different.
    pub fn catch_up(&mut self, files: &dyn Files) -> Vec<String> {
        let mut changed = renew(&mut self.versions, |name| files.version(name));
        changed.extend(renew(&mut self.listings, |folder| hash(files.list(folder))));
        changed
    }
}

fn renew<T: PartialEq>(known: &mut BTreeMap<String, T>, look: impl Fn(&str) -> T) -> Vec<String> {
    let differs = |(name, known): (&String, &mut T)| {
        let before = std::mem::replace(known, look(name));
        (before != *known).then(|| name.clone())
    };
    known.iter_mut().filter_map(differs).collect()
}

/// Files that leave a [`Trail`].
pub(crate) struct Traced<'a> {
    pub files: &'a dyn Files,
    pub trail: &'a Mutex<Trail>,
}

impl Files for Traced<'_> {
    /// The version is noted first, so that a save in between is seen as a change.
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.version(name).ok_or_else(not_found)?;
        self.files.read(name)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let names = self.files.list(folder);
        lock(self.trail).listings.entry(folder.into()).or_insert_with(|| hash(&names));
        names
    }

    fn version(&self, name: &str) -> Option<u64> {
        let name = normalize_name(name)?;
        let version = self.files.version(&name);
        lock(self.trail).versions.entry(name).or_insert(version);
        version
    }

    fn path_given(&self, name: &str) -> Option<String> {
        self.files.path_given(name)
    }
}
