//! The tools folder in the user's cache, where an install either finishes or is done again.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use directories::BaseDirs;

/// Written last into a tool's folder, and holds what was installed there. A folder cannot be
/// filled elsewhere and renamed, because conda packages record their own location.
const RECEIPT: &str = "receipt-v1.txt";

/// The folder that holds one folder for each tool.
pub fn tools_dir() -> Result<PathBuf> {
    let user = BaseDirs::new().context("cannot find the user's cache folder: set HOME")?;
    Ok(user.cache_dir().join(if cfg!(windows) { r"sconce\cache\tools" } else { "sconce/tools" }))
}

/// Whether the install of the tool `name` finished.
pub fn has(name: &str) -> Result<bool> {
    Ok(tools_dir()?.join(name).join(RECEIPT).exists())
}

/// Returns the folder of the tool `name`. Unless that already holds `contents`, `fill` first creates it afresh.
pub fn get(name: &str, contents: &str, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let tools = tools_dir()?;
    let folder = tools.join(name);
    let receipt = folder.join(RECEIPT);
    let install = || -> Result<()> {
        fs::create_dir_all(&tools)?;
        // Held to the end, so that a task in another terminal waits instead of deleting this install.
        let lock = File::create(tools.join(format!("{name}.lock")))?;
        lock.lock()?;
        if fs::read_to_string(&receipt).is_ok_and(|installed| installed == contents) {
            return Ok(());
        }
        eprintln!("Installing {contents} in {}", folder.display());
        if receipt.exists() {
            fs::remove_file(&receipt)?;
        }
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fill(&folder)?;
        write_whole(&receipt, contents)
    };
    install().with_context(|| format!("cannot install {contents} in {}", folder.display()))?;
    Ok(folder)
}

/// Writes a file that no reader can see half written.
pub fn write_whole(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let partial = path.with_added_extension(std::process::id().to_string());
    fs::write(&partial, bytes)
        .and_then(|()| fs::rename(&partial, path))
        .with_context(|| format!("cannot write {}", path.display()))
}
