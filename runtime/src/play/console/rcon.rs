//! Running a command for someone far away. They may run the game, and nothing that would touch the machine.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};

use super::{
    Console, Game,
    commands::{self, Call, Then},
};
use crate::{
    online::Order,
    script::{Command, Origin, Script},
    terminal,
};

/// None of these takes a path, runs other commands or code, or tells a password. `map` takes only a name here.
const ALLOWED: &[&str] = &[
    "status",
    "kick",
    "ban",
    "unban",
    "bans",
    "map",
    "announce",
    "mode",
    "skill",
    "frag_limit",
    "time_limit",
    "rotation",
    "rewind_ms",
    "rate",
    "cheats",
    "max_players",
    "max_per_address",
    "allow_downloads",
];

pub fn obey(console: &mut Console, game: &mut Game, Order { words, question }: Order) {
    let command = Command::new(words, Origin::PLAYER);
    let (outcome, printed) = terminal::captured(|| run(console, game, &command, &question.peer.address().to_string()));
    question.reply(outcome.map(|()| Arc::new(printed.into_bytes())).map_err(|error| terminal::describe(&error)));
}

fn run(console: &mut Console, game: &mut Game, command: &Command, sender: &str) -> Result<()> {
    let Command { name, arguments, .. } = command;
    if !ALLOWED.contains(&name.as_str()) {
        bail!("rcon runs only these: {}", ALLOWED.join(", "));
    }
    tracing::info!("rcon from {sender}: {name} {}", arguments.join(" ").replace('\n', " "));
    if let ("map", [level]) = (name.as_str(), &arguments[..]) {
        return game.change_to_named_level(level);
    }
    let has_path = arguments.iter().any(|names| names.contains(['/', '\\', '.']));
    ensure!(name != "rotation" || !has_path, "rcon's `rotation` takes the bare names of levels in maps/");
    console.settings.store();
    let outcome = commands::run(Call { console, game, script: &mut Script::default(), command });
    console.settings.forget_unstored();
    match outcome? {
        Then::Setback(error) => Err(error),
        _ => Ok(()),
    }
}
