//! The models that a level shows, within the limits on them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use sconce_formats::{Files, Library, ModelFile, normalize_name};
use sconce_scene::Model;
use sconce_shared::{Body, BodyId, Shape};

/// Every frame poses each copy of a model, so a small level and a small model could otherwise ask for billions.
const MAX_PIECES: usize = 1 << 20;
/// Each skin of a file is a model of its own, in these three.
const MAX_MODELS: usize = 1024;
const MAX_SKINS_OF_A_FILE: usize = 32;
const MAX_BYTES: usize = 2 << 30;
const MAX_NAME_CHARACTERS: usize = 255;
const MAX_WARNINGS: usize = 100;

/// A model's file and skin, in one spelling.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ModelName {
    file: String,
    skin: String,
}

pub(crate) struct Models {
    pub loaded: BTreeMap<ModelName, Arc<ModelFile>>,
    warnings: BTreeSet<String>,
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
        let Shape::Model { file, skin, .. } = &body.shape else { return None };
        Some(Self::new(file, skin))
    }
}

impl Models {
    /// Those that are named first are kept, if there are too many.
    pub fn load(names: impl Iterator<Item = ModelName>, label: &str, library: &Library, files: &dyn Files) -> Self {
        let past = |limit: String| format!("{label}: its models pass the limit of {limit}, so the rest are left out");
        let (mut wanted, mut skins, mut warnings) = (BTreeSet::new(), BTreeMap::<_, usize>::new(), BTreeSet::new());
        for name in names {
            let skins = skins.entry(name.file.clone()).or_default();
            if wanted.len() < MAX_MODELS && *skins < MAX_SKINS_OF_A_FILE {
                *skins += usize::from(wanted.insert(name));
            } else if !wanted.contains(&name) {
                warnings.insert(past(format!("{MAX_MODELS}, or {MAX_SKINS_OF_A_FILE} skins of one")));
            }
        }

        let bytes = AtomicUsize::new(0);
        let load = |name: ModelName| {
            if bytes.load(Ordering::Relaxed) > MAX_BYTES {
                return (None, vec![past(format!("{} GiB", MAX_BYTES >> 30))]);
            }
            let skin = Some(name.skin.as_str()).filter(|skin| !skin.is_empty());
            let (file, warnings) = library.model(files, &name.file, skin);
            let Some(file) = file else {
                return (None, vec![format!("{label}: a model is left out: {}", warnings.join("; "))]);
            };
            bytes.fetch_add(file.model.byte_count(), Ordering::Relaxed);
            (Some((name, file)), warnings)
        };
        let (loaded, more): (Vec<_>, Vec<_>) = wanted.into_par_iter().map(load).unzip();
        warnings.extend(more.into_iter().flatten());
        Self { loaded: loaded.into_iter().flatten().collect(), warnings, label: label.into() }
    }

    /// Drops the bodies whose models cannot be shown.
    pub fn sift(&mut self, bodies: &mut Vec<(BodyId, Body)>) {
        let mut pieces = 0;
        bodies.retain(|(_, body)| {
            let (Some(name), Shape::Model { animation, .. }) = (ModelName::of(body), &body.shape) else { return true };
            let Some(ModelFile { model, .. }) = self.loaded.get(&name).map(Arc::as_ref) else { return false };
            if pieces <= MAX_PIECES {
                pieces += piece_count(model);
                if !animation.is_empty() && model.clip_named(animation).is_none() {
                    let known = Vec::from_iter(model.clips.iter().take(32).map(|clip| clip.name())).join(", ");
                    let text = format!("{}: it has no animation `{animation:.80}`; it has: {known}", name.file);
                    self.warnings.insert(text.escape_debug().to_string());
                }
            }
            pieces <= MAX_PIECES
        });
        if pieces > MAX_PIECES {
            let limit = format!("{MAX_PIECES} nodes, joints, morph targets and channels");
            self.warnings
                .insert(format!("{}: its models pass the limit of {limit}, so the rest are left out", self.label));
        }
    }

    /// As many as anyone would read.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let hidden = self.warnings.len().checked_sub(MAX_WARNINGS).filter(|&count| count > 0);
        let count = hidden.map(|count| format!("{}: and {count} more warnings of its models", self.label));
        self.warnings.iter().take(MAX_WARNINGS).cloned().chain(count)
    }
}

/// How many things one copy of a model has that a frame must pose.
fn piece_count(model: &Model) -> usize {
    let of_nodes = model.nodes.iter().map(|node| {
        let joints = node.skin.map_or(0, |skin| model.skins[skin].joints.len());
        1 + joints + node.mesh.map_or(0, |mesh| model.meshes[mesh].morph_targets.len())
    });
    of_nodes.sum::<usize>() + model.clips.iter().map(|clip| clip.channels().len()).max().unwrap_or_default()
}
