//! The certificate that this user's servers are known by.

use std::{fs, io::Write, path::Path};

use anyhow::{Context, Result};
use sconce_net::quic::Identity;
use tempfile::NamedTempFile;

use crate::{bounded, home};

/// Makes it the first time.
pub fn load() -> Result<Identity> {
    let path = home::kept("server.key")?;
    if !path.exists() {
        create(&path).with_context(|| format!("cannot write {}", path.display()))?;
    }
    let read = || anyhow::Ok(Identity::from_bytes(&bounded::read(&path, 1)?)?);
    let remedy = "restore it, or delete it to make another, which players will have to accept";
    read().with_context(|| format!("cannot read {} ({remedy})", path.display()))
}

/// Only its owner can read a temporary file. If two servers start at once, the first one's stays.
fn create(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut temporary = NamedTempFile::new_in(folder)?;
    temporary.write_all(&Identity::generate()?.to_bytes())?;
    temporary.as_file().sync_all()?;
    match temporary.persist_noclobber(path) {
        Err(failed) if !path.exists() => Err(failed.error.into()),
        _ => Ok(()),
    }
}
