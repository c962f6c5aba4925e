//! Falls back on the software driver that `cargo xtask` installs.
//!
//! The system reads `LD_LIBRARY_PATH` only when a program starts, so using that driver means starting again.

use std::{
    env, fs,
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::home;

/// Set for the second start, so that there is never a third.
const RESTARTED: &str = "SCONCE_RESTARTED";
const MANIFEST_VERSION: u32 = 1;

/// `vulkan.json`, in the tools folder.
#[derive(Deserialize)]
struct Manifest {
    version: u32,
    driver: PathBuf,
    library_dirs: Vec<PathBuf>,
}

/// Replaces this process with one that sees the installed driver, if there is one and no other device will do.
/// Call it before anything that must not happen twice.
pub fn restart_if_needed() {
    let Some(path) = home::tools().map(|tools| tools.join("vulkan.json")) else { return };
    if env::var_os(RESTARTED).is_none()
        && let Err(error) = restart(&path)
    {
        tracing::warn!("cannot use the driver named in {}: {error:#}", path.display());
    }
}

fn restart(manifest_path: &Path) -> Result<()> {
    let bytes = match fs::read(manifest_path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        read => read?,
    };
    if sconce_renderer::devices().is_ok_and(|devices| devices.iter().any(|device| device.problem.is_none())) {
        return Ok(());
    }
    let manifest: Manifest = serde_json::from_slice(&bytes)?;
    ensure!(manifest.version == MANIFEST_VERSION, "it is of version {}, not {MANIFEST_VERSION}", manifest.version);
    ensure!(manifest.driver.is_file(), "{} is gone", manifest.driver.display());

    let mut command = Command::new(env::current_exe()?);
    command.args(env::args_os().skip(1)).env(RESTARTED, "1");
    // conda-forge builds it without Wayland, where there is nearly always an X server too.
    if env::var_os("DISPLAY").is_some() {
        command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    }
    for (name, ours) in [("VK_ADD_DRIVER_FILES", vec![manifest.driver]), ("LD_LIBRARY_PATH", manifest.library_dirs)] {
        let theirs = env::var_os(name).unwrap_or_default();
        // An empty entry would mean the current folder.
        let paths = ours.into_iter().chain(env::split_paths(&theirs)).filter(|path| !path.as_os_str().is_empty());
        command.env(name, env::join_paths(paths)?);
    }
    Err(replace_process(command)).context("cannot start again")
}

#[cfg(unix)]
fn replace_process(mut command: Command) -> io::Error {
    std::os::unix::process::CommandExt::exec(&mut command)
}

#[cfg(not(unix))]
fn replace_process(mut command: Command) -> io::Error {
    match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    }
}
