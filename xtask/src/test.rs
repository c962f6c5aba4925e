//! `cargo xtask test` and `cargo xtask capture`: the checks that need a device, run under the validation layer.

use std::{ffi::OsString, path::Path, process::Command};

use anyhow::Result;

use crate::{
    cargo::{self, Programs},
    install::{lavapipe, system, validation},
    process::{self, Environment},
    shaders,
};

/// What it takes to draw a view, and to compare it with another.
const TOOLS: &[system::Need] = &[system::VULKAN_LOADER, system::CPP_COMPILER];

/// Runs `cargo test ARGS` on the workspace and then the captures, or only on the packages that ARGS name.
pub fn test(args: &[OsString]) -> Result<()> {
    if let [flag, package, rest @ ..] = args
        && (flag == "-p" || flag == "--package")
        && package == shaders::PACKAGE
    {
        return process::run(shaders::cargo_with_shaderc("test")?.args(rest));
    }
    system::require(&[TOOLS, system::GAME_BUILD, system::X11, system::VIRTUAL_DISPLAY, system::POSTGRES].concat())?;
    let mut cargo_args = args.iter().map(|arg| arg.to_string_lossy()).take_while(|arg| arg != "--");
    let everything = !cargo_args.any(|arg| arg.starts_with("-p") || arg.starts_with("--package"));
    // All targets select the same features as the tests do, so nothing is compiled twice.
    let programs =
        Programs::build(&if everything { ["--workspace", "--all-targets"] } else { ["--package", "sconce"] })?;
    let environment = validated_device(programs.path("sconce")?)?;

    let mut tests = cargo::command("test");
    process::run(tests.args(everything.then_some("--workspace")).args(args).envs(environment.clone()))?;
    if everything { compare_views(&programs, environment, &[]) } else { Ok(()) }
}

/// Runs the captures alone.
pub fn capture(args: &[OsString]) -> Result<()> {
    system::require(&[TOOLS, system::GAME_BUILD].concat())?;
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
    let layer = validation::get()?;
    let mut environment = lavapipe::environment_if_needed(sconce, &layer.library_dirs)?;
    environment.push(("SCONCE_VALIDATE", "1".into()));
    environment.extend(layer.muted_message.map(|id| ("VK_LAYER_MESSAGE_ID_FILTER", id.into())));
    if !layer.manifest_dirs.is_empty() {
        environment.push(("VK_LAYER_PATH", process::prepended("VK_LAYER_PATH", &layer.manifest_dirs)?));
    }
    Ok(environment)
}
