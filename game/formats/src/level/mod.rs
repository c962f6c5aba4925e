//! A level as the game needs it, whichever kind of file it came from.

mod brush;
mod entity;
pub(crate) mod face;
mod flags;
mod floors;
mod music;
mod occluder;
pub(crate) mod visibility;

use std::collections::HashSet;

pub use brush::{Brush, BrushModel, Plane};
pub use entity::Entity;
use face::Face;
pub use flags::{Contents, SurfaceFlags};
pub use floors::{Floors, Substance};
pub use occluder::Occluder;
pub use visibility::{Outlook, Region, Visibility};

use crate::error::{NOT_A_LEVEL, Problem, Warnings, printable};
use crate::files::{extension_of, normalize_name, read_first, stem_of};
use crate::limits::{self, MAX_TEXTURES};
use crate::{Error, Files, Library, Look, bsp, gltf_level, grid, map, model};

/// A level's entities and solids, in Quake's units.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// The file's name on the search path, such as `maps/city.bsp`.
    pub file: String,
    /// What to call it in a message: the path that the user gave, or else its file's name. It is safe to print.
    pub label: String,
    /// What kind of file it is, such as `IBSP` or `grid`.
    pub format: &'static str,
    /// Its entities in file order. The first is `worldspawn`.
    pub entities: Vec<Entity>,
    /// Its brush models. The first is the world, and entities name the rest: see [`Entity::brush_model`].
    pub models: Vec<BrushModel>,
    /// What may be seen from where, if a compiler has worked that out.
    pub visibility: Option<Visibility>,
    /// What was wrong with it and has been left out. Each names the file, and is safe to print.
    pub warnings: Vec<String>,
    /// What is drawn of each model.
    pub(crate) faces: Vec<Vec<Face>>,
    /// The label of the file that its entities are written in.
    pub(crate) entities_label: String,
}

/// What a reader finds in a file. There is always a first model.
pub(crate) struct Draft {
    pub format: &'static str,
    pub entities: Vec<Entity>,
    pub models: Vec<DraftModel>,
    pub visibility: Option<Visibility>,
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
    /// The extensions of the files that [`load`](Self::load) reads, in the order that it looks for them.
    pub const EXTENSIONS: &[&str] = &["bsp", "map", "glb", "gltf", "txt"];

    /// Loads a BSP, a .map, a glTF scene or a text grid. `city` finds `maps/city.bsp`, then `maps/city.map`, and so
    /// on; `city.map` and `maps/city.map` find only that. For a level that a user gave, see [`SearchPath::for_level`](crate::SearchPath::for_level).
    pub fn load(files: &dyn Files, name: &str) -> Result<Self, Error> {
        puffin::profile_function!();
        let no_level = || match files.path_given(name) {
            Some(file) => Error::Read { file, cause: std::io::ErrorKind::NotFound.into() },
            None => Error::NoLevel { name: name.into(), tried: tried(name) },
        };
        let (file, bytes) = read_first(files, candidates(name)).ok_or_else(no_level)?;
        let label = printable(files.path_given(&file).as_ref().unwrap_or(&file));
        let bytes = bytes.map_err(|cause| Error::Read { file: label.clone(), cause })?;

        let mut warnings = Warnings::default();
        let extension = extension_of(&file);
        let has_own_text = matches!(extension.as_str(), "map" | "txt");
        let (entities_label, replacements) =
            if has_own_text { None } else { replacement_entities(files, &file)? }.unzip();
        let draft = match extension.as_str() {
            "bsp" => bsp::read(&bytes, replacements),
            "map" => map::read(&bytes, &label, files, &mut warnings),
            "txt" => grid::read(&bytes, &label, files, &mut warnings),
            "glb" | "gltf" => {
                let warn = |text| warnings.add(&label, Problem::new(text));
                model::import_gltf(&bytes, &file, files)
                    .and_then(|model| gltf_level::read(model, &file, replacements, warn))
            }
            _ => Err(Problem::new(NOT_A_LEVEL)),
        };
        let labels = [label.clone(), entities_label.unwrap_or_else(|| label.clone())];
        draft.and_then(|draft| Self::new(&file, labels, draft, warnings)).map_err(|problem| problem.error_in(&label))
    }

