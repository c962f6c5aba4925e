//! A client and its local server, joined by the loopback link unless the player is away.

mod away;
mod bots;
mod hosting;
mod photo;
mod recording;
mod restart;
mod saving;
mod shared_server;
mod situation;

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Error, Result, ensure};
use sconce_formats::{Files, SearchPath, normalize_name};
use sconce_net::Loopback;
use sconce_shared::{ClientGame, CommandError, CommandHelp, GameError, Input, LevelId, Rules, ServerGame, Trust};

use self::{away::Away, bots::LocalBot, saving::Autosaves};
pub use self::{
    shared_server::{SharedServer, TickTimes},
    situation::Situation,
};
use super::edits::{Edited, Edits};
use crate::{
    cli::DataArgs,
    content,
    demos::Recording,
    modules::Module,
    online::{Address, Host, Online, Options},
    saves::{self, Slot, Whereabouts},
};

/// Both sides of a game.
pub struct Game {
    pub client: Box<dyn ClientGame>,
    pub server: SharedServer,
    /// What made them, and how many times that has been replaced.
    module: Module,
    restarts: u32,
    /// A dedicated server has none, and its client stands idle.
    has_player: bool,
    /// The client's end of its link to the local server, until a level begins there.
    local_link: Option<Loopback>,
    rules: Rules,
    /// As `--data` gave them, and their files.
    folders: Vec<PathBuf>,
    files: SearchPath,
    /// There is never both this and the next.
    level: Option<Running>,
    away: Option<Away>,
    last_server: Option<Address>,
    loss: Option<Error>,
    host: Option<Host>,
    bots: Vec<LocalBot>,
    /// Any level is only the menu's scenery.
    is_at_title: bool,
    is_in_photo_mode: bool,
    has_departed: bool,
    recording: Option<Recording>,
    autosaves: Autosaves,
    /// The last save, until it is given a thumbnail.
    unpictured: Option<Slot>,
    /// What the player did since the last update, and when.
    inputs: VecDeque<(Duration, Input)>,
    now: Duration,
    /// Last, so that it is dropped after every link.
    online: Online,
}

