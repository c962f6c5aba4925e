//! All that it takes to show a level, loaded and not yet on a stage.

use std::collections::{BTreeSet, HashSet};

use sconce_formats::{Files, Level, Library, Look};
use sconce_shared::{Body, BodyId};

use crate::cast::Cast;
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
    pub(crate) models: Models,
    pub(crate) cast: Cast,
    pub(crate) gives_light: bool,
}

/// What to load.
pub(crate) struct Order<'a> {
    pub level: &'a Level,
    pub bodies: Vec<(BodyId, Body)>,
    /// Models to have ready, though no body shows them yet.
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
        let Self { level, bodies, other_models } = self;
        let others = other_models.iter().map(|file| ModelName::new(file, ""));
        let names = others.chain(bodies.iter().filter_map(|(_, body)| ModelName::of(body)));
        let mut models = Models::new(&level.label);
        let (look, mut of_models) =
            rayon::join(|| library.look(level, files, progress), || models.load(names, library, files));
        let cast = Cast::new(bodies.iter().map(|(id, body)| (*id, body)), &models, &mut of_models);
        // The faces and the models read the same .mat files.
        let (all, mut seen) =
            (level.warnings.iter().chain(&look.warnings).cloned().chain(models.digest(of_models)), HashSet::new());
        let mut warnings: Vec<_> = all.filter(|warning| seen.insert(warning.clone())).collect();

        let shown: BTreeSet<_> = cast.roles().map(|role| &role.model).collect();
        let gives_light = look.gives_light() || shown.into_iter().any(|name| models.loaded[name].model.gives_light());
        if !gives_light {
            let remedy = "add a light entity, a sky face, or a face with flag 1 and a value";
            warnings.push(format!("{}: it has no light, so it is lit from the eye: {remedy}", level.label));
        }
        LevelContent { look, warnings, label: level.label.clone(), bodies, models, cast, gives_light }
    }
}
