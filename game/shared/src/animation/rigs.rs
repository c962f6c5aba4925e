//! The rigs of a level's characters, each made once.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use sconce_formats::{Files, ModelFile};

use super::Rig;

/// More kinds of character than a level has.
const MAX_RIGS: usize = 128;
/// A rig is posed for every shot that passes near, so a stranger's must not be dear.
const MAX_NODES: usize = 1024;

/// Rigs by the names of their models.
#[derive(Debug, Default)]
pub struct Rigs(Mutex<BTreeMap<String, Arc<Rig>>>);

impl Rigs {
    /// A model that cannot be had, or is past a limit, has the default rig. Whoever draws it says what is wrong.
    pub fn get(&self, files: &dyn Files, name: &str) -> Arc<Rig> {
        let mut rigs = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(rig) = rigs.get(name) {
            return Arc::clone(rig);
        }
        if rigs.len() >= MAX_RIGS {
            return Arc::default();
        }
        let file = ModelFile::load(files, name, None).ok().filter(|file| file.model.nodes.len() <= MAX_NODES);
        let rig = file.map(|file| Rig::new(&file.model, name)).unwrap_or_default();
        Arc::clone(rigs.entry(name.into()).or_insert(rig.into()))
    }
}