/// The level that the server is running.
struct Running {
    id: LevelId,
    /// What the variable said when it began.
    mode: String,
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
        let mut game = Self::dedicated(data)?;
        (game.has_player, game.autosaves) = (true, if saves_by_itself { Autosaves::On } else { Autosaves::Off });
        game.close_local_game();
        Ok(game)
    }

    /// One with no player of its own.
    pub fn dedicated(data: &DataArgs) -> Result<Self> {
        let (module, files) = (data.module()?, content::search_path(data)?);
        Ok(Self {
            client: module.client(Arc::new(files.clone())),
            server: SharedServer::new(module.server()),
            module,
            restarts: 0,
            has_player: false,
            local_link: None,
            rules: Rules::default(),
            folders: data.all_folders(),
            files,
            level: None,
            away: None,
            last_server: None,
            loss: None,
            host: None,
            bots: Vec::new(),
            is_at_title: false,
            is_in_photo_mode: false,
            has_departed: false,
            recording: None,
            autosaves: Autosaves::Off,
            unpictured: None,
            inputs: VecDeque::new(),
            now: Duration::ZERO,
            online: Online::default(),
        })
    }

    /// Leaves the player a server with no level and no guests.
    fn close_local_game(&mut self) {
        self.leave_photo_mode();
        self.stop_hosting();
        self.bots.clear();
        self.is_at_title = false;
        let ((client_end, server_end), mut server) = (sconce_net::loopback(), self.module.server());
        server.set_rules(self.rules.clone());
        server.connect(Box::new(server_end), Trust::Local);
        *self.server.lock() = server;
        self.server.release();
        (self.level, self.local_link) = (None, Some(client_end));
    }

    pub fn configure(&mut self, mut rules: Rules, options: Options) {
        rules.hosting = self.rules.hosting.clone();
        self.server.lock().set_rules(rules.clone());
        self.rules = rules;
        self.host.iter_mut().for_each(|host| host.set_options(&options));
        self.online.set_options(options);
    }

    pub fn modes(&self) -> Vec<&'static str> {
        self.server.lock().modes()
    }

    pub fn require_player(&self) -> Result<()> {
        ensure!(self.has_player, "a dedicated server has no player of its own");
        Ok(())
    }

    /// Once others have been involved, it does for good.
    pub fn keeps_real_time(&self) -> bool {
        self.online.has_begun()
    }

    /// The files in which `map` looks for a name.
    pub fn files(&self) -> &SearchPath {
        self.level.as_ref().map_or(&self.files, |level| &level.source.files)
    }

    /// The short name of the local game's level.
    pub fn level_name(&self) -> Option<String> {
        Some(Path::new(&self.level.as_ref()?.source.name).file_stem()?.to_string_lossy().into())
    }

    /// Whether there is a level, a remote server or a demo.
    pub fn is_occupied(&self) -> bool {
        self.level.is_some() || self.away.is_some()
    }

    /// Whether the player is in the level that is being played.
    pub fn has_arrived(&self) -> bool {
        match &self.level {
            Some(level) => !self.has_player || self.client.level() == Some(level.id),
            None => self.client.level().is_some(),
        }
    }

    /// Whether the player is on their way to a level.
    pub fn is_in_transit(&self) -> bool {
        self.is_occupied() && !self.has_arrived()
    }

    /// Starts a new game on a level given by name or by path. If that fails, the running one goes on.
    pub fn change_level(&mut self, level: &str) -> Result<()> {
        let (files, name) = content::for_level(&self.files, level)?;
        let source = match &self.level {
            // A name is looked for in the game folder that the last path brought, too.
            Some(running) if !Path::new(level).is_file() => Source { name, ..running.source.clone() },
            _ => Source { name, files, whereabouts: Whereabouts::of(level, &self.folders) },
        };
        self.begin(source, saves::AT_START).map(|()| self.depart())
    }

    /// The same for a level of a game folder, which lies over those that `--data` gave.
    pub fn change_to_level_in(&mut self, name: &str, folder: &Path) -> Result<()> {
        let mut files = self.files.clone();
        files.add_folder(folder)?;
        let whereabouts = Whereabouts::of("", &[&self.folders[..], &[folder.into()]].concat());
        let source = Source { name: name.into(), files: content::reported(files), whereabouts };
        self.begin(source, saves::AT_START).map(|()| self.depart())
    }

    /// The same for a name that is not trusted, and so can mean only a level in `maps`.
    pub fn change_to_named_level(&mut self, name: &str) -> Result<()> {
        let running = self.level.as_ref().ok_or(CommandError::NoLevel)?;
        let plain = normalize_name(name).with_context(|| format!("{name:?} is not a level's name"))?;
        let name = format!("maps/{}", plain.strip_prefix("maps/").unwrap_or(&plain));
        self.begin(Source { name, ..running.source.clone() }, saves::AT_START)
    }

    fn begin(&mut self, source: Source, autosave: &str) -> Result<()> {
        let name = source.name.clone();
        self.enter(source, |server, files| server.change_level(files, &name))?;
        // A match must not take the place of a campaign.
        if autosave == saves::AT_START || !self.server.lock().is_contest() {
            self.autosave(autosave);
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
        let id = start(&mut **server, edits.of_server.clone()).map_err(Error::from_boxed)?;
        // Guests do not wait for the host.
        if self.host.is_none() {
            self.server.hold();
        }
        drop(server);
        Ok(self.follow_server_into(id, source, edits))
    }

    fn follow_server_into(&mut self, id: LevelId, source: Source, edits: Edits) -> &mut Running {
        if let Some(link) = self.local_link.take() {
            self.come_home();
            self.client.connect(Box::new(link));
        }
        self.client.set_files(edits.of_client.clone());
        let mode = self.rules.mode.clone();
        self.level.insert(Running {
            id,
            mode,
            source,
            edits,
            broken_level: None,
            broken_script: None,
            client_save: None,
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
        if self.away.is_some() {
            self.update_away(now);
        } else {
            self.update_at_home(now)?;
            self.update_bots(now);
        }
        self.follow_recording();
        Ok(())
    }

    fn update_at_home(&mut self, now: Duration) -> Result<()> {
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
        let next = self.server.lock_if_idle().and_then(|mut server| server.take_next_level());
        let Some((name, level)) = next.zip(self.level.as_ref()) else { return false };
        let followed = self.begin(Source { name, ..level.source.clone() }, saves::AFTER_EXIT);
        followed.inspect_err(|error| tracing::error!("the exit leads nowhere: {error:#}")).is_ok()
    }

    /// Runs a console command on whichever side knows it, and returns what to print.
    pub fn command(&mut self, name: &str, arguments: &[&str]) -> Result<String, CommandError> {
        if self.has_player {
            match self.client.command(name, arguments) {
                Err(CommandError::Unknown(_)) => {}
                outcome => return outcome,
            }
        }
        match self.server.lock().command(name, arguments) {
            Err(CommandError::NoLevel) if self.has_arrived() => {
                Err(CommandError::Failed(format!("{name} needs a local game")))
            }
            outcome => outcome,
        }
    }

    /// The console commands of both sides.
    pub fn commands(&self) -> Vec<CommandHelp> {
        let of_client = if self.has_player { self.client.commands() } else { Vec::new() };
        [of_client, self.server.lock().commands()].concat()
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        self.come_home();
        self.stop_hosting();
    }
}
