//! A level as the game needs it, whichever kind of file it came from.

mod brush;
mod entity;
pub(crate) mod face;
mod flags;

use std::collections::HashSet;

pub use brush::{Brush, BrushModel, Plane};
pub use entity::Entity;
use face::Face;
pub use flags::{Contents, SurfaceFlags};

use crate::error::{NOT_A_LEVEL, Problem, Warnings, printable};
use crate::files::{normalize_name, read_first};
use crate::limits::{self, MAX_TEXTURES};
use crate::{Error, Files, Look, bsp, map};

/// A level's entities and solids, in Quake's units.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The file's name on the search path, such as `maps/city.bsp`.
    pub file: String,
    /// What to call it in a message: the path that the user gave, or else its file's name. It is safe to print.
    pub label: String,
    /// Its entities in file order. The first is `worldspawn`.
    pub entities: Vec<Entity>,
    /// Its brush models. The first is the world, and entities name the rest: see [`Entity::brush_model`].
    pub models: Vec<BrushModel>,
    /// What was wrong with it and has been left out. Each names the file, and is safe to print.
    pub warnings: Vec<String>,
    /// What is drawn of each model.
    pub(crate) faces: Vec<Vec<Face>>,
}

/// What a reader finds in a file. There is always a first model.
pub(crate) struct Draft {
    pub entities: Vec<Entity>,
    pub models: Vec<DraftModel>,
}

/// A brush model's solids and drawn faces.
#[derive(Default)]
pub(crate) struct DraftModel {
    pub brushes: Vec<Brush>,
    pub faces: Vec<Face>,
}

impl DraftModel {
    pub fn absorb(&mut self, other: Self) {
        self.brushes.extend(other.brushes);
        self.faces.extend(other.faces);
    }
}

impl Level {
    /// Loads a BSP or a .map. `city` finds `maps/city.bsp`, then `maps/city.map`; `city.map` and `maps/city.map` find
    /// only that. For a level that a user gave, see [`SearchPath::for_level`](crate::SearchPath::for_level).
    pub fn load(files: &dyn Files, name: &str) -> Result<Self, Error> {
        puffin::profile_function!();
        let candidates = candidates(name);
        let no_level = || Error::NoLevel { name: name.into(), tried: candidates.join(" or ") };
        let (file, bytes) = read_first(files, candidates.clone()).ok_or_else(no_level)?;
        let label = printable(files.path_given(&file).as_ref().unwrap_or(&file));
        let bytes = bytes.map_err(|cause| Error::Read { file: label.clone(), cause })?;

        let mut warnings = Warnings::default();
        let draft = if has_extension(&file, "bsp") {
            bsp::read(&bytes, replacement_entities(files, &file)?)
        } else if has_extension(&file, "map") {
            map::read(&bytes, &label, files, &mut warnings)
        } else {
            Err(Problem::new(NOT_A_LEVEL))
        };
        draft.and_then(|draft| Self::new(&file, &label, draft, warnings)).map_err(|problem| problem.error_in(&label))
    }

    fn new(file: &str, label: &str, draft: Draft, mut warnings: Warnings) -> Result<Self, Problem> {
        let Draft { mut entities, models } = draft;
        let textures: HashSet<_> = models.iter().flat_map(|m| &m.faces).map(|face| &face.surface.texture).collect();
        limits::check(textures.len(), MAX_TEXTURES, "textures")?;

        let world = entities.iter().position(|entity| entity.classname() == "worldspawn");
        let world = entities.remove(world.ok_or_else(|| Problem::new("this is not a level: it has no worldspawn"))?);
        entities.retain(|entity| match entity.brush_model() {
            Some(model) if !(1..models.len()).contains(&model) => {
                let text = format!("a {:.64} is left out: there is no brush model *{model}", entity.classname());
                warnings.add(label, Problem::new(text));
                false
            }
            _ => entity.classname() != "worldspawn",
        });
        entities.insert(0, world.without("model"));
        entities.iter().flat_map(Entity::misspelt_numbers).for_each(|text| warnings.add(label, Problem::new(text)));

        let (models, faces) = models.into_iter().map(|model| (BrushModel::new(model.brushes), model.faces)).unzip();
        let warnings = warnings.finish(label);
        Ok(Self {
            file: normalize_name(file).unwrap_or_default(),
            label: label.into(),
            entities,
            models,
            warnings,
            faces,
        })
    }

    /// Its short name, such as `city`.
    pub fn name(&self) -> &str {
        let name = self.file.strip_prefix("maps/").unwrap_or(&self.file);
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// Loads its textures and sky, and makes its meshes and lights. Whatever is missing or corrupt gets a plain
    /// stand-in and a warning.
    pub fn look(&self, files: &dyn Files) -> Look {
        Look::new(self, files)
    }
}

/// Those of the .ent file beside a BSP, if there is one.
fn replacement_entities(files: &dyn Files, bsp: &str) -> Result<Option<Vec<Entity>>, Error> {
    let stem = bsp.rsplit_once('.').map_or(bsp, |(stem, _)| stem);
    let Some((file, bytes)) = read_first(files, [format!("{stem}.ent")]) else { return Ok(None) };
    let bytes = bytes.map_err(|cause| Error::Read { file: file.clone(), cause })?;
    let entities = bsp::entities(&bytes).map_err(|problem| problem.error_in(&file))?;
    if !entities.iter().any(|entity| entity.classname() == "worldspawn") {
        return Err(Problem::new("it has no worldspawn: it must hold all of the level's entities").error_in(&file));
    }
    Ok(Some(entities))
}

fn has_extension(file: &str, extension: &str) -> bool {
    file.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
}

/// The files that a level's name could mean, best first. They keep its letter case, for the sake of messages.
fn candidates(name: &str) -> Vec<String> {
    let name = name.replace('\\', "/");
    let path = if name.to_lowercase().starts_with("maps/") { name } else { format!("maps/{name}") };
    if has_extension(&path, "bsp") || has_extension(&path, "map") {
        vec![path]
    } else {
        // The name itself comes last, so that a file of another kind is refused as that, and not as missing.
        let other_kind = path.contains('.').then(|| path.clone());
        [format!("{path}.bsp"), format!("{path}.map")].into_iter().chain(other_kind).collect()
    }
}
