//! Keeping what has been decoded, so that a second load costs only what was edited.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use sconce_scene::Texture;

use crate::files::{Traced, Trail, lock};
use crate::paint::{Paint, Recipes, Stock};
use crate::{Files, ModelFile};

/// The images, materials and models that have been loaded so far, each with the files that it was made from.
///
/// Each is made again only when one of those has changed. If it is then broken, the last good one is given, with the
/// new warnings. Nothing is forgotten, so use a new library for a new level.
#[derive(Default)]
pub struct Library {
    pub(crate) stock: Stock,
    pub(crate) paints: Shelf<Arc<Paint>>,
    pub(crate) recipes: Shelf<Arc<Recipes>>,
    pub(crate) skies: Shelf<Option<Texture>>,
    pub(crate) models: Shelf<Option<Arc<ModelFile>>>,
}

/// What could be made of some files.
#[derive(Clone)]
pub(crate) struct Made<T> {
    pub value: T,
    pub warnings: Vec<String>,
    /// The value is only a stand-in.
    pub is_broken: bool,
}

pub(crate) struct Shelf<T>(Mutex<HashMap<String, Slot<T>>>);

#[derive(Clone)]
struct Slot<T> {
    trail: Trail,
    made: Option<Made<T>>,
    last_good: Option<T>,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Shelf<T> {
    /// What `make` makes of `files`. The key must stand for everything else that it depends on.
    pub fn get(&self, key: String, files: &dyn Files, make: impl FnOnce(&dyn Files) -> Made<T>) -> Made<T> {
        self.get_if(key, files, |_| true, make)
    }

    /// As [`get`](Self::get), and makes it again too if it no longer `suits`.
    pub fn get_if(
        &self,
        key: String,
        files: &dyn Files,
        suits: impl FnOnce(&T) -> bool,
        make: impl FnOnce(&dyn Files) -> Made<T>,
    ) -> Made<T> {
        // No lock is held while files are read: `make` may share its work out to threads that come back here.
        let Slot { mut trail, made, mut last_good } = lock(&self.0).get(&key).cloned().unwrap_or_else(Slot::empty);
        let made = made.filter(|made| suits(&made.value) && trail.catch_up(files).is_empty()).unwrap_or_else(|| {
            let new_trail = Mutex::default();
            let mut made = make(&Traced { files, trail: &new_trail });
            trail = std::mem::take(&mut lock(&new_trail));
            match &last_good {
                Some(good) if made.is_broken => made.value = good.clone(),
                _ => last_good = (!made.is_broken).then(|| made.value.clone()),
            }
            made
        });
        lock(&self.0).insert(key, Slot { trail, made: Some(made.clone()), last_good });
        made
    }
}

impl<T> Slot<T> {
    fn empty() -> Self {
        Self { trail: Trail::default(), made: None, last_good: None }
    }
}
