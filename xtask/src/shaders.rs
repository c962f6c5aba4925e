//! `cargo xtask compile-shaders`: runs the one package that links shaderc.

use std::{env, ffi::OsString, process::Command};

use anyhow::Result;

use crate::{
    cargo,
    install::{conda, system},
    process,
};

/// The shader compiler is outside the workspace, so that nothing else needs shaderc.
pub const MANIFEST: &str = "xtask/compile-shaders/Cargo.toml";
pub const PACKAGE: &str = "xtask-compile-shaders";

/// Runs the shader compiler with `args`.
pub fn compile(args: &[OsString]) -> Result<()> {
    process::run(cargo_with_shaderc("run")?.arg("--").args(args))
}

/// `cargo SUBCOMMAND` on the shader compiler's package, with a shaderc for it to link.
pub fn cargo_with_shaderc(subcommand: &str) -> Result<Command> {
    let mut command = cargo::command(subcommand);
    command.args(["--manifest-path", MANIFEST]);
    // The shaderc crate follows either variable by itself.
    if env::var_os("SHADERC_LIB_DIR").or(env::var_os("VULKAN_SDK")).is_some() {
        return Ok(command);
    }
    if conda::is_available() {
        let libraries = conda::get("shaderc", &["shaderc"])?.join("lib");
        command.env("SHADERC_LIB_DIR", &libraries);
        command.env("LD_LIBRARY_PATH", process::prepended("LD_LIBRARY_PATH", &[libraries])?);
    } else {
        system::require(system::SHADERC_BUILD_TOOLS)?;
        eprintln!("Without micromamba, shaderc is built from source. The first time, that takes many minutes.");
        // Left to choose, the crate would take Debian 12's libshaderc-dev, which does not link.
        command.args(["--features", "shaderc/build-from-source"]);
    }
    Ok(command)
}
