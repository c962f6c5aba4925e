//! Playing: a client and a server in one process, in a window or without one.

mod console;
mod controls;
mod edits;
mod game;
mod headless;
mod mouse;
mod queue;
mod render_thread;
mod server_thread;
mod session;
mod window;

use anyhow::Result;

pub use self::render_thread::driver_is_in_use;
use self::{console::Console, game::Game};
use crate::{cli::PlayArgs, content, lavapipe, profile, script::Script, video::Video};

pub fn run(args: &PlayArgs) -> Result<()> {
    // A restart comes before anything is read or run: by the time of a screenshot it would be too late.
    if !args.headless || args.script.iter().any(|source| source.may_run("screenshot")) {
        lavapipe::restart_if_needed();
    }
    let script = Script::open(&args.script)?;
    profile::run(&args.profile, || {
        let mut game = Game::new(content::search_path(&args.data)?);
        let level = game.change_level(args.level.as_deref().unwrap_or(sconce_data::START_LEVEL))?;
        let console = Console::new(script, Video::variables(args), level, args.headless);
        if args.headless { headless::run(args, game, console) } else { window::run(args, game, console) }
    })
}
