//! Models of any format, as the renderer's own kind.

mod bytes;
mod iqm;
mod md2;
mod skins;
mod sp2;

use std::sync::Arc;

use sconce_scene::{Model, gltf};

use crate::error::{Problem, Warnings, printable};
use crate::files::{extension_of, folder_of, normalize_name};
use crate::library::Made;
use crate::{Error, Files, Library};

/// A model, and what its file says of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ModelFile {
    /// In the renderer's space. One of Quake II's faces +X, and 32 of its units make a metre.
    /// Its warnings name their files.
    pub model: Model,
    /// What its header holds, each by a name in snake case. They are safe to print.
    pub facts: Vec<(&'static str, String)>,
    /// The images that it could wear, by their names on the search path, without extensions.
    pub skins: Vec<String>,
    /// The one of them that it wears.
    pub skin: Option<usize>,
}

/// What every format's reader is given.
struct Request<'a> {
    library: &'a Library,
    files: &'a dyn Files,
    /// Normalised.
    name: &'a str,
    label: &'a str,
    skin: Option<&'a str>,
    warnings: Warnings,
}

impl ModelFile {
    /// The extensions of the files that [`load`](Self::load) reads.
    pub const EXTENSIONS: &[&str] = &["md2", "iqm", "sp2", "glb", "gltf"];

    /// Loads an MD2, an IQM, an SP2 or a glTF file. `skin` is one of its [`skins`](Self::skins), with or without its
    /// folder and extension. For a file that a user gave, see [`SearchPath::for_file`](crate::SearchPath::for_file).
    pub fn load(files: &dyn Files, name: &str, skin: Option<&str>) -> Result<Self, Error> {
        Self::load_with(&Library::default(), files, name, skin)
    }

    /// One that has been [imported](gltf::import) from the file that `label` names.
    pub fn from_gltf(mut model: Model, label: &str) -> Self {
        model.warnings.iter_mut().for_each(|text| *text = Problem::new(text.as_str()).warning_in(label));
        let counts =
            [("nodes", model.nodes.len()), ("meshes", model.meshes.len()), ("materials", model.materials.len())];
        let facts = [("format", "glTF 2.0".into())].into_iter().chain(counts.map(|(name, it)| (name, it.to_string())));
        Self { facts: facts.collect(), model, ..Self::default() }
    }

    fn load_with(library: &Library, files: &dyn Files, name: &str, skin: Option<&str>) -> Result<Self, Error> {
        puffin::profile_function!();
        let label = &files.path_given(name).unwrap_or_else(|| name.into());
        let bytes = files.read(name).map_err(|cause| Error::Read { file: label.clone(), cause })?;
        let name = &normalize_name(name).unwrap_or_default();
        let mut request = Request { library, files, name, label, skin, warnings: Warnings::default() };
        let file = match extension_of(name).as_str() {
            "md2" => md2::read(&bytes, &mut request),
            "iqm" => iqm::read(&bytes, &mut request),
            "sp2" => sp2::read(&bytes, &mut request),
            "glb" | "gltf" => import_gltf(&bytes, name, files).map(|model| Self::from_gltf(model, label)),
            _ => Err(Problem::new("this is not a model: a model's name ends in .md2, .iqm, .sp2, .glb or .gltf")),
        };
        let mut file = file.map_err(|problem| problem.error_in(label))?;
        file.model.warnings.extend(request.warnings.finish(label));
        file.facts.iter_mut().for_each(|(_, value)| *value = printable(value));
        Ok(file)
    }
}

impl Library {
    /// As [`ModelFile::load`], with why it is refused as one more warning. While its files stay as they are, the
    /// same allocation is given each time.
    pub fn model(&self, files: &dyn Files, name: &str, skin: Option<&str>) -> (Option<Arc<ModelFile>>, Vec<String>) {
        let key = format!("{:?}", (normalize_name(name), skin));
        let made = self.models.get(key, files, |files| match ModelFile::load_with(self, files, name, skin) {
            Ok(file) => Made { warnings: file.model.warnings.clone(), value: Some(Arc::new(file)), is_broken: false },
            Err(error) => Made { warnings: vec![error.to_string()], value: None, is_broken: true },
        });
        (made.value, made.warnings)
    }
}

pub(crate) fn import_gltf(bytes: &[u8], name: &str, files: &dyn Files) -> Result<Model, Problem> {
    let neighbour = |neighbour: &str| files.read(&format!("{}/{neighbour}", folder_of(name)));
    gltf::import(bytes, neighbour).map_err(Problem::from_cause)
}

impl Request<'_> {
    fn warn(&mut self, text: String) {
        self.warnings.add(self.label, Problem::new(text));
    }
}
