//! Downloaded files, each under its hash. Those that were used longest ago make room for new ones.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    path::PathBuf,
    time::SystemTime,
};

use anyhow::{Context, Result, ensure};

use super::{Hash, manifest::Entry};
use crate::{bounded, home, output};

/// A file takes whole blocks of a disk, so many small ones fill the cache too.
const BLOCK_BYTES: u64 = 4 << 10;

#[derive(Clone)]
pub struct Cache {
    folder: PathBuf,
    max_mib: u64,
}

impl Cache {
    pub fn open(max_mib: u32) -> Result<Self> {
        Ok(Self { folder: home::cache().context(home::HOMELESS)?.join("downloads"), max_mib: max_mib.into() })
    }

    pub fn read(&self, entry: &Entry) -> std::io::Result<Vec<u8>> {
        bounded::read(&self.path(entry.hash), (entry.bytes >> 20) + 1)
    }

    /// Whether it has the file whole. Asking counts as using it.
    pub fn has(&self, entry: &Entry) -> bool {
        let is_whole = self.read(entry).is_ok_and(|bytes| Hash::of(&bytes) == entry.hash);
        if is_whole && let Ok(file) = File::options().write(true).open(self.path(entry.hash)) {
            let _ = file.set_modified(SystemTime::now());
        }
        is_whole
    }

    /// Deletes what it must so that these files will fit, and none of those.
    pub fn make_room_for(&self, wanted: &[Entry]) -> Result<()> {
        let blocks = |bytes: u64| bytes.max(1).next_multiple_of(BLOCK_BYTES);
        let needed: u64 = wanted.iter().map(|entry| blocks(entry.bytes)).sum();
        let (needed_mib, max_mib) = (needed.div_ceil(1 << 20), self.max_mib);
        ensure!(needed_mib <= max_mib, "the level needs {needed_mib} MiB of downloads, and `cache_mib` is {max_mib}");

        let kept: BTreeSet<_> = wanted.iter().map(|entry| self.path(entry.hash)).collect();
        let others = fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(|file| {
            let metadata = file.metadata().ok().filter(|it| it.is_file() && !kept.contains(&file.path()))?;
            Some((metadata.modified().ok()?, blocks(metadata.len()), file.path()))
        });
        let mut others: Vec<_> = others.collect();
        others.sort();
        let mut total = needed;
        for (_, bytes, path) in others.into_iter().rev() {
            total += bytes;
            if total > max_mib << 20 {
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }

    /// Refuses bytes that are not the entry's.
    pub fn store(&self, entry: &Entry, bytes: &[u8]) -> Result<()> {
        ensure!(
            bytes.len() as u64 == entry.bytes && Hash::of(bytes) == entry.hash,
            "what the server sent does not match its hash"
        );
        output::store(&self.path(entry.hash), bytes)
    }

    fn path(&self, hash: Hash) -> PathBuf {
        self.folder.join(hash.to_string())
    }
}
