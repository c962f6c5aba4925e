//! Files that only their owner may read, which are made when they are first needed.

use std::{fs, io::Write, path::Path};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// Only its owner can read a temporary file. If two processes make it at once, the first one's stays.
pub fn make_if_missing(path: &Path, contents: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    let make = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut temporary = NamedTempFile::new_in(folder)?;
        temporary.write_all(&contents()?)?;
        temporary.as_file().sync_all()?;
        match temporary.persist_noclobber(path) {
            Err(failed) if !path.exists() => Err(failed.error.into()),
            _ => anyhow::Ok(()),
        }
    };
    if path.exists() { Ok(()) } else { make().with_context(|| format!("cannot write {}", path.display())) }
}
