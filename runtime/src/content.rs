//! Where content comes from: the shipped game, the user's folders over it, and files named by path.

use std::{
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use sconce_formats::{Files, ModelFile, SearchPath, WatchedFiles};
use sconce_scene::gltf;

use crate::{bounded, cli::DataArgs};

pub const GLTF: &[&str] = &["glb", "gltf"];
/// The largest glTF file, buffer or sky that is read by path.
const MAX_FILE_MIB: u64 = 2 << 10;

pub fn search_path(args: &DataArgs) -> Result<SearchPath> {
    let mut files = SearchPath::new(sconce_data::FILES);
    for folder in args.all_folders() {
        files.add_folder(folder).context("--data must name a game folder")?;
    }
    Ok(reported(files))
}

/// The files and the name of a level as a user gave it.
pub fn for_level(files: &SearchPath, level: impl AsRef<Path>) -> Result<(SearchPath, String)> {
    let (files, name) = files.for_level(level)?;
    Ok((reported(files), name))
}

/// The same for any other file.
pub fn for_file(files: &SearchPath, file: &Path) -> Result<(WatchedFiles, String)> {
    let (files, name) = files.for_file(file)?;
    if files.version(&name).is_none() {
        read(file, &files).with_context(|| format!("cannot read {}", file.display()))?;
    }
    Ok((WatchedFiles::new(reported(files)), name))
}

/// A model as a user gave it, which can be loaded again when it is saved.
pub struct GivenModel {
    pub files: WatchedFiles,
    name: String,
    path: PathBuf,
}

impl GivenModel {
    pub fn new(files: &SearchPath, path: &Path) -> Result<Self> {
        let (files, name) = for_file(files, path)?;
        Ok(Self { files, name, path: path.into() })
    }

    pub fn load(&self, skin: Option<&str>) -> Result<ModelFile> {
        let Self { files, name, path } = self;
        if !(has_extension(path, GLTF) && path.exists()) {
            return Ok(ModelFile::load(files, name, skin)?);
        }
        // A scene on disk may be larger than anything in a game folder, and keep its images anywhere.
        let (label, folder) = (path.display(), path.parent().unwrap_or(Path::new("")));
        // Asking for it is what has it watched.
        files.version(name);
        let bytes = read(path, files).with_context(|| format!("cannot read {label}"))?;
        let model = gltf::import(&bytes, |neighbour| read(&folder.join(neighbour), files));
        Ok(ModelFile::from_gltf(model.with_context(|| format!("cannot load {label}"))?, &label.to_string()))
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// Logs what was wrong with the folders that were added.
pub fn reported(mut files: SearchPath) -> SearchPath {
    files.take_warnings().iter().for_each(|warning| tracing::warn!("{warning}"));
    files
}

/// Reads the file at `path`, or failing that, the one of that name on the search path.
pub fn read(path: &Path, files: &dyn Files) -> io::Result<Vec<u8>> {
    match bounded::read(path, MAX_FILE_MIB) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            files.read(&path.to_string_lossy()).map_err(|error| match error.kind() {
                io::ErrorKind::NotFound => {
                    io::Error::new(error.kind(), "there is no such file, and no game folder has it")
                }
                _ => error,
            })
        }
        outcome => outcome,
    }
}
