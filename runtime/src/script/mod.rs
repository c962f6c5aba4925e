//! Console commands from the command line, from files and from standard input, as one stream.

mod lines;
mod words;

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, IsTerminal, Read},
    path::PathBuf,
    slice,
    sync::mpsc::{self, Receiver, TryRecvError},
    thread,
};

use anyhow::{Context, Result, ensure};

/// Hours of play at a command a tick.
const MAX_FILE_BYTES: usize = 4 << 20;
/// How far the reader of standard input may run ahead of the game.
const READ_AHEAD_LINES: usize = 256;

/// Where commands come from.
pub enum Source {
    /// One `+COMMAND ARG...`.
    Words(Vec<String>),
    /// `--exec FILE`, where `-` is standard input.
    File(PathBuf),
}

/// One console command.
pub struct Command {
    /// In lower case.
    pub name: String,
    pub arguments: Vec<String>,
    pub origin: Origin,
}

/// Where a command was given.
#[derive(Clone)]
pub struct Origin {
    /// As an error names it: `walk.cfg:12`.
    pub place: String,
    /// A person is there to read an error and try again, so one need not end the game.
    pub interactive: bool,
}

/// A command, or where and why a line could not be read.
pub type Entry = Result<Command, (Origin, anyhow::Error)>;

/// What a script has next.
pub enum Next {
    Entry(Entry),
    /// Standard input has no whole line yet.
    Pending,
    End,
}

/// The commands that have not run yet.
pub struct Script {
    pieces: VecDeque<Piece>,
}

enum Piece {
    Command(Command),
    /// Standard input, which is not touched until its turn.
    Input(Option<Receiver<Entry>>),
}

impl Source {
    /// Whether it could give a command of this name. A pipe could: it can be read only once, so it is not looked into.
    pub fn may_run(&self, name: &str) -> bool {
        if matches!(self, Self::File(path) if path.as_os_str() != "-" && !path.is_file()) {
            return true;
        }
        let may_be = |piece: &Piece| match piece {
            Piece::Command(command) => command.name == name,
            Piece::Input(_) => true,
        };
        Script::open(slice::from_ref(self)).is_ok_and(|script| script.pieces.iter().any(may_be))
    }
}

impl Script {
    /// Reads every file now, so that a missing or malformed one is refused before anything runs.
    pub fn open(sources: &[Source]) -> Result<Self> {
        let mut pieces = VecDeque::new();
        for source in sources {
            match source {
                Source::Words(words) => {
                    let origin = Origin { place: format!("+{}", words[0].trim_start_matches('+')), interactive: false };
                    pieces.push_back(Piece::Command(Command::new(words.clone(), origin)));
                }
                Source::File(path) if path.as_os_str() == "-" => pieces.push_back(Piece::Input(None)),
                Source::File(path) => {
                    let name = path.display().to_string();
                    let mut bytes = Vec::new();
                    File::open(path)
                        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
                        .with_context(|| format!("cannot read the script {name}"))?;
                    ensure!(
                        bytes.len() <= MAX_FILE_BYTES,
                        "{name}: a script may be {} MiB at most",
                        MAX_FILE_BYTES >> 20
                    );
                    for entry in entries(&bytes[..], name, false) {
                        pieces.push_back(Piece::Command(entry.map_err(|(origin, error)| error.context(origin.place))?));
                    }
                }
            }
        }
        Ok(Self { pieces })
    }

    /// Takes the next command. With `block`, waits for standard input and is never [`Next::Pending`].
    pub fn next(&mut self, block: bool) -> Next {
        loop {
            match self.pieces.pop_front() {
                None => return Next::End,
                Some(Piece::Command(command)) => return Next::Entry(Ok(command)),
                Some(Piece::Input(input)) => {
                    let input = input.unwrap_or_else(read_input);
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

impl Command {
    fn new(mut words: Vec<String>, origin: Origin) -> Self {
        Self { name: words.remove(0).to_lowercase(), arguments: words, origin }
    }
}

/// Reads standard input on a thread of its own, which ends with it or with the process.
fn read_input() -> Receiver<Entry> {
    let (sender, receiver) = mpsc::sync_channel(READ_AHEAD_LINES);
    thread::spawn(move || {
        let mut input = entries(io::stdin(), "<stdin>".into(), io::stdin().is_terminal());
        input.try_for_each(|entry| sender.send(entry).ok());
    });
    receiver
}

/// The commands in a text, each as soon as its line is whole.
fn entries(text: impl Read, name: String, interactive: bool) -> impl Iterator<Item = Entry> {
    let lines = lines::read(text).map(|line| words::split(&line?));
    lines.zip(1u64..).flat_map(move |(line, number)| {
        let origin = Origin { place: format!("{name}:{number}"), interactive };
        match line {
            Ok(line) => line.into_iter().map(|words| Ok(Command::new(words, origin.clone()))).collect(),
            Err(error) => vec![Err((origin, error))],
        }
    })
}
