//! Runs a script against a game as time passes. The commands that concern the program itself are here.

use std::{mem, time::Duration};

use anyhow::{Result, anyhow};
use sconce_shared::{CommandError, CommandHelp, LevelId, TICK};

use super::{edits::Edits, game::Game};
use crate::{
    picture::PictureFile,
    script::{Command, Next, Origin, Script},
    terminal,
    variables::Variables,
    video::Video,
};

const MAP: CommandHelp = CommandHelp { usage: "map LEVEL", effect: "start a level, by name or by path" };
const WAIT: CommandHelp = CommandHelp { usage: "wait [N]", effect: "let N ticks pass, or one" };
const SCREENSHOT: CommandHelp = CommandHelp { usage: "screenshot FILE", effect: "write the view to a .png or .exr" };
const ECHO: CommandHelp = CommandHelp { usage: "echo [TEXT...]", effect: "print the text" };
const SET: CommandHelp =
    CommandHelp { usage: "set NAME [VALUE]", effect: "set or print a variable, as NAME alone does" };
const HELP: CommandHelp = CommandHelp { usage: "help", effect: "list the commands and variables" };
const QUIT: CommandHelp = CommandHelp { usage: "quit", effect: "end the game" };

/// What a script needs of the loop that runs it.
pub enum Request {
    /// The script stands still until [`Console::screenshot_taken`].
    Screenshot(PictureFile),
    Quit,
}

pub struct Console {
    script: Script,
    variables: Variables<Video>,
    waiting: Waiting,
    /// The script is all that happens: the game stands still for its next line, and ends with it.
    headless: bool,
}

/// What must happen before the next command runs.
enum Waiting {
    Nothing,
    Time(Duration),
    Arrival(LevelId),
    Screenshot(Origin),
}

impl Console {
    /// A console whose script starts once the player is in `level`.
    pub fn new(script: Script, variables: Variables<Video>, level: LevelId, headless: bool) -> Self {
        Self { script, variables, waiting: Waiting::Arrival(level), headless }
    }

    /// What the variables hold.
    pub fn video(&self) -> &Video {
        self.variables.values()
    }

    pub fn video_mut(&mut self) -> &mut Video {
        self.variables.values_mut()
    }

    /// False while the player is on the way to a level.
    pub fn is_in_level(&self) -> bool {
        !matches!(self.waiting, Waiting::Arrival(_))
    }

    /// Brings the game to the time `now`, and runs each command at the very moment it falls due on the way.
    pub fn advance(&mut self, game: &mut Game, now: Duration) -> Result<Option<Request>> {
        loop {
            match self.waiting {
                Waiting::Time(due) if due <= now => game.update(due)?,
                Waiting::Nothing => game.update(now)?,
                _ => break,
            }
            self.waiting = Waiting::Nothing;
            if let Some(request) = self.run_commands(game)? {
                return Ok(Some(request));
            }
            if matches!(self.waiting, Waiting::Nothing) {
                break;
            }
        }
        game.update(now)?;
        // The script goes on at the next call, so the level's first draw, which is slow, eats none of its time.
        if matches!(self.waiting, Waiting::Arrival(level) if game.client.level() == Some(level)) {
            self.waiting = Waiting::Nothing;
        }
        Ok(None)
    }

    /// Answers a [`Request::Screenshot`].
    pub fn screenshot_taken(&mut self, outcome: Result<()>) -> Result<()> {
        match (mem::replace(&mut self.waiting, Waiting::Nothing), outcome) {
            (Waiting::Screenshot(origin), Err(error)) => fail(origin, error),
            (_, outcome) => outcome,
        }
    }

    /// Runs commands until one has to wait.
    fn run_commands(&mut self, game: &mut Game) -> Result<Option<Request>> {
        while matches!(self.waiting, Waiting::Nothing) {
            let next = self.script.next(self.headless);
            if self.headless {
                // The game has stood still for this line, perhaps while someone saved a file.
                game.follow_edits(Edits::now)?;
            }
            match next {
                Next::Entry(Ok(command)) => match self.run(game, &command) {
                    Ok(None) => {}
                    Err(error) => fail(command.origin, error)?,
                    request => return request,
                },
                Next::Entry(Err((origin, error))) => fail(origin, error)?,
                Next::End if self.headless => return Ok(Some(Request::Quit)),
                Next::End | Next::Pending => break,
            }
        }
        Ok(None)
    }

    fn run(&mut self, game: &mut Game, command: &Command) -> Result<Option<Request>> {
        let arguments: Vec<_> = command.arguments.iter().map(String::as_str).collect();
        match (command.name.as_str(), &arguments[..]) {
            ("map", [level]) => self.waiting = Waiting::Arrival(game.change_level(level)?),
            ("map", _) => Err(MAP.misused("expected one level"))?,
            ("wait", []) => self.waiting = Waiting::Time(game.now() + TICK),
            ("wait", [ticks]) if let Ok(ticks) = ticks.parse::<u32>() => {
                self.waiting = Waiting::Time(game.now() + TICK * ticks);
            }
            ("wait", _) => Err(WAIT.misused("expected a whole number of ticks"))?,
            ("screenshot", [path]) => {
                let file = PictureFile::new(path)?;
                file.check()?;
                self.waiting = Waiting::Screenshot(command.origin.clone());
                return Ok(Some(Request::Screenshot(file)));
            }
            ("screenshot", _) => Err(SCREENSHOT.misused("expected one file"))?,
            ("echo", words) => terminal::print(words.join(" "))?,
            ("help", _) => self.print_help(game)?,
            ("set", []) => Err(SET.misused("expected a variable"))?,
            ("set", [name, value @ ..]) => self.variable(name, value)?,
            (name, value) if self.variables.has(name) => self.variable(name, value)?,
            ("quit" | "exit", _) => return Ok(Some(Request::Quit)),
            (name, arguments) => match game.command(name, arguments) {
                Ok(result) if result.is_empty() => {}
                Ok(result) => terminal::print(result)?,
                Err(error @ CommandError::Unknown(_)) => Err(anyhow!("{error}; `help` lists them"))?,
                Err(error) => Err(error)?,
            },
        }
        Ok(None)
    }

    fn variable(&mut self, name: &str, value: &[&str]) -> Result<()> {
        match value {
            [] => terminal::print(self.variables.get(name)?),
            [value] => self.variables.set(name, value),
            _ => Err(SET.misused("expected one value").into()),
        }
    }

    fn print_help(&self, game: &Game) -> Result<()> {
        let row = |usage: &str, effect: &str| terminal::print(format!("{usage:24} {effect}"));
        let mut commands = [MAP, WAIT, SCREENSHOT, ECHO, SET, HELP, QUIT].into_iter().chain(game.commands());
        commands.try_for_each(|help| row(help.usage, help.effect))?;
        terminal::print("\nVariables, as they are now:")?;
        self.variables.help().try_for_each(|(value, effect)| row(&value, &effect))
    }
}

/// A mistake ends a script, but someone at a terminal is told of it and types on.
fn fail(origin: Origin, error: anyhow::Error) -> Result<()> {
    let error = error.context(origin.place);
    if !origin.interactive {
        return Err(error);
    }
    terminal::report(&error);
    Ok(())
}
