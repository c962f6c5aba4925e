//! A file that the user gave by its path, and what lies beside it.

use std::io;
use std::path::{Path, PathBuf};

use super::folder::{Folder, read_limited, version_of};
use super::{Files, folder_of, normalize_name, not_found};

/// The file's own folder, standing in for the folder of the name that we gave it. So `drafts/yard.ent` is found as
/// `maps/yard.ent`, if `drafts/yard.bsp` is `maps/yard.bsp`.
pub(super) struct Given {
    name: String,
    path: PathBuf,
    beside: Folder,
}

impl Given {
    /// `name` is normalised.
    pub fn new(name: String, path: &Path, folder: &Path) -> Self {
        Self { name, path: path.into(), beside: Folder::new(folder) }
    }

    /// It is known by its path, even beside a file whose name differs only in letter case.
    fn is_itself(&self, name: &str) -> bool {
        normalize_name(name).is_some_and(|name| name == self.name)
    }

    fn name_beside(&self, name: &str) -> Option<String> {
        let name = normalize_name(name)?;
        Path::new(&name).strip_prefix(folder_of(&self.name)).ok()?.to_str().map(Into::into)
    }
}

impl Files for Given {
    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        if self.is_itself(name) {
            return read_limited(&self.path);
        }
        self.beside.read(&self.name_beside(name).ok_or_else(not_found)?)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let names = self.name_beside(folder).map(|folder| self.beside.list(&folder)).unwrap_or_default();
        names.iter().filter_map(|name| normalize_name(&format!("{}/{name}", folder_of(&self.name)))).collect()
    }

    fn version(&self, name: &str) -> Option<u64> {
        if self.is_itself(name) { version_of(&self.path) } else { self.beside.version(&self.name_beside(name)?) }
    }

    fn path_given(&self, name: &str) -> Option<String> {
        self.is_itself(name).then(|| self.path.display().to_string())
    }
}
