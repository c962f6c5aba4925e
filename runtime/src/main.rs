//! The `sconce` program: it reads the command line, and wires the game, the renderer and the window together.

// A build with less in it leaves unused much that only a window or a realm calls.
#![cfg_attr(not(all(feature = "desktop", feature = "realm")), allow(dead_code))]

mod about;
mod bench;
mod bots;
mod bounded;
mod check;
mod cli;
mod content;
mod crash;
mod demos;
#[cfg(feature = "desktop")]
mod desktop;
mod doctor;
mod downloads;
mod editor;
mod graphics;
mod home;
mod interrupts;
mod lavapipe;
mod logs;
mod modules;
mod online;
mod output;
mod photo;
mod picture;
mod play;
mod profile;
#[cfg(feature = "realm")]
mod realm;
mod recent;
mod render;
mod saves;
mod scene;
mod script;
mod secrets;
mod settings;
#[cfg(feature = "desktop")]
mod sound;
mod terminal;
mod transcript;
mod variables;
mod video;
#[cfg(feature = "desktop")]
mod view;

use std::process::ExitCode;

use anyhow::{Result, anyhow};

use crate::cli::{Cli, Tool};

fn main() -> ExitCode {
    #[cfg(all(windows, feature = "desktop"))]
    if desktop::double_click::detach() {
        return ExitCode::SUCCESS;
    }
    crash::watch();
    let cli = Cli::read();
    terminal::start_logging(!matches!(cli.tool, Some(Tool::Bots(_))));
    let status = u8::from(run(&cli).inspect_err(report).is_err());
    if graphics::is_driver_in_use() {
        signal_hook::low_level::exit(status.into());
    }
    status.into()
}

fn report(failure: &anyhow::Error) {
    let advice = graphics::advice(failure).map(|advice| format!("\n{advice}")).unwrap_or_default();
    let failure = anyhow!("{}{advice}", terminal::describe(failure));
    logs::note(&terminal::escape(&format!("error: {failure}")));
    terminal::report_last(&failure);
}

fn run(cli: &Cli) -> Result<()> {
    let Some(tool) = &cli.tool else { return play::run(&cli.play) };
    if tool.draws() {
        lavapipe::restart_if_needed();
    }
    match tool {
        Tool::Check(args) => profile::run(&args.profile, || check::run(args)),
        Tool::Render(args) => profile::run(&args.profile, || render::run(args)),
        Tool::Bench(args) => profile::run(&args.profile, || bench::run(args)),
        #[cfg(feature = "desktop")]
        Tool::View(args) => profile::run(&args.profile, || view::run(args)),
        Tool::Serve(args) => profile::run(&args.profile, || play::serve(args)),
        Tool::Bots(args) => bots::run(args),
        #[cfg(feature = "realm")]
        Tool::Npcs(args) => realm::npcs::run(args),
        #[cfg(feature = "realm")]
        Tool::Watch(args) => realm::watch::run(args),
        Tool::Doctor(args) => doctor::run(args),
        Tool::EditorSetup(args) => editor::run(args),
    }
}
