//! `sconce serve`: the same game and console, with no player.

use anyhow::Result;

use super::{
    console::{Console, Venue},
    game::Game,
    real_time,
};
use crate::{cli::ServeArgs, interrupts::Interrupts, script::Script, settings::Settings};

pub fn serve(args: &ServeArgs) -> Result<()> {
    let interrupts = Interrupts::catch()?;
    // Its settings are its script's, whoever else plays on this machine.
    let mut console = Console::new(Settings::load(None, |choices| choices.mode = args.mode), Venue::Dedicated);
    let mut game = Game::dedicated(&args.data)?;
    // The variables that lead the script are set before anyone can call.
    console.launch(&mut game, Script::open(args.script.iter().filter(|source| !source.is_input()))?, &args.level)?;
    game.host(&args.bind.clone().unwrap_or_default())?;
    console.begin(game.now(), Script::of_operator());
    // With no player to take a screenshot or to chat, the only request is to quit.
    real_time::run(&mut game, &interrupts, |game, now| Ok(console.advance(game, now)?.is_none()))
}
