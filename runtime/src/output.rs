//! Files that appear whole or not at all.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// Fails as [`write`] would, so that a bad path is refused before the work of filling it.
pub fn check(path: &Path) -> Result<()> {
    temporary_beside(path).map(drop).with_context(|| failure(path))
}

/// Has `fill` write a temporary file, and then renames that to `path`.
pub fn write(path: &Path, fill: impl FnOnce(&mut BufWriter<&File>) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        let temporary = temporary_beside(path)?;
        let mut writer = BufWriter::new(temporary.as_file());
        fill(&mut writer)?;
        writer.flush()?;
        drop(writer);
        // Without this, a power cut could leave the new name on an empty file.
        temporary.as_file().sync_all()?;
        temporary.persist(path).map_err(|failed| failed.error)?;
        Ok(())
    };
    attempt().with_context(|| failure(path))
}

/// Writes one of the program's own files, and makes its folder if need be.
pub fn store(path: &Path, bytes: &[u8]) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).with_context(|| failure(path))?;
    write(path, |file| Ok(file.write_all(bytes)?))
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
