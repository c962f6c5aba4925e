//! All that it takes to show a level, loaded and not yet on a stage.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use sconce_formats::{Files, Level, Library, Look, ModelFile, normalize_name};
use sconce_scene::Model;
use sconce_shared::{Body, Shape};

/// Every frame poses each copy of a model, so a small level and a small model could otherwise ask for billions.
const MAX_MODEL_PIECES: usize = 1 << 20;
/// The memory of all of a level's models. Each skin of one is a model of its own.
const MAX_MODEL_BYTES: usize = 4 << 30;

/// A level's look and its models.
#[non_exhaustive]
pub struct LevelContent {
    /// Its own faces, lights and sky.
    pub look: Look,
    /// What is wrong with the level, its look or its models, but for [`Look::missing_textures`]. Each names its file,
    /// and is safe to print.
    pub warnings: Vec<String>,
    pub(crate) label: String,
    pub(crate) bodies: Vec<Body>,
    pub(crate) models: BTreeMap<ModelName, Arc<ModelFile>>,
    pub(crate) gives_light: bool,
}

/// A model's file and skin, in one spelling.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ModelName {
    file: String,
    skin: String,
}

/// What to load.
pub(crate) struct Order<'a> {
    pub level: &'a Level,
    pub bodies: Vec<Body>,
    /// Models that no body shows.
    pub other_models: &'a [&'a str],
}

impl LevelContent {
    /// Loads what a level shows as it begins, on every core. `progress` is told, from any thread, the share that is
    /// done. Whatever is missing or corrupt is left out or drawn plain.
    pub fn load(level: &Level, files: &dyn Files, progress: &(dyn Fn(f32) + Sync)) -> Self {
        let bodies = level.entities.iter().filter_map(Body::at_start).collect();
        Order { level, bodies, other_models: &[] }.load(&Library::default(), files, progress)
    }

    /// The warnings, and one more that lists the missing textures.
    pub(crate) fn problems(&self) -> Vec<String> {
        let missing: Vec<_> = self.look.missing_textures.iter().map(|texture| texture.name.as_str()).collect();
        let listed = format!("{}: missing from textures/, and drawn plain: {}", self.label, missing.join(", "));
        self.warnings.iter().cloned().chain((!missing.is_empty()).then_some(listed)).collect()
    }
}

impl Order<'_> {
    pub fn load(self, library: &Library, files: &dyn Files, progress: &(dyn Fn(f32) + Sync)) -> LevelContent {
        puffin::profile_function!();
        let Self { level, mut bodies, other_models } = self;
        let others = other_models.iter().map(|file| ModelName::new(file, ""));
        let names = bodies.iter().filter_map(ModelName::of).chain(others).collect();
        let (look, (models, of_models)) =
            rayon::join(|| library.look(level, files, progress), || load_models(names, level, library, files));
        let mut warnings = [&level.warnings[..], &look.warnings, &of_models].concat();

        let (mut pieces, mut unplayable) = (0, BTreeSet::new());
        bodies.retain(|body| {
            let (Some(name), Shape::Model { animation, .. }) = (ModelName::of(body), &body.shape) else { return true };
            let Some(ModelFile { model, .. }) = models.get(&name).map(Arc::as_ref) else { return false };
            if pieces <= MAX_MODEL_PIECES {
                pieces += piece_count(model);
                if !animation.is_empty() && model.clip_named(animation).is_none() {
                    unplayable.insert(format!("{}: {:?} has no animation {animation:?}", level.label, name.file));
                }
            }
            pieces <= MAX_MODEL_PIECES
        });
        warnings.extend(unplayable);
        if pieces > MAX_MODEL_PIECES {
            let limit = format!("{MAX_MODEL_PIECES} nodes, joints, morph targets and channels");
            warnings.push(format!("{}: its models pass the limit of {limit}, so the rest are left out", level.label));
        }

        let shown: BTreeSet<_> = bodies.iter().filter_map(ModelName::of).collect();
        let gives_light = look.gives_light() || shown.iter().any(|name| models[name].model.gives_light());
        if !gives_light {
            let remedy = "add a light entity, a sky face, or a face with flag 1 and a value";
            warnings.push(format!("{}: it has no light, so it is lit from the eye: {remedy}", level.label));
        }
        LevelContent { look, warnings, label: level.label.clone(), bodies, models, gives_light }
    }
}

impl ModelName {
    pub fn new(file: &str, skin: &str) -> Self {
        Self { file: normalize_name(file).unwrap_or_else(|| file.into()), skin: skin.trim().to_lowercase() }
    }

    pub fn of(body: &Body) -> Option<Self> {
        let Shape::Model { file, skin, .. } = &body.shape else { return None };
        Some(Self::new(file, skin))
    }
}

fn load_models(
    names: BTreeSet<ModelName>,
    level: &Level,
    library: &Library,
    files: &dyn Files,
) -> (BTreeMap<ModelName, Arc<ModelFile>>, Vec<String>) {
    let bytes = AtomicUsize::new(0);
    let load = |name: ModelName| {
        if bytes.load(Ordering::Relaxed) > MAX_MODEL_BYTES {
            let limit = format!("the limit of {} GiB", MAX_MODEL_BYTES >> 30);
            return (None, vec![format!("{}: its models pass {limit}, so the rest are left out", level.label)]);
        }
        let skin = Some(name.skin.as_str()).filter(|skin| !skin.is_empty());
        let (file, warnings) = library.model(files, &name.file, skin);
        bytes.fetch_add(file.as_ref().map_or(0, |file| byte_count(&file.model)), Ordering::Relaxed);
        let Some(file) = file else {
            return (None, vec![format!("{}: a model is left out: {}", level.label, warnings.join("; "))]);
        };
        (Some((name, file)), warnings)
    };
    let (models, warnings): (Vec<_>, Vec<_>) = names.into_par_iter().map(load).unzip();
    let warnings: BTreeSet<_> = warnings.into_iter().flatten().collect();
    (models.into_iter().flatten().collect(), warnings.into_iter().collect())
}

/// How many things one copy of a model has that a frame must pose.
fn piece_count(model: &Model) -> usize {
    let of_nodes = model.nodes.iter().map(|node| {
        let joints = node.skin.map_or(0, |skin| model.skins[skin].joints.len());
        1 + joints + node.mesh.map_or(0, |mesh| model.meshes[mesh].morph_targets.len())
    });
    of_nodes.sum::<usize>() + model.clips.iter().map(|clip| clip.channels().len()).max().unwrap_or_default()
}

/// Roughly.
fn byte_count(model: &Model) -> usize {
    let meshes = model.meshes.iter().map(|mesh| mesh.positions.len() * (64 + 24 * mesh.morph_targets.len()));
    meshes.chain(model.textures.iter().map(|texture| 4 * texture.size().element_product() as usize)).sum()
}
