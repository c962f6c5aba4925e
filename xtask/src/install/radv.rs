//! Gets RADV, Mesa's driver for AMD GPUs, for its compiler: it can pose as a GPU that the machine does not have.

use std::{env, fs, path::PathBuf};

use anyhow::{Context, Result, ensure};

use super::{
    apt, cache,
    system::{self, DEBIAN_12},
};
use crate::process;

const DEBIAN_PACKAGE: &str = "mesa-vulkan-drivers";

/// The variables with which a program finds no device but an imaginary one of `family`.
pub fn posing_as(family: &str) -> Result<process::Environment> {
    ensure!(cfg!(target_os = "linux"), "AMD's compiler comes with Mesa, on Linux");
    let mut environment = vec![("RADV_FORCE_FAMILY", family.into()), ("RADV_DEBUG", "nocache".into())];
    let mut prefix = PathBuf::from("/usr");
    if system::is_debian_12() {
        // Its own Mesa cannot trace rays.
        let contents = format!("{DEBIAN_PACKAGE} from {DEBIAN_12}-backports");
        prefix = cache::get("radv", &contents, |to| apt::unpack_backport(DEBIAN_PACKAGE, DEBIAN_12, to))?.join("usr");
        let libraries = prefix.join(format!("lib/{}-linux-gnu", env::consts::ARCH));
        environment.push(("LD_LIBRARY_PATH", process::prepended("LD_LIBRARY_PATH", &[libraries])?));
    }
    let manifests = prefix.join("share/vulkan/icd.d");
    let mut entries = fs::read_dir(&manifests).into_iter().flatten().flatten();
    let manifest = entries.find(|entry| entry.file_name().to_string_lossy().starts_with("radeon_icd"));
    let missing = || format!("{} has no RADV: install {DEBIAN_PACKAGE} (vulkan-radeon in Arch)", manifests.display());
    environment.push(("VK_DRIVER_FILES", manifest.with_context(missing)?.path().into()));
    Ok(environment)
}
