//! Gets lavapipe, Mesa's software Vulkan driver, for a machine on which no device can trace rays.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::{apt, cache, conda, mesa, system};
use crate::process;

const TOOL: &str = "lavapipe";

/// The file in the tools folder by which `sconce` finds the driver, and the version of its format.
const RECORD: &str = "vulkan.json";
const RECORD_VERSION: u32 = 1;

/// The first Mesa whose lavapipe has ray-tracing pipelines.
const FIRST_MESA: &str = "24.1";

/// A lavapipe in the tools folder.
pub struct Lavapipe {
    /// The driver's manifest.
    pub driver: PathBuf,
    pub library_dirs: Vec<PathBuf>,
}

/// Makes sure that `sconce` has a device. Returns `None` if the system's drivers give it one.
pub fn get_if_needed(sconce: &Path) -> Result<Option<Lavapipe>> {
    let record = cache::tools_dir()?.join(RECORD);
    match Lavapipe::read(&record) {
        Some(lavapipe) if cache::has(TOOL)? => return Ok(Some(lavapipe)),
        // `sconce` would follow the record to a broken install.
        _ if record.exists() => fs::remove_file(&record)?,
        _ => {}
    }
    eprintln!("Looking for a device that can trace rays");
    if process::succeeds(Command::new(sconce).arg("doctor").env_remove("SCONCE_VALIDATE")) {
        return Ok(None);
    }
    eprintln!("`sconce doctor` found none that works. Lavapipe traces rays on the CPU: the same picture, slowly.");

    let lavapipe = if conda::is_available() {
        let prefix = conda::get(TOOL, &[&format!("mesa-lavapipe>={FIRST_MESA}"), "libvulkan-loader"])?;
        Lavapipe::under(&prefix, prefix.join("lib"))?
    } else if !apt::is_available() {
        bail!("{}", advice(sconce));
    } else if system::is_debian_12() {
        let (prefix, libraries) = mesa::backport(TOOL)?;
        Lavapipe::under(&prefix, libraries)?
    } else {
        apt::install(&[mesa::DEBIAN_PACKAGE])?;
        process::run(Command::new(sconce).arg("doctor").env_remove("SCONCE_VALIDATE")).context(advice(sconce))?;
        return Ok(None);
    };
    lavapipe.write(&record)?;
    Ok(Some(lavapipe))
}

/// The same, as the variables by which any program finds that device, and the libraries in `other_dirs` too.
pub fn environment_if_needed(sconce: &Path, other_dirs: &[PathBuf]) -> Result<process::Environment> {
    let (drivers, library_dirs) = match get_if_needed(sconce)? {
        Some(lavapipe) => (vec![lavapipe.driver], lavapipe.library_dirs),
        None => Default::default(),
    };
    let variables = [("VK_ADD_DRIVER_FILES", drivers), ("LD_LIBRARY_PATH", [&library_dirs, other_dirs].concat())];
    let needed = variables.into_iter().filter(|(_, paths)| !paths.is_empty());
    needed.map(|(variable, paths)| Ok((variable, process::prepended(variable, &paths)?))).collect()
}

impl Lavapipe {
    /// The lavapipe installed under `prefix`.
    fn under(prefix: &Path, libraries: PathBuf) -> Result<Self> {
        Ok(Self { driver: mesa::manifest(prefix, "lvp_icd")?, library_dirs: vec![libraries] })
    }

    fn read(record: &Path) -> Option<Self> {
        let record: Value = serde_json::from_slice(&fs::read(record).ok()?).ok()?;
        let lavapipe = Self {
            driver: record["driver"].as_str()?.into(),
            library_dirs: serde_json::from_value(record["library_dirs"].clone()).ok()?,
        };
        (record["version"] == RECORD_VERSION && lavapipe.driver.exists()).then_some(lavapipe)
    }

    fn write(&self, record: &Path) -> Result<()> {
        let (driver, library_dirs) = (serde_json::to_value(&self.driver)?, serde_json::to_value(&self.library_dirs)?);
        let fields = json!({ "version": RECORD_VERSION, "driver": driver, "library_dirs": library_dirs });
        cache::write_whole(record, format!("{fields:#}\n"))
    }
}

fn advice(sconce: &Path) -> String {
    let software = if cfg!(target_os = "linux") {
        "(mesa-vulkan-drivers in Fedora, vulkan-swrast in Arch), or put micromamba on the PATH"
    } else {
        "and set VK_DRIVER_FILES to its lvp_icd JSON file"
    };
    format!(
        "no device can trace rays; `{} doctor` says why. Install the current driver for a GPU with ray tracing. \
         Without such a GPU, install lavapipe from Mesa {FIRST_MESA} or newer {software}",
        sconce.display()
    )
}
