//! Installs conda-forge's Linux packages, through a micromamba that the user already has.

use std::{path::PathBuf, process::Command};

use anyhow::Result;

use super::cache;
use crate::process;

/// Whether [`get`] can work here.
pub fn is_available() -> bool {
    cfg!(target_os = "linux") && which::which("micromamba").is_ok()
}

/// Returns a prefix, kept as the tool `name`, that holds `packages`.
pub fn get(name: &str, packages: &[&str]) -> Result<PathBuf> {
    cache::get(name, &format!("{} from conda-forge", packages.join(", ")), |prefix| {
        let mut create = Command::new("micromamba");
        create.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge", "--prefix"]);
        process::read(create.arg(prefix).args(packages)).map(drop)
    })
}
