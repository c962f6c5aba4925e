//! Runs console commands against a game as time passes.
//!
//! The launch script, each typed line and each press of a key is a job of its own. So a key works while a script waits,
//! and `+forward` takes effect at the very moment that its key went down.

mod commands;
mod completion;
mod customising;
mod developing;
mod help;
mod hosting;
mod joining;
mod photo;
mod playing;
mod rcon;

use std::{mem, time::Duration};

use anyhow::{Error, Result, ensure};
use sconce_net::quic::Answer;

use self::commands::{Call, Then};
use super::{edits::Edits, game::Game, menu::Page};
use crate::{
    picture::PictureFile,
    script::{Command, Next, Origin, Script},
    settings::{Device, Setting, Settings},
    terminal,
};

/// What a command needs of the loop that runs it.
pub enum Request {
    /// Its job stands still until [`Console::screenshot_taken`].
    Screenshot(PictureFile),
    /// The next frame, as it is. Nothing waits for it.
    Snapshot(PictureFile),
    /// The same as a screenshot, in reference mode and through photo mode's lens.
    Photo(PictureFile),
    /// The keys are to type a line of chat.
    Chat {
        is_for_team: bool,
    },
    /// The menu is to open on a page, or to close.
    Menu(Option<Page>),
    Quit,
}

/// What a console is part of.
#[derive(Clone, Copy, PartialEq)]
pub enum Venue {
    Window,
    /// The launch script is all that happens: the game ends with it, and unless others are playing, stands still for
    /// its next line.
    Headless,
    Dedicated,
}

pub struct Console {
    settings: Settings,
    jobs: Vec<Job>,
    venue: Venue,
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
    /// The same, at a remote server or in a demo, which may come to nothing.
    Journey(Origin),
    /// To `rcon`.
    Answer(Answer, Origin),
    Screenshot(Origin),
    /// It has no more.
    Never,
}

impl Console {
    pub fn new(settings: Settings, venue: Venue) -> Self {
        Self { settings, jobs: Vec::new(), venue, news: None, setbacks: 0 }
    }

    /// Runs the commands at the head of a script that set a game up, and then starts `level`, unless they have started
    /// another. The rest runs once the player is in it.
    pub fn launch(&mut self, game: &mut Game, script: Script, level: &str) -> Result<()> {
        self.publish(game);
        let mut job = Job { script, waiting: Waiting::Arrival };
        while !game.is_occupied()
            && job.script.peek().is_some_and(|command| commands::needs_no_level(command, &self.settings))
            && let Next::Entry(Ok(command)) = job.script.next(false)
        {
            if let Some((waiting, _)) = self.run(game, &mut job.script, command)? {
                job.waiting = waiting;
            }
        }
        self.jobs.push(job);
        if game.is_occupied() { Ok(()) } else { game.change_level(level) }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Tells each side of the game the settings that concern it.
    pub fn publish(&self, game: &mut Game) {
        game.client.set_preferences(self.settings.preferences());
        game.configure(self.settings.choices().rules(), self.settings.choices().online.clone());
    }

    /// Makes a change of the player's at once, or tells them why not.
    pub fn change(&mut self, game: &mut Game, setting: Setting) {
        match self.settings.change(setting) {
            Ok(()) => self.publish(game),
            Err(error) => self.report(&error),
        }
    }

    /// Notes which device the player has just touched.
    pub fn set_device(&mut self, game: &mut Game, device: Device) {
        if self.settings.device() != device {
            self.settings.set_device(device);
            game.client.set_preferences(self.settings.preferences());
        }
    }

    /// Whether a script is waiting for ticks to pass.
    pub fn needs_time(&self, game: &Game) -> bool {
        self.jobs.iter().any(|job| matches!(job.waiting, Waiting::Time(due) if due > game.now()))
    }

    /// Has a line of the player's run at the time `at`. No mistake in it ends the game.
    pub fn submit(&mut self, at: Duration, line: &str) {
        match Script::of_player(line) {
            Ok(script) => self.begin(at, script),
            Err(error) => terminal::report(&error),
        }
    }

    /// Has a script run from the time `at`, beside any others.
    pub fn begin(&mut self, at: Duration, script: Script) {
        self.jobs.push(Job { script, waiting: Waiting::Time(at) });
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
            self.update(game, due.max(game.now()))?;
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
        self.update(game, now)?;
        game.attend_guests().into_iter().for_each(|order| rcon::obey(self, game, order));
        self.collect_answers()?;
        // A job goes on at the next call, so the level's first draw, which is slow, eats none of its time.
        let is_travelling = |waiting: &Waiting| matches!(waiting, Waiting::Arrival | Waiting::Journey(_));
        self.wake(|waiting| (is_travelling(waiting) && !game.is_in_transit()).then_some(Waiting::Turn));
        Ok(None)
    }

    /// Losing a server or a demo is the failure of the command that waits for it. Otherwise it ends only a game that
    /// has no player to tell.
    fn update(&mut self, game: &mut Game, now: Duration) -> Result<()> {
        game.update(now)?;
        let Some(error) = game.take_loss() else { return Ok(()) };
        let waiting = self.jobs.iter().find_map(|job| match &job.waiting {
            Waiting::Journey(origin) => Some(origin.clone()),
            _ => None,
        });
        self.fail(waiting.unwrap_or(Origin { place: None, interactive: self.venue == Venue::Window }), error)
    }

    fn collect_answers(&mut self) -> Result<()> {
        for index in 0..self.jobs.len() {
            let Waiting::Answer(answer, origin) = &mut self.jobs[index].waiting else { continue };
            let Some(outcome) = answer.wait(Duration::ZERO) else { continue };
            let origin = origin.clone();
            self.jobs[index].waiting = Waiting::Turn;
            match outcome {
                Ok(printed) => String::from_utf8_lossy(&printed).lines().try_for_each(terminal::print)?,
                Err(error) => self.set_back(origin, error.into()),
            }
        }
        Ok(())
    }

    /// Answers a [`Request::Screenshot`] or a [`Request::Photo`].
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
                Next::End => Some((Waiting::Never, (self.venue == Venue::Headless).then_some(Request::Quit))),
            };
            if let Some((waiting, request)) = pause {
                job.waiting = waiting;
                return Ok(request);
            }
        }
    }

    fn next(&mut self, game: &mut Game, script: &mut Script) -> Result<Next> {
        let mut next = script.next(false);
        if !game.keeps_real_time() && self.venue == Venue::Headless {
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
            Ok(Then::Setback(error)) => self.set_back(command.origin, error),
            Ok(Then::Retry) => {
                let waiting = Waiting::Journey(command.origin.clone());
                script.put_back(command);
                return Ok(Some((waiting, None)));
            }
            Err(error) => {
                script.abandon_calls();
                self.fail(command.origin, error)?;
            }
        }
        Ok(None)
    }

    fn set_back(&mut self, origin: Origin, error: Error) {
        self.setbacks += usize::from(!origin.interactive);
        self.report(&origin.blame(error));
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
