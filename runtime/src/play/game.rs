//! A client and its local server, joined by the loopback link.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use anyhow::{Context, Error, Result, ensure};
use sconce_client::Client;
use sconce_formats::{Files, SearchPath};
use sconce_server::Server;
use sconce_shared::{ClientGame, CommandError, CommandHelp, GameError, Input, LevelId, ServerGame, Trust};

use super::edits::{Edited, Edits};
use crate::{
    cli::DataArgs,
    content,
    saves::{self, Save, Slot, Whereabouts},
};

/// Both sides of a single-player game.
pub struct Game {
    pub client: Box<dyn ClientGame>,
    pub server: SharedServer,
    /// As `--data` gave them, and their files.
    folders: Vec<PathBuf>,
    files: SearchPath,
    level: Option<Running>,
    autosaves: Autosaves,
    /// What the player did since the last update, and when.
    inputs: VecDeque<(Duration, Input)>,
    now: Duration,
}

/// The server, which ticks on one thread and takes console commands from another.
#[derive(Clone)]
pub struct SharedServer {
    server: Arc<Mutex<dyn ServerGame>>,
    /// From the start of a level until the player can see it, so that no door closes on them while it loads.
    is_held: Arc<AtomicBool>,
}

#[derive(PartialEq)]
enum Autosaves {
    Off,
    On,
    /// One has failed, and the player knows.
    Failing,
}

/// The level that the server is running.
struct Running {
    id: LevelId,
    source: Source,
    edits: Edits,
    /// Why the last edit of the level, and of its scripts, could not be taken in.
    broken_level: Option<String>,
    broken_script: Option<String>,
    /// The client's part of a loaded game, until the player arrives.
    client_save: Option<Vec<u8>>,
}

/// Where a level came from.
#[derive(Clone)]
struct Source {
    name: String,
    files: SearchPath,
    whereabouts: Whereabouts,
}

impl Game {
    pub fn new(data: &DataArgs, saves_by_itself: bool) -> Result<Self> {
        let files = content::search_path(data)?;
        let (client_end, server_end) = sconce_net::loopback();
        let mut server = Server::default();
        server.connect(Box::new(server_end), Trust::Local);
        Ok(Self {
            client: Box::new(Client::new(Box::new(client_end), Arc::new(files.clone()))),
            server: SharedServer { server: Arc::new(Mutex::new(server)), is_held: Arc::default() },
            folders: data.folders.clone(),
            files,
            level: None,
            autosaves: if saves_by_itself { Autosaves::On } else { Autosaves::Off },
            inputs: VecDeque::new(),
            now: Duration::ZERO,
        })
    }

    /// The files in which `map` looks for a name.
    pub fn files(&self) -> &SearchPath {
        self.level.as_ref().map_or(&self.files, |level| &level.source.files)
    }

    pub fn has_level(&self) -> bool {
        self.level.is_some()
    }

    /// Whether the player is in the level that the server is running.
    pub fn has_arrived(&self) -> bool {
        self.level.as_ref().is_some_and(|level| self.client.level() == Some(level.id))
    }

    /// Starts a new game on a level given by name or by path. If that fails, the running one goes on.
    pub fn change_level(&mut self, level: &str) -> Result<()> {
        let (files, name) = content::for_level(&self.files, level)?;
        let source = match &self.level {
            // A name is looked for in the game folder that the last path brought, too.
            Some(running) if !Path::new(level).is_file() => Source { name, ..running.source.clone() },
            _ => Source { name, files, whereabouts: Whereabouts::of(level, &self.folders) },
        };
        self.begin(source, saves::AT_START)
    }

    /// If this fails, the slot is as it was.
    pub fn save(&mut self, slot: &Slot) -> Result<()> {
        let server = self.server.lock().save();
        self.store(slot, server).with_context(|| format!("cannot save {:?}", slot.name))
    }

    /// If this fails, the running game goes on.
    pub fn load(&mut self, slot: &Slot) -> Result<()> {
        ensure!(slot.path().exists(), "there is no save called {:?}; `saves` lists them", slot.name);
        let mut attempt = || {
            let Save { level, whereabouts, client, server } = slot.read()?;
            let whereabouts = whereabouts.with(&self.folders)?;
            let missing = whereabouts.missing().map(|path| format!("{path} is gone; say where it is now with --data"));
            let source = Source { name: level, files: whereabouts.files()?, whereabouts };
            let entered = self.enter(source, |game, files| game.load(files, &server));
            entered.map_err(|error| missing.into_iter().fold(error, Error::context))?.client_save = client;
            anyhow::Ok(())
        };
        attempt().with_context(|| format!("cannot load {}", slot.path().display()))
    }

