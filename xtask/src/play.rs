//! `cargo xtask play`: builds the game and runs it, or renders its first view where no window can open.

use std::{env, ffi::OsString, process::Command};

use anyhow::Result;

use crate::{
    cargo::{self, Programs},
    install::{lavapipe, system},
    process,
};

/// The level that `sconce` starts in. A test keeps it equal to `sconce_data::START_LEVEL`.
const START_LEVEL: &str = "foundry";

/// Enough frames for the denoiser to settle, at a size that lavapipe draws in under a minute on two cores.
const FIRST_VIEW: [&str; 6] = ["--mode", "realtime", "--size", "640x360", "--frames", "10"];

/// The words that `sconce` takes for a command rather than a level.
const SUBCOMMANDS: [&str; 4] = ["render", "bench", "doctor", "help"];

/// Runs `sconce ARGS`, optimised.
pub fn play(args: &[OsString]) -> Result<()> {
    let window_libraries = window_libraries();
    system::require(&[&[system::VULKAN_LOADER], system::GAME_BUILD, window_libraries.unwrap_or_default()].concat())?;
    let programs = Programs::build(&["--release", "--package", "sconce"])?;
    let sconce = programs.path("sconce")?;
    lavapipe::get_if_needed(sconce)?;

    let (None, Some(scene)) = (window_libraries, scene_args(args)) else {
        return process::run(Command::new(sconce).args(args));
    };
    let picture = cargo::target_dir()?.join("first-view.png");
    eprintln!("There is no display, so the first view goes to a picture instead of a window.");
    process::run(Command::new(sconce).arg("render").args(scene).args(FIRST_VIEW).arg("--out").arg(&picture))?;
    println!("The first view is in {}", picture.display());
    Ok(())
}

/// What a window needs on the user's display, or `None` if there is no display.
fn window_libraries() -> Option<&'static [system::Need]> {
    let is_set = |variable| env::var_os(variable).is_some_and(|value| !value.is_empty());
    if !cfg!(target_os = "linux") {
        Some(&[])
    } else if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") {
        Some(system::WAYLAND)
    } else {
        is_set("DISPLAY").then_some(system::X11)
    }
}

/// The arguments with which `sconce render` shows what `sconce ARGS` would, if ARGS only say which level to open.
fn scene_args(args: &[OsString]) -> Option<Vec<OsString>> {
    let (mut level, mut data) = (None, Vec::new());
    let mut args = args.iter();
    while let Some(arg) = args.next() {
        match &*arg.to_string_lossy() {
            "--data" | "--game" => data.extend([arg.clone(), args.next()?.clone()]),
            word if word.starts_with("--data=") || word.starts_with("--game=") => data.push(arg.clone()),
            word if word.starts_with(['-', '+']) || SUBCOMMANDS.contains(&word) || level.is_some() => return None,
            _ => level = Some(arg.clone()),
        }
    }
    Some([vec![level.unwrap_or(START_LEVEL.into())], data].concat())
}
