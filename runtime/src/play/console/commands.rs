//! Finds what a command's name means: one of the program's own, a variable, one of the game's, or an alias.

use anyhow::{Error, Result, bail, ensure};
use sconce_shared::{CommandError, CommandHelp};

use super::{Console, Game, Request, Venue, Waiting, customising, developing, help, hosting, joining, photo, playing};
use crate::{
    script::{Command, Script},
    settings::Settings,
    terminal,
};

/// One of the program's own commands.
pub struct Builtin {
    pub help: CommandHelp,
    run: Action,
    needs_level: bool,
}

type Action = fn(&mut Call, &[&str]) -> Result<Then>;

/// A command, and all that it may act on.
pub struct Call<'a> {
    pub console: &'a mut Console,
    pub game: &'a mut Game,
    pub script: &'a mut Script,
    pub command: &'a Command,
}

/// What its job does after a command.
pub enum Then {
    GoOn,
    Wait(Waiting),
    Ask(Request, Waiting),
    /// The command was rightly given, and went wrong. The game is as it was, and goes on.
    Setback(Error),
    /// The command is to run again once the player has arrived.
    Retry,
}

impl Builtin {
    pub const fn new(usage: &'static str, effect: &'static str, run: Action) -> Self {
        Self { help: CommandHelp { usage, effect }, run, needs_level: true }
    }

    /// The same, for one that runs before the first level if it leads the launch script.
    pub const fn early(self) -> Self {
        Self { needs_level: false, ..self }
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        [
            playing::COMMANDS,
            photo::COMMANDS,
            joining::COMMANDS,
            hosting::COMMANDS,
            customising::COMMANDS,
            developing::COMMANDS,
            help::COMMANDS,
        ]
        .into_iter()
        .flatten()
    }

    fn named(name: &str) -> Option<&'static Self> {
        let name = if name == "exit" { "quit" } else { name };
        Self::all().find(|builtin| builtin.help.name() == name)
    }
}

impl Call<'_> {
    /// Refuses the arguments, and says how the command is used.
    pub fn misused<T>(&self, problem: &str) -> Result<T> {
        let builtin = Builtin::named(&self.command.name).or(Builtin::named("set"));
        Err(builtin.map_or_else(|| Error::msg(problem.to_owned()), |builtin| builtin.help.misused(problem).into()))
    }

    /// Logs something, and shows it to a player whose console is closed.
    pub fn announce(&mut self, news: String) {
        tracing::info!("{news}");
        self.console.news = Some(news);
    }

    /// What the job waits for once a level has been loaded from a save. With no level to draw, a script goes on in the
    /// very tick that was saved.
    pub fn resumption(&self) -> Waiting {
        let stands_still = self.console.venue == Venue::Headless && !self.game.keeps_real_time();
        if stands_still { Waiting::Time(self.game.now()) } else { Waiting::Arrival }
    }

    /// Whether a name is that of a command or a variable.
    pub fn is_taken(&self, name: &str) -> bool {
        let held = name.strip_prefix('-').map_or(name.into(), |button| format!("+{button}"));
        let is_games = self.game.commands().iter().any(|help| help.name() == held);
        is_games || Builtin::named(name).is_some() || self.console.settings.variable(name).is_ok()
    }
}

pub fn run(mut call: Call) -> Result<Then> {
    let Command { name, arguments, origin } = call.command;
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    if let Some(builtin) = Builtin::named(name) {
        return (builtin.run)(&mut call, &arguments);
    }
    if call.console.settings.variable(name).is_ok() {
        return customising::set(&mut call, &[&[name.as_str()], &arguments[..]].concat());
    }
    match (call.game.command(name, &arguments), call.console.settings.aliases().get(name)) {
        (Ok(result), _) if result.is_empty() => {}
        (Ok(result), _) => terminal::print(result)?,
        (Err(CommandError::Unknown(_)), Some(line)) => {
            ensure!(arguments.is_empty(), "{name} is an alias, and takes no arguments");
            call.script.call(name.clone(), Command::all_in_line(line, origin)?)?;
        }
        (Err(error @ CommandError::Unknown(_)), None) => bail!("{error}; `help` lists them"),
        (Err(error @ CommandError::Failed(_)), _) => return Ok(Then::Setback(error.into())),
        // A script cannot know when a server will change levels.
        (Err(CommandError::NoLevel), _) if call.game.is_in_transit() && !origin.interactive => return Ok(Then::Retry),
        (Err(error), _) => bail!(error),
    }
    Ok(Then::GoOn)
}

pub fn needs_no_level(Command { name, .. }: &Command, settings: &Settings) -> bool {
    let is_setting = || settings.variable(name).is_ok() || settings.aliases().contains_key(name);
    Builtin::named(name).map_or_else(is_setting, |builtin| !builtin.needs_level)
}
