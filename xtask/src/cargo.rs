//! Calls cargo on the workspace, and asks it where things were built.

use std::{
    collections::HashMap,
    env,
    path::{self, Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process;

/// The repository's root.
pub fn root() -> PathBuf {
    // Read at run time, because checkouts that share a target folder also share this program.
    let package = env::var_os("CARGO_MANIFEST_DIR").map_or(env!("CARGO_MANIFEST_DIR").into(), PathBuf::from);
    package.parent().unwrap_or(&package).to_owned()
}

/// `cargo SUBCOMMAND`, run from the repository's root.
pub fn command(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.arg(subcommand).current_dir(root());
    // A relative target folder is relative to where the user stands.
    if let Some(Ok(target)) = env::var_os("CARGO_TARGET_DIR").map(path::absolute) {
        command.env("CARGO_TARGET_DIR", target);
    }
    // Cargo describes this package in these variables. Build scripts that watch them would rerun
    // whenever a plain `cargo build` and a task took turns.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    command
}

/// The folder that cargo builds in.
pub fn target_dir() -> Result<PathBuf> {
    let metadata = process::read(command("metadata").args(["--no-deps", "--format-version=1"]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("cargo named no target folder")?.into())
}

/// The triple of this machine.
pub fn host() -> Result<String> {
    let version = process::read(&mut command("-vV"))?;
    Ok(version.lines().find_map(|line| line.strip_prefix("host: ")).context("cargo named no host")?.into())
}

/// The programs that one `cargo build` made.
pub struct Programs(HashMap<String, PathBuf>);

impl Programs {
    /// Runs `cargo build ARGS`.
    pub fn build(args: &[&str]) -> Result<Self> {
        let mut build = command("build");
        build.args(args).arg("--message-format=json-render-diagnostics").stderr(Stdio::inherit());
        let program = |line: &str| {
            let message = serde_json::from_str::<Value>(line).ok().filter(|m| m["profile"]["test"] == false)?;
            Some((message["target"]["name"].as_str()?.to_owned(), message["executable"].as_str()?.into()))
        };
        Ok(Self(process::read(&mut build)?.lines().filter_map(program).collect()))
    }

    /// Where the program called `name` is.
    pub fn path(&self, name: &str) -> Result<&Path> {
        self.0.get(name).map(PathBuf::as_path).with_context(|| format!("cargo built no program called {name}"))
    }
}
