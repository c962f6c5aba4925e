//! What getting any of Mesa's Vulkan drivers takes.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use super::{apt, cache, system::DEBIAN_12};

pub const DEBIAN_PACKAGE: &str = "mesa-vulkan-drivers";

/// Debian 12's own Mesa cannot trace rays, and that of its backports can. This keeps it as the tool `name`, and
/// returns its prefix and the folder of its libraries.
pub fn backport(name: &str) -> Result<(PathBuf, PathBuf)> {
    let contents = format!("{DEBIAN_PACKAGE} from {DEBIAN_12}-backports");
    let prefix = cache::get(name, &contents, |to| apt::unpack_backport(DEBIAN_PACKAGE, DEBIAN_12, to))?.join("usr");
    let libraries = prefix.join(format!("lib/{}-linux-gnu", env::consts::ARCH));
    Ok((prefix, libraries))
}

/// The manifest under `prefix` whose name starts so. Some builds put the architecture in the rest.
pub fn manifest(prefix: &Path, start: &str) -> Result<PathBuf> {
    let folder = prefix.join("share/vulkan/icd.d");
    let mut entries = fs::read_dir(&folder).into_iter().flatten().flatten();
    let found = entries.find(|entry| entry.file_name().to_string_lossy().starts_with(start));
    Ok(found.with_context(|| format!("{} holds no {start} manifest", folder.display()))?.path())
}
