//! Game folders and their archives, laid over the embedded data.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use super::archive::Archive;
use super::folder::Folder;
use super::given::Given;
use super::{Files, MemoryFiles, normalize_name, not_found};
use crate::Error;
use crate::error::{NOT_A_LEVEL, Problem};

/// Folders over embedded data, where a file in a later one hides its namesake in an earlier. Cloning is cheap.
#[derive(Clone, Default)]
pub struct SearchPath {
    layers: Vec<Arc<dyn Files>>,
    warnings: Vec<String>,
}

impl SearchPath {
    /// A search path that holds only the given names and bytes.
    pub fn new(embedded: &'static [(&'static str, &'static [u8])]) -> Self {
        Self { layers: vec![Arc::new(MemoryFiles::embedded(embedded))], warnings: Vec::new() }
    }

    /// Lays a game folder on top: its PAK and PKZ archives in the order of their names, and then its loose files.
    /// The path of one archive will do for a folder.
    ///
    /// It is an error if the path cannot be read. A bad archive in a folder is only a [warning](Self::take_warnings).
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let folder = folder.as_ref();
        if Archive::is_one(folder) {
            self.layers.push(Arc::new(Archive::open(folder).map_err(|cause| unreadable(folder, cause))?));
        } else {
            let archives = Archive::all_in(folder).map_err(|cause| unreadable(folder, cause))?;
            self.lay(folder, archives);
        }
        Ok(())
    }

    /// A line for each archive that has been left out since the last call, safe to print.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn lay(&mut self, folder: &Path, archives: Vec<PathBuf>) {
        for path in archives {
            match Archive::open(&path) {
                Ok(archive) => self.layers.push(Arc::new(archive)),
                Err(cause) => {
                    let problem = Problem::new(format!("this archive is left out: {cause}"));
                    self.warnings.push(problem.warning_in(&path.to_string_lossy()));
                }
            }
        }
        self.layers.push(Arc::new(Folder::new(folder)));
    }

    /// Turns a level as a user gives it into the files and the name for [`Level::load`](crate::Level::load).
    ///
    /// The path of a file brings its own game folder: the one that holds the `maps` folder it lies under, and its
    /// own folder too unless that is `maps`. Anything else is taken for a name, and comes back as it is.
    pub fn for_level(&self, level: impl AsRef<Path>) -> Result<(Self, String), Error> {
        let level = level.as_ref();
        let mut files = self.clone();
        // A file with no extension, such as a program in the working folder, must not hide a level of its name.
        if !(level.is_file() && level.extension().is_some()) {
            if level.has_root() || level.starts_with(".") || level.starts_with("..") {
                fs::metadata(level).map_err(|cause| unreadable(level, cause))?;
                return Err(Problem::new(NOT_A_LEVEL).error_in(&level.to_string_lossy()));
            }
            return Ok((files, level.to_string_lossy().into()));
        }

        let (folder, name) =
            (folder_holding(level)?, format!("maps/{}", level.file_name().unwrap_or_default().display()));
        let home = folder.ancestors().find(|folder| is_named(folder, &["maps"]));
        for folder in home.and_then(Path::parent).into_iter().chain((home != Some(&folder)).then_some(&*folder)) {
            files.lay_if_readable(folder);
        }
        files.lay_given(&name, level, &folder)?;
        Ok((files, name))
    }

    /// Turns a model, an image or a .mat as a user gives it into the files and the name to load it by.
    ///
    /// The path of a file brings its own game folder: the one that holds the `models`, `players`, `sprites`,
    /// `textures` or `materials` folder it lies under, or else its own. Anything else is taken for a name.
    pub fn for_file(&self, file: impl AsRef<Path>) -> Result<(Self, String), Error> {
        let (file, mut files) = (file.as_ref(), self.clone());
        if !file.is_file() {
            return Ok((files, file.to_string_lossy().into()));
        }
        let folder = folder_holding(file)?;
        let homes = ["models", "players", "sprites", "textures", "materials"];
        let game = folder.ancestors().find(|folder| is_named(folder, &homes)).and_then(Path::parent).unwrap_or(&folder);
        let name = folder.strip_prefix(game).unwrap_or(Path::new("")).join(file.file_name().unwrap_or_default());
        files.lay_if_readable(game);
        files.lay_given(&name.to_string_lossy(), file, &folder)?;
        Ok((files, name.to_string_lossy().into()))
    }

    fn lay_if_readable(&mut self, folder: &Path) {
        self.lay(folder, Archive::all_in(folder).unwrap_or_default());
    }

    fn lay_given(&mut self, name: &str, path: &Path, folder: &Path) -> Result<(), Error> {
        let name = normalize_name(name).ok_or_else(|| unreadable(path, io::ErrorKind::InvalidFilename.into()))?;
        self.layers.push(Arc::new(Given::new(name, path, folder)));
        Ok(())
    }
}

fn folder_holding(file: &Path) -> Result<PathBuf, Error> {
    let parent = file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    parent.canonicalize().map_err(|cause| unreadable(file, cause))
}

fn is_named(folder: &Path, names: &[&str]) -> bool {
    folder.file_name().is_some_and(|found| names.iter().any(|name| found.eq_ignore_ascii_case(name)))
}

impl Files for SearchPath {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        let mut results = self.layers.iter().rev().map(|layer| layer.read(name));
        let missing = |result: &io::Result<_>| result.as_ref().is_err_and(|e| e.kind() == io::ErrorKind::NotFound);
        results.find(|result| !missing(result)).unwrap_or_else(|| Err(not_found()))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.layers.iter().flat_map(|layer| layer.list(folder)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn version(&self, name: &str) -> Option<u64> {
        self.layers.iter().rev().find_map(|layer| layer.version(name))
    }

    fn path_given(&self, name: &str) -> Option<String> {
        self.layers.iter().rev().find_map(|layer| layer.path_given(name))
    }
}

impl fmt::Debug for SearchPath {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "SearchPath({} layers)", self.layers.len())
    }
}

fn unreadable(path: &Path, cause: io::Error) -> Error {
    Error::Read { file: path.display().to_string(), cause }
}
