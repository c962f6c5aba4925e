//! A remote level's files, as a client reads them.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
};

use anyhow::{Result, ensure};
use sconce_formats::{Files, SearchPath, normalize_name};

use super::{Cache, Hash, Manifest, manifest::Entry};

/// What is in these decides a level's solids, so a file there that the server has not listed must not be found: an
/// .ent beside the level would move its doors. Elsewhere the player's own files fill in, as for their weapon.
const SERVERS_FOLDERS: [&str; 2] = ["maps", "textures"];
/// How many names a message lists.
const NAMED: usize = 8;

pub struct LevelFiles {
    pub manifest: Manifest,
    places: BTreeMap<String, Place>,
    own: SearchPath,
    cache: Cache,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Own,
    Cached,
    Nowhere,
}

impl LevelFiles {
    /// Looks for each file among the player's own, and then in the cache.
    pub fn find(manifest: Manifest, own: SearchPath, cache: Cache) -> Self {
        // One large file may be listed under any number of names.
        let mut cached = BTreeMap::new();
        let place = |(name, entry): (&String, &Entry)| match own.read(name) {
            Ok(bytes) if Hash::of(&bytes) == entry.hash => (name.clone(), Place::Own),
            _ => (
                name.clone(),
                if *cached.entry(entry.hash).or_insert_with(|| cache.has(entry)) {
                    Place::Cached
                } else {
                    Place::Nowhere
                },
            ),
        };
        Self { places: manifest.files.iter().map(place).collect(), manifest, own, cache }
    }

    /// Those that are nowhere, each hash once.
    pub fn lacking(&self) -> Vec<(String, Entry)> {
        let mut seen = BTreeSet::new();
        self.those(Place::Nowhere).filter(|(_, entry)| seen.insert(entry.hash)).map(|(a, b)| (a.clone(), *b)).collect()
    }

    /// Clears the cache for what is lacking.
    pub fn make_room(&self) -> Result<()> {
        let entries = self.those(Place::Cached).chain(self.those(Place::Nowhere));
        let entries: BTreeMap<_, _> = entries.map(|(_, entry)| (entry.hash, *entry)).collect();
        self.cache.make_room_for(&Vec::from_iter(entries.into_values()))
    }

    /// Takes a file that was lacking.
    pub fn add(&mut self, entry: &Entry, bytes: &[u8]) -> Result<()> {
        self.cache.store(entry, bytes)?;
        for (place, other) in self.places.values_mut().zip(self.manifest.files.values()) {
            if *place == Place::Nowhere && other.hash == entry.hash {
                *place = Place::Cached;
            }
        }
        Ok(())
    }

    /// Says what is still lacking, and `why`. It is an error if the level cannot be played so.
    pub fn make_do(&self, why: &str) -> Result<()> {
        let mut lacking: Vec<_> = self.those(Place::Nowhere).collect();
        lacking.sort_by_key(|(_, entry)| !entry.is_vital);
        let Some((_, worst)) = lacking.first() else { return Ok(()) };
        let mut names = Vec::from_iter(lacking.iter().take(NAMED).map(|(name, _)| name.as_str())).join(", ");
        if lacking.len() > NAMED {
            names += &format!(" and {} more", lacking.len() - NAMED);
        }
        let message = format!("{why}, and these are missing or differ here: {names}; add their folder with --data");
        ensure!(!worst.is_vital, message);
        tracing::warn!("{message}");
        Ok(())
    }

    fn those(&self, wanted: Place) -> impl Iterator<Item = (&String, &Entry)> {
        self.manifest.files.iter().zip(self.places.values()).filter(move |it| *it.1 == wanted).map(|it| it.0)
    }

    /// Where a name leads, and its entry if it has one.
    fn look_up(&self, name: &str) -> (Place, Option<&Entry>) {
        let Some(name) = normalize_name(name) else { return (Place::Nowhere, None) };
        let is_servers = name.split_once('/').is_some_and(|(folder, _)| SERVERS_FOLDERS.contains(&folder));
        match self.places.get(&name) {
            Some(&place) if place != Place::Nowhere => (place, self.manifest.files.get(&name)),
            _ => (if is_servers { Place::Nowhere } else { Place::Own }, None),
        }
    }
}

impl Files for LevelFiles {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        match self.look_up(name) {
            (Place::Own, _) => self.own.read(name),
            (Place::Cached, Some(entry)) => self.cache.read(entry),
            _ => Err(io::Error::new(io::ErrorKind::NotFound, "it is not among the level's files")),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let folder = normalize_name(folder).unwrap_or_default();
        let listed = self.places.keys().filter(|name| name.rsplit_once('/').map_or("", |parts| parts.0) == folder);
        let names: BTreeSet<_> = listed.cloned().chain(self.own.list(&folder)).collect();
        let is_there = |name: &String| self.version(name).is_some();
        names.into_iter().filter(is_there).collect()
    }

    fn version(&self, name: &str) -> Option<u64> {
        match self.look_up(name) {
            (_, Some(entry)) => Some(entry.hash.short()),
            (Place::Own, None) => self.own.version(name),
            _ => None,
        }
    }
}
