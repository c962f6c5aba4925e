//! A client and its local server, joined by the loopback link.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use anyhow::{Error, Result};
use sconce_client::Client;
use sconce_formats::SearchPath;
use sconce_server::Server;
use sconce_shared::{ClientGame, CommandError, CommandHelp, Input, LevelId, ServerGame, Trust};

use super::edits::{Edited, Edits};

/// Both sides of a single-player game.
pub struct Game {
    pub client: Box<dyn ClientGame>,
    pub server: SharedServer,
    files: SearchPath,
    /// The running level, and the files that it was found among.
    level: Option<(LevelId, SearchPath)>,
    edits: Option<Edits>,
    broken_save: Option<String>,
    /// What the player did since the last update, and when.
    inputs: VecDeque<(Duration, Input)>,
    now: Duration,
}

/// The server, which ticks on one thread and takes console commands from another.
#[derive(Clone)]
pub struct SharedServer(Arc<Mutex<dyn ServerGame>>);

impl Game {
    pub fn new(files: SearchPath) -> Self {
        let (client_end, server_end) = sconce_net::loopback();
        let mut server = Server::default();
        server.connect(Box::new(server_end), Trust::Local);
        Self {
            client: Box::new(Client::new(Box::new(client_end), Arc::new(files.clone()))),
            server: SharedServer(Arc::new(Mutex::new(server))),
            files,
            level: None,
            edits: None,
            broken_save: None,
            inputs: VecDeque::new(),
            now: Duration::ZERO,
        }
    }

    /// Starts a level given by name or by path. If that fails, the running one goes on.
    pub fn change_level(&mut self, level: &str) -> Result<LevelId> {
        let (files, name) = crate::content::for_level(&self.files, level)?;
        self.enter(files, &name)
    }

    fn enter(&mut self, files: SearchPath, name: &str) -> Result<LevelId> {
        let edits = Edits::of(files.clone());
        let started = self.server.lock().change_level(edits.of_server.clone(), name).map_err(Error::from_boxed)?;
        self.level = Some((started, files));
        self.client.set_files(edits.of_client.clone());
        (self.edits, self.broken_save) = (Some(edits), None);
        Ok(started)
    }

    /// Takes in the edits that `notice` finds among the files of the running level.
    pub fn follow_edits(&mut self, notice: impl FnOnce(&mut Edits) -> Edited) -> Result<()> {
        let Some(edits) = &mut self.edits else { return Ok(()) };
        let Edited { level, look } = notice(edits);
        if level || look {
            tracing::info!("reloading what was saved");
        }
        if level {
            let outcome = self.server.lock().reload_level();
            if let (Ok(reloaded), Some((running, _))) = (&outcome, &mut self.level) {
                *running = *reloaded;
            }
            self.broken_save = outcome.err().map(|error| error.to_string());
            self.broken_save.iter().for_each(|error| tracing::error!("{error}"));
            self.update(self.now)?;
        }
        if look {
            self.client.reload_look();
        }
        Ok(())
    }

    /// Why the level's last save could not be taken in.
    pub fn broken_save(&self) -> Option<&String> {
        self.broken_save.as_ref()
    }

    /// The time of the last update.
    pub fn now(&self) -> Duration {
        self.now
    }

    /// Notes something that the player did, for the update that reaches `at`.
    pub fn input(&mut self, at: Duration, input: Input) {
        self.inputs.push_back((at, input));
    }

    /// Brings the client to the time `now`.
    pub fn update(&mut self, now: Duration) -> Result<()> {
        while let Some((at, input)) = self.inputs.pop_front_if(|(at, _)| *at <= now) {
            self.client.input(at, input);
        }
        self.now = now;
        self.client.update(now).map_err(Error::from_boxed)?;
        self.follow_exit();
        Ok(())
    }

    /// Goes where the level leads, once the player is in it. A level is not trusted, so the name is never a path.
    fn follow_exit(&mut self) {
        if let Some((_, files)) = self.level.as_ref().filter(|(id, _)| self.client.level() == Some(*id))
            // A frame does not wait for a tick.
            && let Some(name) = self.server.0.try_lock().ok().and_then(|mut server| server.take_next_level())
            && let Err(error) = self.enter(files.clone(), &name)
        {
            tracing::error!("the exit leads nowhere: {error:#}");
        }
    }

    /// Runs a console command on whichever side knows it, and returns what to print.
    pub fn command(&mut self, name: &str, arguments: &[&str]) -> Result<String, CommandError> {
        match self.client.command(name, arguments) {
            Err(CommandError::Unknown(_)) => self.server.lock().command(name, arguments),
            outcome => outcome,
        }
    }

    /// The console commands of both sides.
    pub fn commands(&self) -> Vec<CommandHelp> {
        [self.client.commands(), self.server.lock().commands()].concat()
    }
}

impl SharedServer {
    pub fn lock(&self) -> MutexGuard<'_, dyn ServerGame + 'static> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
