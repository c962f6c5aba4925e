//! The `sconce` program: it reads the command line, and wires the game, the renderer and the window together.

mod bench;
mod bots;
mod bounded;
mod check;
mod cli;
mod content;
mod demos;
mod desktop;
mod doctor;
mod downloads;
mod editor;
mod graphics;
mod home;
mod interrupts;
mod lavapipe;
mod online;
mod output;
mod picture;
mod play;
mod profile;
mod recent;
mod render;
mod saves;
mod scene;
mod script;
mod settings;
mod sound;
mod terminal;
mod transcript;
mod variables;
mod video;
mod view;

use std::process::ExitCode;

use anyhow::{Result, anyhow};

use crate::cli::{Cli, Tool};

fn main() -> ExitCode {
    let cli = Cli::read();
    terminal::start_logging(!matches!(cli.tool, Some(Tool::Bots(_))));
    let status = u8::from(run(&cli).inspect_err(report).is_err());
    if play::driver_is_in_use() {
        signal_hook::low_level::exit(status.into());
    }
    status.into()
}

fn report(failure: &anyhow::Error) {
    match graphics::advice(failure) {
        Some(advice) => terminal::report(&anyhow!("{}\n{advice}", terminal::describe(failure))),
        None => terminal::report(failure),
    }
}

fn run(cli: &Cli) -> Result<()> {
    let Some(tool) = &cli.tool else { return play::run(&cli.play) };
    if !matches!(tool, Tool::Check(_) | Tool::EditorSetup(_) | Tool::Serve(_) | Tool::Bots(_)) {
        lavapipe::restart_if_needed();
    }
    match tool {
        Tool::Check(args) => profile::run(&args.profile, || check::run(args)),
        Tool::Render(args) => profile::run(&args.profile, || render::run(args)),
        Tool::Bench(args) => profile::run(&args.profile, || bench::run(args)),
        Tool::View(args) => profile::run(&args.profile, || view::run(args)),
        Tool::Serve(args) => profile::run(&args.profile, || play::serve(args)),
        Tool::Bots(args) => bots::run(args),
        Tool::Doctor(args) => doctor::run(args),
        Tool::EditorSetup(args) => editor::run(args),
    }
}
