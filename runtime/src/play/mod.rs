//! Playing: a client and a server in one process, in a window or without one. Either may be joined to others.

mod chat;
mod console;
mod context;
mod controls;
mod dropdown;
mod edits;
mod game;
mod gamepad;
mod headless;
mod menu;
mod mouse;
mod notices;
mod player;
mod queue;
mod real_time;
mod render_thread;
mod serve;
mod server_thread;
mod session;
mod window;

use anyhow::Result;

use self::{
    console::{Console, Venue},
    game::Game,
};
pub use self::{render_thread::driver_is_in_use, serve::serve};
use crate::{
    cli::PlayArgs,
    home, lavapipe, profile, recent,
    script::{Script, Source},
    settings::{Settings, SettingsFile},
    transcript,
};

pub fn run(args: &PlayArgs) -> Result<()> {
    // A script should do the same on every machine, and leave the player's settings and progress alone.
    let is_at_home = !args.headless || home::chosen().is_some();
    let file = home::config().filter(|_| is_at_home).map(SettingsFile::in_folder);

    // A restart comes before anything is read or run: by the time of a screenshot it would be too late.
    let aliases = file.iter().filter(|file| file.path.is_file()).map(|file| Source::File(file.path.clone())).next();
    if !args.headless || args.script.iter().chain(&aliases).any(|source| source.may_run("screenshot")) {
        lavapipe::restart_if_needed();
    }
    if !args.headless {
        transcript::start();
    }
    let script = Script::open(&args.script)?;
    profile::run(&args.profile, || {
        let mut game = Game::new(&args.data, is_at_home)?;
        let venue = if args.headless { Venue::Headless } else { Venue::Window };
        let mut console = Console::new(Settings::load(file, |choices| choices.obey(args)), venue);
        // A window that is given nothing to do opens on the menu.
        if args.headless || args.level.is_some() || !args.script.is_empty() {
            console.launch(&mut game, script, args.level.as_deref().unwrap_or(sconce_data::START_LEVEL))?;
        } else {
            console.publish(&mut game);
        }
        if args.headless {
            return headless::run(args, game, console);
        }
        args.data.folders.iter().for_each(|folder| recent::add_folder(folder));
        args.level.iter().for_each(|level| recent::add_folder_of(level.as_ref()));
        window::run(args, game, console)
    })
}
