//! The rigs of a level's characters, each made once.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sconce_formats::{Files, ModelFile};

use super::Rig;

/// More kinds of character than a level has.
const MAX_RIGS: usize = 128;
/// A rig is posed for every shot that passes near, so a stranger's must not be dear.
const MAX_NODES: usize = 1024;
/// Once this much has been read, no more is.
const MAX_BYTES: usize = 256 << 20;

/// Rigs by the names of their models.
#[derive(Debug, Default)]
pub struct Rigs(Mutex<Shelf>);

#[derive(Debug, Default)]
struct Shelf {
    rigs: BTreeMap<String, Arc<Rig>>,
    bytes_read: usize,
}

impl Rigs {
    /// A model that cannot be had, or is past a limit, has the default rig. Whoever draws it says what is wrong.
    pub fn get(&self, files: &dyn Files, name: &str) -> Arc<Rig> {
        let mut shelf = self.shelf();
        if let Some(rig) = shelf.rigs.get(name) {
            return Arc::clone(rig);
        }
        if shelf.rigs.len() >= MAX_RIGS || shelf.bytes_read >= MAX_BYTES {
            return Arc::default();
        }
        let model = ModelFile::load(files, name, None).map(|file| file.model).unwrap_or_default();
        shelf.bytes_read += model.byte_count();
        let rig = if model.nodes.len() <= MAX_NODES { Rig::new(&model, name) } else { Rig::default() };
        Arc::clone(shelf.rigs.entry(name.into()).or_insert(rig.into()))
    }

    /// For when their files may have been edited.
    pub fn forget(&self) {
        *self.shelf() = Shelf::default();
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
