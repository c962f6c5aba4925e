//! Gets the Vulkan validation layer.

use std::{env, path::PathBuf};

use anyhow::{Result, ensure};

use super::{conda, system};

/// A validation layer that the Vulkan loader must be told about.
pub struct Layer {
    pub manifest_dir: PathBuf,
    pub library_dir: PathBuf,
}

/// Makes sure that there is a validation layer. Returns `None` if the loader finds it unaided.
pub fn get() -> Result<Option<Layer>> {
    if system::VALIDATION_LAYER.is_on_user_path() {
        return Ok(None);
    }
    // Preferred to the system's, which can be years older and checks less.
    if conda::is_available() {
        let prefix = conda::get("validation", &["vulkan-validation-layers"])?;
        let manifest_dir = prefix.join("share/vulkan/explicit_layer.d");
        return Ok(Some(Layer { manifest_dir, library_dir: prefix.join("lib") }));
    }
    ensure!(
        cfg!(target_os = "linux") || env::var_os("VULKAN_SDK").is_some(),
        "the tests need the Vulkan validation layer: install LunarG's Vulkan SDK, and try again in a new terminal"
    );
    system::require(&[system::VALIDATION_LAYER])?;
    Ok(None)
}
