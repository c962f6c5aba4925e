//! `cargo xtask test` and `cargo xtask capture`: the checks that need a device, run under the validation layer.

use std::{ffi::OsString, path::Path, process::Command};

use anyhow::Result;

use crate::{
    cargo::{self, Programs},
    install::{lavapipe, system, validation},
    process,
};

type Environment = Vec<(&'static str, OsString)>;

/// Runs `cargo test ARGS` on the workspace and then the captures, or only on the packages that ARGS name.
pub fn test(args: &[OsString]) -> Result<()> {
    system::require(&[&[system::VULKAN_LOADER, system::CPP_COMPILER], system::X11, system::VIRTUAL_DISPLAY].concat())?;
    // These flags select the same features as the tests do, so nothing is compiled twice.
    let programs = Programs::build(&["--workspace", "--all-targets"])?;
    let environment = validated_device(programs.path("sconce")?)?;

    let mut cargo_args = args.iter().map(|arg| arg.to_string_lossy()).take_while(|arg| arg != "--");
    let everything = !cargo_args.any(|arg| arg.starts_with("-p") || arg.starts_with("--package"));
    let mut tests = cargo::command("test");
    process::run(tests.args(everything.then_some("--workspace")).args(args).envs(environment.clone()))?;
    if everything { compare_views(&programs, environment, &[]) } else { Ok(()) }
}

/// Runs the captures alone.
pub fn capture(args: &[OsString]) -> Result<()> {
    system::require(&[system::VULKAN_LOADER, system::CPP_COMPILER])?;
    let programs = Programs::build(&["--package", "sconce", "--package", "xtask-capture"])?;
    compare_views(&programs, validated_device(programs.path("sconce")?)?, args)
}

fn compare_views(programs: &Programs, environment: Environment, args: &[OsString]) -> Result<()> {
    let mut capture = Command::new(programs.path("xtask-capture")?);
    capture.arg("--sconce").arg(programs.path("sconce")?);
    capture.arg("--captures").arg(cargo::root().join("captures"));
    capture.arg("--out").arg(cargo::target_dir()?.join("captures"));
    process::run(capture.args(args).envs(environment))
}

/// The variables with which any program finds a device that traces rays, and the validation layer.
fn validated_device(sconce: &Path) -> Result<Environment> {
    let mut environment = vec![("SCONCE_VALIDATE", "1".into())];
    let mut library_dirs = Vec::new();
    if let Some(lavapipe) = lavapipe::get_if_needed(sconce)? {
        environment.push(("VK_ADD_DRIVER_FILES", process::prepended("VK_ADD_DRIVER_FILES", &[lavapipe.driver])?));
        library_dirs.extend(lavapipe.library_dirs);
    }
    if let Some(layer) = validation::get()? {
        environment.push(("VK_LAYER_PATH", process::prepended("VK_LAYER_PATH", &[layer.manifest_dir])?));
        library_dirs.push(layer.library_dir);
    }
    environment.push(("LD_LIBRARY_PATH", process::prepended("LD_LIBRARY_PATH", &library_dirs)?));
    Ok(environment)
}
