//! The files that the speakers have been given, within the limits on them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;

use sconce_formats::{Files, printable};
use sconce_shared::{ClipId, Speakers};

use crate::models::MAX_WARNINGS;

/// In one level, with those that are missing.
const MAX_CLIPS: usize = 1024;
/// Of all their files.
const MAX_BYTES: usize = 256 << 20;

#[derive(Default)]
pub(super) struct Clips {
    by_name: BTreeMap<String, Clip>,
    /// What has been said, so that nothing is said twice.
    warnings: BTreeSet<String>,
}

struct Clip {
    /// `None` if it could not be read.
    id: Option<ClipId>,
    version: Option<u64>,
    bytes: usize,
    /// It has been asked for in this visit.
    is_used: bool,
}

impl Clips {
    /// Reads a file the first time that it is asked for.
    pub fn get(&mut self, name: &str, files: &dyn Files, speakers: &mut dyn Speakers) -> Option<ClipId> {
        if let Some(clip) = self.by_name.get_mut(name) {
            clip.is_used = true;
            return clip.id;
        }
        if self.by_name.len() >= MAX_CLIPS {
            self.warn(format!("the level's sounds pass the limit of {MAX_CLIPS}, so the rest are silent"));
            return None;
        }
        let (label, mut clip) =
            (printable(name), Clip { id: None, version: files.version(name), bytes: 0, is_used: true });
        match self.read(name, files) {
            Ok(bytes) => (clip.bytes, clip.id) = (bytes.len(), Some(speakers.add_clip(&label, bytes))),
            Err(cause) => self.warn(format!("{label} is not played: {cause}")),
        }
        self.by_name.entry(name.into()).or_insert(clip).id
    }

    /// For a new visit. It keeps only those that the last one used, and whose files are still the same.
    pub fn renew(&mut self, files: &dyn Files, speakers: &mut dyn Speakers) {
        self.by_name.retain(|name, clip| {
            let is_kept = std::mem::take(&mut clip.is_used) && clip.id.is_some() && clip.version == files.version(name);
            clip.id.filter(|_| !is_kept).into_iter().for_each(|id| speakers.remove_clip(id));
            is_kept
        });
    }

    fn read(&self, name: &str, files: &dyn Files) -> Result<Vec<u8>, String> {
        if !name.ends_with(".wav") && !name.ends_with(".ogg") {
            return Err("a sound must be a .wav or an .ogg".into());
        }
        let held: usize = self.by_name.values().map(|clip| clip.bytes).sum();
        match files.read(name) {
            Ok(bytes) if held + bytes.len() <= MAX_BYTES => Ok(bytes),
            Ok(_) => Err(format!("the level's sounds pass the limit of {} MiB", MAX_BYTES >> 20)),
            Err(error) if error.kind() == ErrorKind::NotFound => Err("no game folder has it".into()),
            Err(error) => Err(error.to_string()),
        }
    }

    fn warn(&mut self, warning: String) {
        if self.warnings.len() < MAX_WARNINGS && self.warnings.insert(warning.clone()) {
            tracing::warn!("{warning}");
        }
    }
}