    fn new(file: &str, labels: [String; 2], draft: Draft, mut warnings: Warnings) -> Result<Self, Problem> {
        let (Draft { format, mut entities, models, visibility }, [label, entities_label]) = (draft, labels);
        let textures: HashSet<_> = models.iter().flat_map(|m| &m.faces).map(|face| &face.surface.texture).collect();
        limits::check(textures.len(), MAX_TEXTURES, "textures")?;

        let world = entities.iter().position(|entity| entity.classname() == "worldspawn");
        let world = entities.remove(world.ok_or_else(|| Problem::new("this is not a level: it has no worldspawn"))?);
        entities.retain(|entity| match entity.brush_model() {
            Some(model) if !(1..models.len()).contains(&model) => {
                let text = format!("a {:.64} is left out: there is no brush model *{model}", entity.classname());
                warnings.add(&entities_label, entity.problem(&text));
                false
            }
            _ => entity.classname() != "worldspawn",
        });
        entities.insert(0, world.without("model"));
        for entity in &entities {
            entity.misspelt_numbers().for_each(|text| warnings.add(&entities_label, entity.problem(&text)));
        }

        let (models, faces) = models.into_iter().map(|model| (BrushModel::new(model.brushes), model.faces)).unzip();
        let warnings = warnings.finish(&label);
        Ok(Self {
            file: normalize_name(file).unwrap_or_default(),
            label,
            entities_label,
            format,
            entities,
            models,
            visibility,
            warnings,
            faces,
        })
    }

    /// Its short name, such as `city`.
    pub fn name(&self) -> &str {
        stem_of(self.file.strip_prefix("maps/").unwrap_or(&self.file))
    }

    /// A message about one of its entities, with that entity's file and its line or origin. It is safe to print.
    pub fn remark(&self, entity: &Entity, text: &str) -> String {
        entity.problem(text).warning_in(&self.entities_label)
    }

    /// Loads its textures and sky, and makes its meshes and lights. Whatever is missing or corrupt gets a plain
    /// stand-in and a warning.
    pub fn look(&self, files: &dyn Files) -> Look {
        Library::default().look(self, files, &|_| {})
    }
}

/// The name and the entities of the .ent file beside a level, if there is one.
fn replacement_entities(files: &dyn Files, level: &str) -> Result<Option<(String, Vec<Entity>)>, Error> {
    let Some((file, bytes)) = read_first(files, [format!("{}.ent", stem_of(level))]) else { return Ok(None) };
    let bytes = bytes.map_err(|cause| Error::Read { file: file.clone(), cause })?;
    let entities = bsp::entities(&bytes).map_err(|problem| problem.error_in(&file))?;
    if !entities.iter().any(|entity| entity.classname() == "worldspawn") {
        return Err(Problem::new("it has no worldspawn: it must hold all of the level's entities").error_in(&file));
    }
    Ok(Some((file, entities)))
}

/// The files that a level's name could mean, best first. They keep its letter case, for the sake of messages.
fn candidates(name: &str) -> Vec<String> {
    let path = in_maps(name);
    if has_level_extension(name) {
        return vec![path, name.into()];
    }
    // The name itself comes last, so that a file of another kind is refused as that, and not as missing.
    let other_kind = path.contains('.').then(|| path.clone());
    Level::EXTENSIONS.iter().map(|extension| format!("{path}.{extension}")).chain(other_kind).collect()
}

/// The same, in words.
fn tried(name: &str) -> String {
    let path = in_maps(name);
    if has_level_extension(name) { path } else { format!("{path}.bsp or {path}.map (or .glb, .gltf or .txt)") }
}

fn in_maps(name: &str) -> String {
    let name = name.replace('\\', "/");
    if name.to_lowercase().starts_with("maps/") { name } else { format!("maps/{name}") }
}

fn has_level_extension(name: &str) -> bool {
    Level::EXTENSIONS.contains(&extension_of(name).as_str())
}
