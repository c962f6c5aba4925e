//! Gets the Vulkan validation layer.

use std::{env, path::PathBuf};

use anyhow::{Result, ensure};

use super::{conda, system};

/// Debian 12's layer, 1.3.239, advises under this id against copying from an image in the general layout,
/// which the renderer does on purpose. Newer layers do not, but Debian's builds of them need a newer C library.
const OUTDATED_ADVICE: &str = "UNASSIGNED-CoreValidation-DrawState-InvalidImageLayout";

/// What a program must be told in order to use the layer.
#[derive(Default)]
pub struct Layer {
    /// Empty if the loader finds the layer unaided.
    pub manifest_dirs: Vec<PathBuf>,
    pub library_dirs: Vec<PathBuf>,
    /// The id of a message that the layer is to keep to itself.
    pub muted_message: Option<&'static str>,
}

/// Makes sure that there is a validation layer.
pub fn get() -> Result<Layer> {
    if system::VALIDATION_LAYER.is_on_user_path() {
        return Ok(Layer::default());
    }
    // Preferred to the system's, which can be years older and checks less.
    if conda::is_available() {
        let prefix = conda::get("validation", &["vulkan-validation-layers"])?;
        let manifest_dirs = vec![prefix.join("share/vulkan/explicit_layer.d")];
        return Ok(Layer { manifest_dirs, library_dirs: vec![prefix.join("lib")], muted_message: None });
    }
    ensure!(
        cfg!(target_os = "linux") || env::var_os("VULKAN_SDK").is_some(),
        "the tests need the Vulkan validation layer: install LunarG's Vulkan SDK, and try again in a new terminal"
    );
    system::require(&[system::VALIDATION_LAYER])?;
    Ok(Layer { muted_message: system::is_debian_12().then_some(OUTDATED_ADVICE), ..Layer::default() })
}
