//! The models that a level shows, within the limits on them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use sconce_formats::{Files, Library, ModelFile, normalize_name};
use sconce_shared::{Body, Shape};

/// Each skin of a file is a model of its own, in these three.
const MAX_MODELS: usize = 1024;
const MAX_SKINS_OF_A_FILE: usize = 32;
const MAX_BYTES: usize = 2 << 30;
const MAX_NAME_CHARACTERS: usize = 255;
/// As many as anyone would read.
pub(crate) const MAX_WARNINGS: usize = 100;

/// A model's file and skin, in one spelling.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ModelName {
    file: String,
    skin: String,
}

/// Those that a level has asked for so far. They stay until it ends, as what was shown once is likely to be again.
#[derive(Default)]
pub(crate) struct Models {
    pub loaded: BTreeMap<ModelName, Arc<ModelFile>>,
    /// With those that could not be loaded, so that none is tried twice.
    tried: BTreeSet<ModelName>,
    bytes: AtomicUsize,
    /// The level's.
    label: String,
}

impl ModelName {
    pub fn new(file: &str, skin: &str) -> Self {
        let [file, skin] = [file, skin].map(|name| String::from_iter(name.trim().chars().take(MAX_NAME_CHARACTERS)));
        let file = normalize_name(&file).unwrap_or(file);
        let has_skins = file.ends_with(".md2") || file.ends_with(".iqm");
        Self { skin: if has_skins { skin.to_lowercase() } else { String::new() }, file }
    }

    pub fn of(body: &Body) -> Option<Self> {
        match &body.shape {
            Shape::Model { file, skin, .. } => Some(Self::new(file, skin)),
            Shape::Character { file } => Some(Self::new(file, "")),
            _ => None,
        }
    }

    pub fn file(&self) -> &str {
        &self.file
    }
}

impl Models {
    pub fn new(label: &str) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    /// Loads those that are new, and returns what is wrong. Those that are named first are kept, if there are too many.
    pub fn load(
        &mut self,
        names: impl Iterator<Item = ModelName>,
        library: &Library,
        files: &dyn Files,
    ) -> Vec<String> {
        let (mut wanted, mut is_full) = (Vec::new(), false);
        for name in names {
            if self.tried.contains(&name) {
                continue;
            }
            let first_skin = ModelName { file: name.file.clone(), skin: String::new() };
            let skins = self.tried.range(first_skin..).take_while(|other| other.file == name.file).count();
            if self.tried.len() < MAX_MODELS && skins < MAX_SKINS_OF_A_FILE {
                self.tried.insert(name.clone());
                wanted.push(name);
            } else {
                is_full = true;
            }
        }

        let load = |name: ModelName| {
            if self.bytes.load(Ordering::Relaxed) > MAX_BYTES {
                return (None, vec![self.past_limit(&format!("{} GiB", MAX_BYTES >> 30))]);
            }
            let skin = Some(name.skin.as_str()).filter(|skin| !skin.is_empty());
            let (file, warnings) = library.model(files, &name.file, skin);
            let Some(file) = file else {
                return (None, vec![format!("{}: a model is left out: {}", self.label, warnings.join("; "))]);
            };
            self.bytes.fetch_add(file.model.byte_count(), Ordering::Relaxed);
            (Some((name, file)), warnings)
        };
        let (loaded, warnings): (Vec<_>, Vec<_>) = wanted.into_par_iter().map(load).unzip();
        self.loaded.extend(loaded.into_iter().flatten());
        let full = is_full.then(|| self.past_limit(&format!("{MAX_MODELS}, or {MAX_SKINS_OF_A_FILE} skins of one")));
        warnings.into_iter().flatten().chain(full).collect()
    }

    pub fn past_limit(&self, limit: &str) -> String {
        format!("{}: its models pass the limit of {limit}, so the rest are left out", self.label)
    }

    /// Some warnings of these models, in order, each once, and not too many.
    pub fn digest(&self, warnings: Vec<String>) -> impl Iterator<Item = String> + use<> {
        let warnings = BTreeSet::from_iter(warnings);
        let hidden = warnings.len().checked_sub(MAX_WARNINGS).filter(|&count| count > 0);
        let count = hidden.map(|count| format!("{}: and {count} more warnings of its models", self.label));
        warnings.into_iter().take(MAX_WARNINGS).chain(count)
    }
}
