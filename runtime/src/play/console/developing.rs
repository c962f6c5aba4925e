//! The commands for those who work on a mod, or on Sconce.

use anyhow::{Result, ensure};

use super::commands::{Builtin, Call, Then};

pub const COMMANDS: &[Builtin] = &[
    Builtin::new("game_restart", "load the game's module again, and go on from this moment", game_restart),
    Builtin::new("crash", "panic, to show what a crash leaves behind", crash),
];

fn game_restart(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    admit(call, arguments)?;
    if let Err(error) = call.game.restart() {
        return Ok(Then::Setback(error.context("the game goes on as it was")));
    }
    call.console.settings.set_modes(&call.game.modes());
    call.console.publish(call.game);
    call.announce("Restarted the game".into());
    Ok(Then::Wait(call.resumption()))
}

fn crash(call: &mut Call, arguments: &[&str]) -> Result<Then> {
    admit(call, arguments)?;
    panic!("the console asked for it")
}

fn admit(call: &Call, arguments: &[&str]) -> Result<()> {
    ensure!(call.console.settings.choices().is_developer, "{} needs `developer 1`", call.command.name);
    if arguments.is_empty() { Ok(()) } else { call.misused("expected no arguments") }
}
