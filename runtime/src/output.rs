//! Files that appear whole or not at all.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// A temporary file that will take a path's place. If it is dropped first, it is deleted.
pub struct Draft {
    pub path: PathBuf,
    temporary: NamedTempFile,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), temporary: temporary_beside(path).with_context(|| failure(path))? })
    }

    /// For one of the program's own files, whose folder is made if need be.
    pub fn with_folder(path: &Path) -> Result<Self> {
        path.parent().map_or(Ok(()), fs::create_dir_all).with_context(|| failure(path))?;
        Self::new(path)
    }

    pub fn file(&self) -> &File {
        self.temporary.as_file()
    }

    pub fn finish(self) -> Result<()> {
        // Without this, a power cut could leave the new name on an empty file.
        let synced = self.file().sync_all();
        let renamed = synced.and_then(|()| self.temporary.persist(&self.path).map_err(|failed| failed.error));
        renamed.map(drop).with_context(|| failure(&self.path))
    }
}

/// Fails as [`write`] would, so that a bad path is refused before the work of filling it.
pub fn check(path: &Path) -> Result<()> {
    Draft::new(path).map(drop)
}

/// Has `fill` write a temporary file, and then renames that to `path`.
pub fn write(path: &Path, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let draft = Draft::new(path)?;
    let mut writer = BufWriter::new(draft.file());
    fill(&mut writer).and_then(|()| Ok(writer.flush()?)).with_context(|| failure(path))?;
    drop(writer);
    draft.finish()
}

/// Writes one of the program's own files, and makes its folder if need be.
pub fn store(path: &Path, bytes: &[u8]) -> Result<()> {
    let draft = Draft::with_folder(path)?;
    draft.file().write_all(bytes).with_context(|| failure(path))?;
    draft.finish()
}

fn temporary_beside(path: &Path) -> Result<NamedTempFile> {
    ensure!(!path.is_dir(), "it is a folder");
    ensure!(path.is_file() || !path.exists(), "it is not a regular file");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "there is no folder {}", folder.display());
    // Opened here, so that it has an ordinary file's permissions and not a secret's.
    Ok(tempfile::Builder::new().prefix(".sconce-").make_in(folder, |path| File::create_new(path))?)
}

fn failure(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
