//! Runs console commands against a game as time passes.
//!
//! The launch script, each typed line and each press of a key is a job of its own. So a key works while a script waits,
//! and `+forward` takes effect at the very moment that its key went down.

mod commands;
mod completion;
mod customising;
mod help;
mod playing;

use std::{mem, time::Duration};

use anyhow::{Error, Result, ensure};

use self::commands::{Call, Then};
use super::{edits::Edits, game::Game};
use crate::{
    picture::PictureFile,
    script::{Command, Next, Origin, Script},
    settings::Settings,
    terminal,
};

/// What a command needs of the loop that runs it.
pub enum Request {
    /// Its job stands still until [`Console::screenshot_taken`].
    Screenshot(PictureFile),
    /// The next frame, under a name of the program's choosing. Nothing waits for it.
    Snapshot,
    Quit,
}

pub struct Console {
    settings: Settings,
    jobs: Vec<Job>,
    /// The launch script is all that happens: the game stands still for its next line, and ends with it.
    headless: bool,
    /// What a player should hear of even with the drop-down console closed.
    news: Option<String>,
    /// How many commands went wrong with nobody there to see it.
    setbacks: usize,
}

struct Job {
    script: Script,
    waiting: Waiting,
}

/// What must happen before a job's next command runs.
enum Waiting {
    Time(Duration),
    /// The next call of [`Console::advance`].
    Turn,
    Arrival,
    Screenshot(Origin),
    /// It has no more.
    Never,
}

impl Console {
    pub fn new(settings: Settings, headless: bool) -> Self {
        Self { settings, jobs: Vec::new(), headless, news: None, setbacks: 0 }
    }

    /// Runs the commands at the head of a script that set a game up, and then starts `level`, unless they have started
    /// another. The rest runs once the player is in it.
    pub fn launch(&mut self, game: &mut Game, script: Script, level: &str) -> Result<()> {
        commands::publish(&self.settings, game);
        let mut job = Job { script, waiting: Waiting::Arrival };
        while !game.has_level()
            && job.script.peek().is_some_and(|command| commands::needs_no_level(command, &self.settings))
            && let Next::Entry(Ok(command)) = job.script.next(false)
        {
            if let Some((waiting, _)) = self.run(game, &mut job.script, command)? {
                job.waiting = waiting;
            }
        }
        self.jobs.push(job);
        if game.has_level() { Ok(()) } else { game.change_level(level) }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Has a line of the player's run at the time `at`. No mistake in it ends the game.
    pub fn submit(&mut self, at: Duration, line: &str) {
        match Script::of_player(line) {
            Ok(script) => self.jobs.push(Job { script, waiting: Waiting::Time(at) }),
            Err(error) => terminal::report(&error),
        }
    }

    /// The words that could follow these at the start of a command.
    pub fn completions(&self, game: &Game, words: &[String]) -> Vec<String> {
        completion::after(words, &self.settings, game)
    }

    /// The latest save, load or mistake since the last call, in a few words.
    pub fn take_news(&mut self) -> Option<String> {
        self.news.take()
    }

    /// For the exit status: a script goes on after a save, a load or Lua has gone wrong, but it has failed.
    pub fn verdict(&self) -> Result<()> {
        ensure!(self.setbacks == 0, "{} of the script's commands went wrong", self.setbacks);
        Ok(())
    }

    /// Brings the game to the time `now`, and runs each command at the very moment it falls due on the way.
    pub fn advance(&mut self, game: &mut Game, now: Duration) -> Result<Option<Request>> {
        self.wake(|waiting| matches!(waiting, Waiting::Turn).then_some(Waiting::Time(now)));
        while let Some((due, index)) = self.first_due().filter(|&(due, _)| due <= now) {
            game.update(due.max(game.now()))?;
            let mut job = self.jobs.remove(index);
            let request = self.work(game, &mut job)?;
            if !matches!(job.waiting, Waiting::Never) {
                self.jobs.insert(index, job);
            }
            if request.is_some() {
                return Ok(request);
            }
        }
        self.settings.store();
        game.update(now)?;
        // A job goes on at the next call, so the level's first draw, which is slow, eats none of its time.
        self.wake(|waiting| (matches!(waiting, Waiting::Arrival) && game.has_arrived()).then_some(Waiting::Turn));
        Ok(None)
    }

    /// Answers a [`Request::Screenshot`].
    pub fn screenshot_taken(&mut self, outcome: Result<()>) -> Result<()> {
        let job = self.jobs.iter_mut().find(|job| matches!(job.waiting, Waiting::Screenshot(_)));
        match (job.map(|job| mem::replace(&mut job.waiting, Waiting::Turn)), outcome) {
            (Some(Waiting::Screenshot(origin)), Err(error)) => self.fail(origin, error),
            (_, outcome) => outcome,
        }
    }

    fn wake(&mut self, next: impl Fn(&Waiting) -> Option<Waiting>) {
        for job in &mut self.jobs {
            if let Some(waiting) = next(&job.waiting) {
                job.waiting = waiting;
            }
        }
    }

    /// When the next job is due, and its index. Of two at once, the older is first.
    fn first_due(&self) -> Option<(Duration, usize)> {
        let due = |(index, job): (usize, &Job)| match job.waiting {
            Waiting::Time(due) => Some((due, index)),
            _ => None,
        };
        self.jobs.iter().enumerate().filter_map(due).min()
    }

    /// Runs a job's commands until one has to wait.
    fn work(&mut self, game: &mut Game, job: &mut Job) -> Result<Option<Request>> {
        loop {
            let pause = match self.next(game, &mut job.script)? {
                Next::Entry(Ok(command)) => self.run(game, &mut job.script, command)?,
                Next::Entry(Err((origin, error))) => self.fail(origin, error).map(|()| None)?,
                Next::Pending => Some((Waiting::Turn, None)),
                Next::End => Some((Waiting::Never, self.headless.then_some(Request::Quit))),
            };
            if let Some((waiting, request)) = pause {
                job.waiting = waiting;
                return Ok(request);
            }
        }
    }

    fn next(&mut self, game: &mut Game, script: &mut Script) -> Result<Next> {
        let mut next = script.next(false);
        if self.headless {
            if matches!(next, Next::Pending) {
                self.settings.store();
                next = script.next(true);
            }
            // The game has stood still for this line, perhaps while someone saved a file.
            game.follow_edits(Edits::now)?;
        }
        Ok(next)
    }

    /// Returns what its job must wait for, if anything, and what it needs meanwhile.
    fn run(
        &mut self,
        game: &mut Game,
        script: &mut Script,
        command: Command,
    ) -> Result<Option<(Waiting, Option<Request>)>> {
        match commands::run(Call { console: self, game, script, command: &command }) {
            Ok(Then::GoOn) => {}
            Ok(Then::Wait(waiting)) => return Ok(Some((waiting, None))),
            Ok(Then::Ask(request, waiting)) => return Ok(Some((waiting, Some(request)))),
            Ok(Then::Setback(error)) => {
                self.setbacks += usize::from(!command.origin.interactive);
                self.report(&command.origin.blame(error));
            }
            Err(error) => {
                script.abandon_calls();
                self.fail(command.origin, error)?;
            }
        }
        Ok(None)
    }

    /// A mistake ends a script, but a person is told of it and plays on.
    fn fail(&mut self, origin: Origin, error: Error) -> Result<()> {
        if !origin.interactive {
            return Err(origin.blame(error));
        }
        self.report(&origin.blame(error));
        Ok(())
    }

    fn report(&mut self, error: &Error) {
        terminal::report(error);
        self.news = Some(terminal::describe(error));
    }
}
