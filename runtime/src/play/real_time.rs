//! Playing with others and with no window, as a dedicated server does. They keep real time, so this must too.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;

use super::{game::Game, server_thread::ServerThread};
use crate::{interrupts::Interrupts, profile};

/// How often the client is updated, and the console and the guests are seen to.
const STEP: Duration = Duration::from_millis(5);

/// Calls `step` with the time, going on from the game's, until that returns false or the process is asked to stop.
pub fn run(
    game: &mut Game,
    interrupts: &Interrupts,
    mut step: impl FnMut(&mut Game, Duration) -> Result<bool>,
) -> Result<()> {
    let (server, started, before) = (ServerThread::start(game.server.clone())?, Instant::now(), game.now());
    let outcome = loop {
        // With nothing to draw, a level is ready as soon as it has begun.
        game.server.release();
        match step(game, before + started.elapsed()) {
            Ok(true) if !interrupts.has_come() && !server.has_died() => thread::sleep(STEP),
            outcome => break outcome,
        }
        profile::end_frame();
    };
    server.stop().and(outcome.map(drop))
}
