//! Finds a level's files by loading it as a client does, and noting what that reads.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::Path,
    sync::{Mutex, PoisonError},
};

use anyhow::Result;
use sconce_client::LevelContent;
use sconce_formats::{Files, Level, ModelFile, SearchPath, WatchedFiles, normalize_name};

use super::manifest::{Entry, Hash, may_travel};
use crate::content::has_extension;

pub struct Survey {
    pub entries: BTreeMap<String, Entry>,
    pub files: WatchedFiles,
    /// The level itself has changed since, and has yet to be started again.
    pub is_outdated: bool,
    /// The models and sounds that have been looked into.
    named: BTreeSet<String>,
}

/// Files that note which of them were found.
struct Noting<'a> {
    files: &'a dyn Files,
    found: Mutex<BTreeSet<String>>,
}

impl Survey {
    pub fn of(files: SearchPath, file: &str) -> Result<Self> {
        puffin::profile_function!();
        let mut survey = Self {
            entries: BTreeMap::new(),
            files: WatchedFiles::new(files),
            is_outdated: false,
            named: BTreeSet::new(),
        };
        let level = survey.note(true, |files| Level::load(files, file))?;
        survey.note(false, |files| drop(LevelContent::load(&level, files, &|_| {})));
        survey.note(false, |files| level.music(files));
        Ok(survey)
    }

    /// Adds the models and sounds that the running level has named, with whatever those need.
    pub fn extend(&mut self, named: Vec<String>) {
        for name in named {
            if !self.named.insert(name.clone()) {
                continue;
            }
            if has_extension(Path::new(&name), ModelFile::EXTENSIONS) {
                self.note(false, |files| drop(ModelFile::load(files, &name, None)));
            } else if has_extension(Path::new(&name), &["wav", "ogg"]) {
                self.note(false, |files| files.version(&name).or_else(|| files.version(&format!("sound/{name}"))));
            }
        }
    }

    /// The files that the level cannot be played without.
    pub fn vital(&self) -> impl Iterator<Item = (&String, &Entry)> {
        self.entries.iter().filter(|(_, entry)| entry.is_vital)
    }

    /// Whether none of its files has changed since it was made.
    pub fn is_fresh(&self) -> bool {
        self.files.changes().is_empty()
    }

    fn note<T>(&mut self, is_vital: bool, load: impl FnOnce(&dyn Files) -> T) -> T {
        let noting = Noting { files: &self.files, found: Mutex::default() };
        let outcome = load(&noting);
        for name in noting.found.into_inner().unwrap_or_else(PoisonError::into_inner) {
            if may_travel(&name)
                && !self.entries.contains_key(&name)
                && let Ok(bytes) = self.files.read(&name)
            {
                self.entries.insert(name, Entry { hash: Hash::of(&bytes), bytes: bytes.len() as u64, is_vital });
            }
        }
        outcome
    }
}

impl Noting<'_> {
    fn note(&self, name: &str) {
        self.found.lock().unwrap_or_else(PoisonError::into_inner).extend(normalize_name(name));
    }
}

impl Files for Noting<'_> {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        self.files.read(name).inspect(|_| self.note(name))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.files.list(folder)
    }

    /// That a file is there can decide what else is read.
    fn version(&self, name: &str) -> Option<u64> {
        self.files.version(name).inspect(|_| self.note(name))
    }
}
