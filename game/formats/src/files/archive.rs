//! Files in a PAK, or in a PKZ, which is a zip.
//!
//! Only the directory is read at first. A name in it is a key and never a path, so none can reach the disk.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use zip::ZipArchive;

use super::pak::Pak;
use super::shared_file::SharedFile;
use super::{Files, folder_of, hash, normalize_name, not_found, read_exactly};
use crate::error::printable;
use crate::limits::{self, MAX_ARCHIVE_ENTRIES};

/// The files in a PAK or a PKZ.
pub struct Archive {
    /// Its path, safe to print.
    label: String,
    indices: BTreeMap<String, usize>,
    store: Box<dyn Store>,
}

/// An open archive of one format.
pub(super) trait Store: Send + Sync {
    fn read(&self, index: usize) -> io::Result<Vec<u8>>;
}

impl Archive {
    /// The archives directly in a folder, in the order of their names, but with `pak10` after `pak9`.
    pub(super) fn all_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
        paths.retain(|path| Self::is_one(path));
        paths.sort_by_cached_key(|path| {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            let (word, digits) = stem.split_at(stem.trim_end_matches(|c: char| c.is_ascii_digit()).len());
            (word.to_owned(), digits.parse::<u64>().ok(), path.clone())
        });
        Ok(paths)
    }

    pub(super) fn is_one(path: &Path) -> bool {
        (has_extension(path, "pak") || has_extension(path, "pkz")) && path.is_file()
    }

    /// Reads its directory. The extension of `path` says which kind it is.
    pub fn open(path: &Path) -> io::Result<Self> {
        puffin::profile_function!();
        let file = File::open(path)?;
        let (store, names): (Box<dyn Store>, Vec<String>) = if has_extension(path, "pak") {
            let (pak, names) = Pak::open(file)?;
            (Box::new(pak), names)
        } else {
            let zip = ZipArchive::new(SharedFile::new(file))?;
            check_count(zip.len())?;
            let names = zip.file_names().map(|name| name.unwrap_or_default().into_owned()).collect();
            (Box::new(zip), names)
        };
        let files = names.iter().zip(0..).filter(|(name, _)| !name.ends_with(['/', '\\']));
        let named = files.filter_map(|(name, index)| Some((normalize_name(name).filter(|it| !it.is_empty())?, index)));
        Ok(Self { label: printable(&path.to_string_lossy()), indices: named.collect(), store })
    }

    /// The name of every file in it: sorted, in lower case, with forward slashes.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.indices.keys().map(String::as_str)
    }
}

impl Files for Archive {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let &index = normalize_name(name).and_then(|name| self.indices.get(&name)).ok_or_else(not_found)?;
        let bytes = self.store.read(index);
        bytes.map_err(|cause| io::Error::other(format!("in {}, {}", self.label, printable(&cause.to_string()))))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(folder) = normalize_name(folder) else { return Vec::new() };
        let under = self.indices.range(folder.clone()..).map(|(name, _)| name);
        under.take_while(|name| name.starts_with(&folder)).filter(|name| folder_of(name) == folder).cloned().collect()
    }

    fn version(&self, name: &str) -> Option<u64> {
        Some(hash((&self.label, self.indices.get(&normalize_name(name)?)?)))
    }
}

impl Store for ZipArchive<SharedFile> {
    fn read(&self, index: usize) -> io::Result<Vec<u8>> {
        // A copy shares the directory.
        let mut own = self.clone();
        let entry = own.by_index(index)?;
        let length = entry.size();
        read_exactly(entry, length)
    }
}

pub(super) fn check_count(entries: usize) -> io::Result<()> {
    limits::check(entries, MAX_ARCHIVE_ENTRIES, "files in it").map_err(|problem| io::Error::other(problem.text))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
