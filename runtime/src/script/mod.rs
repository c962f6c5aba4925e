//! Console commands from the command line, from files and from standard input, as one stream.

mod calls;
mod command;
pub mod lines;
pub mod words;

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, IsTerminal},
    path::PathBuf,
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use anyhow::{Context, Result};

pub use self::command::{Command, Origin};
use self::{calls::Calls, command::Entry};
use crate::bounded;

/// Hours of play at a command a tick.
pub const MAX_FILE_MIB: u64 = 4;
/// How far the reader of standard input may run ahead of the game.
const READ_AHEAD_LINES: usize = 256;

/// Where commands come from.
pub enum Source {
    /// One `+COMMAND ARG...`.
    Words(Vec<String>),
    /// `--exec FILE`, where `-` is standard input.
    File(PathBuf),
}

/// What a script has next.
pub enum Next {
    Entry(Entry),
    /// Standard input has no whole line yet.
    Pending,
    End,
}

/// The commands that have not run yet.
#[derive(Default)]
pub struct Script {
    /// One that could not run yet.
    put_back: Option<Command>,
    calls: Calls,
    pieces: VecDeque<Piece>,
}

enum Piece {
    Command(Command),
    /// Standard input, which is not touched until its turn.
    Input(Option<Receiver<Entry>>),
}

impl Source {
    pub fn is_input(&self) -> bool {
        matches!(self, Self::File(path) if path.as_os_str() == "-")
    }

    /// Whether it could lead to a command of this name. A pipe could: it can be read only once, so it is not looked into.
    pub fn may_run(&self, name: &str) -> bool {
        if matches!(self, Self::File(path) if !self.is_input() && !path.is_file()) {
            return true;
        }
        let may_be = |piece: &Piece| match piece {
            Piece::Command(command) if command.name == "alias" => {
                command.arguments.iter().any(|body| [name, "exec"].iter().any(|it| body.to_lowercase().contains(it)))
            }
            Piece::Command(command) => command.name == name || command.name == "exec",
            Piece::Input(_) => true,
        };
        Script::open([self]).is_ok_and(|script| script.pieces.iter().any(may_be))
    }
}

impl Script {
    /// Reads every file now, so that a missing or malformed one is refused before anything runs.
    pub fn open<'a>(sources: impl IntoIterator<Item = &'a Source>) -> Result<Self> {
        let mut pieces = VecDeque::new();
        for source in sources {
            match source {
                Source::Words(words) => {
                    let place = Some(format!("+{}", words[0].trim_start_matches('+')));
                    pieces.push_back(Piece::Command(Command::new(words.clone(), Origin { place, interactive: false })));
                }
                _ if source.is_input() => pieces.push_back(Piece::Input(None)),
                Source::File(path) => {
                    let name = path.display().to_string();
                    let bytes = File::open(path)
                        .and_then(|file| bounded::read_stream(file, MAX_FILE_MIB))
                        .with_context(|| format!("cannot read the script {name}"))?;
                    pieces.extend(Command::all_in_file(&bytes, name, false)?.into_iter().map(Piece::Command));
                }
            }
        }
        Ok(Self { pieces, ..Self::default() })
    }

    /// What the player typed, or bound to a key.
    pub fn of_player(line: &str) -> Result<Self> {
        let pieces = Command::all_in_line(line, &Origin::PLAYER)?.into_iter().map(Piece::Command).collect();
        Ok(Self { pieces, ..Self::default() })
    }

    /// Commands of the player's, whose words are not to be split again. A mistake in one skips the rest.
    pub fn of_words(commands: Vec<Vec<String>>) -> Self {
        let commands = commands.into_iter().map(|words| Command::new(words, Origin::PLAYER));
        Self { calls: Calls::of(commands.collect()), ..Self::default() }
    }

    /// Standard input as a server's console. No mistake there ends the server, even if it comes from a pipe.
    pub fn of_operator() -> Self {
        Self { pieces: [Piece::Input(Some(read_input(true)))].into(), ..Self::default() }
    }

    /// Has the command that was just taken come next again.
    pub fn put_back(&mut self, command: Command) {
        self.put_back = Some(command);
    }

    /// Has the commands of an alias or a file run next. It is refused if that might never end.
    pub fn call(&mut self, name: String, commands: Vec<Command>) -> Result<()> {
        self.calls.push(name, commands)
    }

    /// Skips the rest of every alias and file that has been called.
    pub fn abandon_calls(&mut self) {
        self.calls = Calls::default();
    }

    /// The next command, unless that is for standard input to give.
    pub fn peek(&self) -> Option<&Command> {
        self.calls.peek().or(match self.pieces.front() {
            Some(Piece::Command(command)) => Some(command),
            _ => None,
        })
    }

    /// Takes the next command. With `block`, waits for standard input and is never [`Next::Pending`].
    pub fn next(&mut self, block: bool) -> Next {
        if let Some(command) = self.put_back.take().or_else(|| self.calls.next()) {
            return Next::Entry(Ok(command));
        }
        loop {
            match self.pieces.pop_front() {
                None => return Next::End,
                Some(Piece::Command(command)) => return Next::Entry(Ok(command)),
                Some(Piece::Input(input)) => {
                    let input = input.unwrap_or_else(|| read_input(io::stdin().is_terminal()));
                    let next = match if block { input.recv().map_err(Into::into) } else { input.try_recv() } {
                        Ok(entry) => Next::Entry(entry),
                        Err(TryRecvError::Empty) => Next::Pending,
                        Err(TryRecvError::Disconnected) => continue,
                    };
                    self.pieces.push_front(Piece::Input(Some(input)));
                    return next;
                }
            }
        }
    }
}

/// Reads standard input on a thread of its own, which ends with it or with the process.
fn read_input(interactive: bool) -> Receiver<Entry> {
    let (sender, receiver) = mpsc::sync_channel(READ_AHEAD_LINES);
    thread::spawn(move || {
        let mut input = command::entries(io::stdin(), "<stdin>".into(), interactive);
        input.try_for_each(|entry| sender.send(entry).ok());
    });
    receiver
}