    fn begin(&mut self, source: Source, autosave: &str) -> Result<()> {
        let name = source.name.clone();
        self.enter(source, |server, files| server.change_level(files, &name))?;
        if self.autosaves != Autosaves::Off {
            let server = self.server.lock().snapshot();
            if let Err(error) = Slot::named(autosave).and_then(|slot| self.store(&slot, server))
                && self.autosaves == Autosaves::On
            {
                tracing::warn!("there is no automatic save: {error:#}");
                self.autosaves = Autosaves::Failing;
            }
        }
        Ok(())
    }

    /// Has `start` put the server in a level, and gives both sides its files.
    fn enter(
        &mut self,
        source: Source,
        start: impl FnOnce(&mut dyn ServerGame, Arc<dyn Files>) -> Result<LevelId, GameError>,
    ) -> Result<&mut Running> {
        let edits = Edits::of(source.files.clone());
        let mut server = self.server.lock();
        let id = start(&mut *server, edits.of_server.clone()).map_err(Error::from_boxed)?;
        self.server.is_held.store(true, Ordering::Relaxed);
        self.client.set_files(edits.of_client.clone());
        Ok(self.level.insert(Running { id, source, edits, broken_level: None, broken_script: None, client_save: None }))
    }

    fn store(&self, slot: &Slot, server: Result<Vec<u8>, GameError>) -> Result<()> {
        let Source { name, whereabouts, .. } = &self.level.as_ref().ok_or(CommandError::NoLevel)?.source;
        slot.write(&Save {
            level: Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into(),
            whereabouts: whereabouts.clone(),
            client: self.has_arrived().then(|| self.client.save()),
            server: server.map_err(Error::from_boxed)?,
        })
    }

    /// Takes in the edits that `notice` finds among the files of the running level.
    pub fn follow_edits(&mut self, notice: impl FnOnce(&mut Edits) -> Edited) -> Result<()> {
        let Some(running) = &mut self.level else { return Ok(()) };
        let Edited { level, scripts, look } = notice(&mut running.edits);
        if level || scripts || look {
            tracing::info!("reloading what was saved");
        }
        let reported = |error: GameError| {
            tracing::error!("{error}");
            error.to_string()
        };
        if level {
            let outcome = self.server.lock().reload_level();
            running.broken_level =
                outcome.map(|id| (running.id, running.broken_script) = (id, None)).err().map(reported);
        }
        // A level that has started again has read its scripts again.
        if scripts && (!level || running.broken_level.is_some()) {
            running.broken_script = self.server.lock().reload_scripts().err().map(reported);
        }
        if level {
            self.update(self.now)?;
        }
        if look {
            self.client.reload_look();
        }
        Ok(())
    }

    /// Why the last edit of the level or of its scripts could not be taken in.
    pub fn broken_edit(&self) -> Option<&String> {
        self.level.as_ref().and_then(|level| level.broken_level.as_ref().or(level.broken_script.as_ref()))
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
        if !self.has_arrived() {
            return Ok(());
        }
        if let Some(bytes) = self.level.as_mut().and_then(|level| level.client_save.take())
            && let Err(error) = self.client.load(&bytes)
        {
            tracing::warn!("the saved view is lost: {error}");
        }
        // The player arrives before the server ticks again, so that the two count the same ticks.
        if self.follow_exit() {
            self.client.update(now).map_err(Error::from_boxed)?;
        }
        Ok(())
    }

    /// Goes where the level leads, if it does. A level is not trusted, so the name is never a path.
    fn follow_exit(&mut self) -> bool {
        // A frame does not wait for a tick.
        let next = self.server.server.try_lock().ok().and_then(|mut server| server.take_next_level());
        let Some((name, level)) = next.zip(self.level.as_ref()) else { return false };
        let followed = self.begin(Source { name, ..level.source.clone() }, saves::AFTER_EXIT);
        followed.inspect_err(|error| tracing::error!("the exit leads nowhere: {error:#}")).is_ok()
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
        self.server.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ticks, unless a new level has yet to be released.
    pub fn tick_if_released(&self) {
        let mut server = self.lock();
        if !self.is_held.load(Ordering::Relaxed) {
            server.tick();
        }
    }

    /// Lets time pass in a new level. False if it already did.
    pub fn release(&self) -> bool {
        self.is_held.swap(false, Ordering::Relaxed)
    }
}
