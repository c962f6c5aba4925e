//! All that it takes to show a level, loaded and not yet on a stage.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use sconce_formats::{Files, Level, Library, Look, ModelFile};
use sconce_shared::{Body, BodyId};

use crate::models::{ModelName, Models};

/// A level's look and its models.
#[non_exhaustive]
pub struct LevelContent {
    /// Its own faces, lights and sky.
    pub look: Look,
    /// What is wrong with the level, its look or its models, but for [`Look::missing_textures`]. Each names its file,
    /// and is safe to print.
    pub warnings: Vec<String>,
    pub(crate) label: String,
    pub(crate) bodies: Vec<(BodyId, Body)>,
    pub(crate) models: BTreeMap<ModelName, Arc<ModelFile>>,
    pub(crate) gives_light: bool,
}

/// What to load.
pub(crate) struct Order<'a> {
    pub level: &'a Level,
    pub bodies: Vec<(BodyId, Body)>,
    /// Models that no body shows.
    pub other_models: &'a [&'a str],
}

impl LevelContent {
    /// Loads what a level shows as it begins, on every core. `progress` is told, from any thread, the share that is
    /// done. Whatever is missing or corrupt is left out or drawn plain.
    pub fn load(level: &Level, files: &dyn Files, progress: &(dyn Fn(f32) + Sync)) -> Self {
        let bodies = Body::all_in(level);
        Order { level, bodies, other_models: &[] }.load(&Library::default(), files, progress)
    }

    /// The warnings, and one more for each missing texture.
    pub fn problems(&self) -> impl Iterator<Item = &String> {
        self.warnings.iter().chain(self.look.missing_textures.iter().map(|texture| &texture.remark))
    }

    /// The same, with the missing textures in one line.
    pub(crate) fn summary(&self) -> Vec<String> {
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
        let names = others.chain(bodies.iter().filter_map(|(_, body)| ModelName::of(body)));
        let (look, mut models) =
            rayon::join(|| library.look(level, files, progress), || Models::load(names, &level.label, library, files));
        models.sift(&mut bodies);
        // The faces and the models read the same .mat files.
        let (all, mut seen) =
            (level.warnings.iter().chain(&look.warnings).cloned().chain(models.warnings()), HashSet::new());
        let mut warnings: Vec<_> = all.filter(|warning| seen.insert(warning.clone())).collect();
        let models = models.loaded;

        let shown: BTreeSet<_> = bodies.iter().filter_map(|(_, body)| ModelName::of(body)).collect();
        let gives_light = look.gives_light() || shown.iter().any(|name| models[name].model.gives_light());
        if !gives_light {
            let remedy = "add a light entity, a sky face, or a face with flag 1 and a value";
            warnings.push(format!("{}: it has no light, so it is lit from the eye: {remedy}", level.label));
        }
        LevelContent { look, warnings, label: level.label.clone(), bodies, models, gives_light }
    }
}
