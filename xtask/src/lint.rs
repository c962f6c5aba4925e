//! `cargo xtask lint`: the checks that read the code without running it.

use std::{path::PathBuf, process::Command};

use anyhow::Result;

use crate::{
    cargo,
    install::{cache, conda, system},
    process, shaders,
};

/// The release of cargo-deny that deny.toml is written for.
const CARGO_DENY_VERSION: &str = "0.19.0";

const DENY_WARNINGS: [&str; 5] = ["--locked", "--all-targets", "--", "--deny", "warnings"];

/// Runs rustfmt, cargo-deny and clippy on the workspace and on the shader compiler, quickest first. Clippy also
/// sees the server build, and rustdoc the libraries.
pub fn lint() -> Result<()> {
    system::require(&[&[system::CPP_COMPILER], system::GAME_BUILD].concat())?;
    let cargo_deny = cargo_deny()?;
    for manifest in ["Cargo.toml", shaders::MANIFEST] {
        process::run(cargo::command("fmt").args(["--all", "--check", "--manifest-path", manifest]))?;
        let mut deny = Command::new(&cargo_deny);
        deny.current_dir(cargo::root()).args(["--locked", "--workspace", "--manifest-path", manifest]);
        process::run(deny.args(["check", "--config", "deny.toml", "licenses", "bans", "sources"]))?;
    }
    process::run(cargo::command("clippy").arg("--workspace").args(DENY_WARNINGS))?;
    process::run(cargo::command("clippy").args(["--package", "sconce", "--no-default-features"]).args(DENY_WARNINGS))?;
    let mut doc = cargo::command("doc");
    process::run(doc.args(["--locked", "--workspace", "--lib", "--no-deps"]).env("RUSTDOCFLAGS", "--deny warnings"))?;
    process::run(shaders::cargo_with_shaderc("clippy")?.args(DENY_WARNINGS))
}

fn cargo_deny() -> Result<PathBuf> {
    if let Ok(path) = which::which("cargo-deny") {
        return Ok(path);
    }
    let folder = if conda::is_available() {
        conda::get("cargo-deny", &[&format!("cargo-deny={CARGO_DENY_VERSION}")])?
    } else {
        let package = format!("cargo-deny@{CARGO_DENY_VERSION}");
        cache::get("cargo-deny", &format!("{package} from source"), |folder| {
            process::run(cargo::command("install").args(["--locked", &package, "--root"]).arg(folder))
        })?
    };
    Ok(folder.join("bin/cargo-deny"))
}
