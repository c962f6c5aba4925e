//! Playing: a client and a server in one process, in a window or without one. Either may be joined to others.

mod console;
mod context;
mod edits;
mod game;
mod headless;
mod line;
mod menu;
mod real_time;
mod serve;
mod server_thread;
#[cfg(feature = "desktop")]
mod window;

use anyhow::{Result, ensure};

#[cfg(feature = "desktop")]
pub use self::menu::Click;
pub use self::serve::serve;
use self::{
    console::{Console, Venue},
    game::Game,
};
use crate::{
    cli::PlayArgs,
    home, lavapipe, logs, profile,
    script::{Script, Source},
    settings::{Settings, SettingsFile},
    transcript,
};

/// The commands that need a device.
const DRAWING: [&str; 2] = ["screenshot", "photo_save"];

pub fn run(args: &PlayArgs) -> Result<()> {
    let has_window = !args.headless;
    ensure!(
        !has_window || cfg!(feature = "desktop"),
        "the server build opens no window: use `sconce serve` or --headless"
    );
    // A script should do the same on every machine, and leave the player's settings and progress alone.
    let is_at_home = has_window || home::chosen().is_some();
    let file = home::config().filter(|_| is_at_home).map(SettingsFile::in_folder);

    // A restart comes before anything is read or run: by the time of a screenshot it would be too late.
    let aliases = file.iter().filter(|file| file.path.is_file()).map(|file| Source::File(file.path.clone())).next();
    if has_window || args.script.iter().chain(&aliases).any(|source| DRAWING.iter().any(|it| source.may_run(it))) {
        lavapipe::restart_if_needed();
    }
    if has_window {
        logs::start_file();
        transcript::start();
    }
    let script = Script::open(&args.script)?;
    profile::run(&args.profile, || {
        let mut game = Game::new(&args.data, is_at_home)?;
        let venue = if has_window { Venue::Window } else { Venue::Headless };
        let mut console = Console::new(Settings::load(file, &game.modes(), |choices| choices.obey(args)), venue);
        // A window that is given nothing to do opens on the menu.
        if !has_window || args.level.is_some() || !args.script.is_empty() {
            console.launch(&mut game, script, args.level.as_deref().unwrap_or(sconce_data::START_LEVEL))?;
        } else {
            console.publish(&mut game);
        }
        #[cfg(feature = "desktop")]
        if has_window {
            return window::run(args, game, console);
        }
        headless::run(args, game, console)
    })
}
