//! Gets RADV, Mesa's driver for AMD GPUs, for its compiler: it can pose as a GPU that the machine does not have.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::{mesa, system};
use crate::process;

/// The variables with which a program finds no device but an imaginary one of `family`.
pub fn posing_as(family: &str) -> Result<process::Environment> {
    ensure!(cfg!(target_os = "linux"), "AMD's compiler comes with Mesa, on Linux");
    let mut environment = vec![("RADV_FORCE_FAMILY", family.into()), ("RADV_DEBUG", "nocache".into())];
    let prefix = if system::is_debian_12() {
        let (prefix, libraries) = mesa::backport("radv")?;
        environment.push(("LD_LIBRARY_PATH", process::prepended("LD_LIBRARY_PATH", &[libraries])?));
        prefix
    } else {
        PathBuf::from("/usr")
    };
    let advice = || format!("there is no RADV: install {} (vulkan-radeon in Arch)", mesa::DEBIAN_PACKAGE);
    environment.push(("VK_DRIVER_FILES", mesa::manifest(&prefix, "radeon_icd").with_context(advice)?.into()));
    Ok(environment)
}
