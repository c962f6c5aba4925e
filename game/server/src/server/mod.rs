//! The server as a runtime drives it.

mod journey;
mod serving;

use std::collections::BTreeMap;
use std::sync::Arc;

use sconce_formats::{Files, Level};
use sconce_net::Link;
use sconce_shared::message::{Bulletin, Change};
use sconce_shared::{
    ClientId, ClientSummary, CommandError, CommandHelp, GameError, LevelId, Rules, ServerGame, Tick, Trust,
};
use serde_bytes::ByteBuf;

use crate::classes::Exit;
use crate::connection::Connection;
use crate::interest::Interest;
use crate::manual::Manual;
use crate::mode::Modes;
use crate::registry::Classes;
use crate::save::Save;
use crate::service::Service;
use crate::world::{Setting, Traveller};
use crate::{Class, Mode, World, audit, classes, console};

/// Sets up a [`Server`].
pub struct ServerBuilder {
    classes: Classes,
    modes: Modes,
}

impl ServerBuilder {
    /// Adds a class, in place of any that has one of its names.
    pub fn class<C: Class>(mut self) -> Self {
        self.classes.register::<C>();
        self
    }

    /// Adds a mode, in place of any that has its name.
    pub fn mode(mut self, mode: impl Mode) -> Self {
        self.modes.register(mode);
        self
    }

    /// A server with no level and no clients.
    pub fn build(self) -> Server {
        let (rules, world, visited, exit, connections, interest) = Default::default();
        Server {
            classes: Arc::new(self.classes),
            modes: self.modes,
            interest,
            service: None,
            next_client: 0,
            rules,
            world,
            visited,
            exit,
            connections,
        }
    }
}

/// The authority over a game. The default has Sconce's own classes and modes.
pub struct Server {
    classes: Arc<Classes>,
    modes: Modes,
    /// For the next new game. A game keeps the skill and the mode that it began with.
    rules: Rules,
    world: Option<World>,
    service: Option<Box<dyn Service>>,
    /// The other levels since the last `*`, by file, as they were left.
    visited: BTreeMap<String, ByteBuf>,
    /// The exit that the runtime was last told of.
    exit: Option<Exit>,
    connections: Vec<Connection>,
    next_client: u64,
    interest: Interest,
}

impl Server {
    /// Starts from the default.
    pub fn builder() -> ServerBuilder {
        ServerBuilder { classes: classes::standard(), modes: Modes::standard() }
    }

    /// The running level.
    pub fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    /// The running level, for whatever steers pawns without a connection.
    pub fn world_mut(&mut self) -> Option<&mut World> {
        self.world.as_mut()
    }

    /// What each of its classes says of itself, in order of name.
    pub fn manuals(&self) -> impl Iterator<Item = &Manual> {
        self.classes.manuals()
    }

    /// What would keep a level from playing as its author meant: no start, classes that are not known, things that are
    /// buried, wires that lead nowhere, and scripts that fail as it begins. Each names the file and the place, and is
    /// safe to print.
    pub fn problems_of(&self, level: &Level, files: Arc<dyn Files>) -> Vec<String> {
        let mut world = match self.setting(level, files, &self.rules) {
            Ok(setting) => World::empty(setting, self.rules.clone(), Tick::default()),
            Err(problem) => return vec![problem],
        };
        world.scripts.keep_quiet();
        world.populate(level);
        world.solids.seek(world.tick, world.tick);
        audit::problems(level, &world)
    }

    fn setting(&self, level: &Level, files: Arc<dyn Files>, rules: &Rules) -> Result<Arc<Setting>, String> {
        Ok(Setting::new(level, files, Arc::clone(&self.classes), self.modes.named(&rules.mode)?, rules.skill))
    }

    fn running(&self) -> Result<&World, CommandError> {
        self.world.as_ref().ok_or(CommandError::NoLevel)
    }

    fn serve_clients(&mut self) {
        self.connections.retain_mut(|connection| connection.serve(self.world.as_mut(), false));
    }
}

/// What a host with no client of their own would otherwise miss.
fn log(world: &World) {
    let mut lines: Vec<_> = (world.news.iter())
        .filter_map(|news| match &news.change {
            Change::Said { name, text, .. } => Some(format!("{name}: {text}")),
            Change::Terms(terms) => terms.outcome.clone(),
            _ => None,
        })
        .collect();
    lines.dedup();
    lines.iter().for_each(|line| tracing::info!("{line}"));
}

impl Default for Server {
    fn default() -> Self {
        Self::builder().build()
    }
}

impl ServerGame for Server {
    fn connect(&mut self, link: Box<dyn Link>, trust: Trust) -> ClientId {
        self.next_client += 1;
        let mut connection = Connection::new(ClientId(self.next_client), link, trust);
        if let Some(world) = &mut self.world {
            // A remote player takes theirs once they have given their name.
            let pawn = world.vacant.pop_front_if(|_| trust == Trust::Local).unwrap_or_else(|| world.add_player());
            connection.enter(world, pawn, false);
        }
        self.connections.push(connection);
        ClientId(self.next_client)
    }

    fn clients(&self) -> Vec<ClientSummary> {
        self.connections.iter().map(|connection| connection.summary(self.world.as_ref())).collect()
    }

    fn kick(&mut self, client: ClientId, reason: &str) {
        self.serve_clients();
        for mut connection in self.connections.extract_if(.., |connection| connection.id == client) {
            self.world.iter().for_each(|world| connection.send_last_words(world));
            connection.tell(&Bulletin::Farewell(reason.into()));
            connection.leave(self.world.as_mut());
        }
    }

    fn level_file(&self) -> Option<String> {
        self.world.as_ref().map(|world| world.setting.file.clone())
    }

    fn is_contest(&self) -> bool {
        self.world.as_ref().is_some_and(|world| world.setting.mode.is_contest())
    }

    fn named_files(&self) -> Vec<String> {
        self.world.iter().flat_map(|world| world.named_files.iter().cloned()).collect()
    }

    fn modes(&self) -> Vec<&'static str> {
        self.modes.names()
    }

    fn set_rules(&mut self, rules: Rules) {
        if let Some(world) = &mut self.world {
            world.rules = rules.for_game(&world.rules);
        }
        self.rules = rules;
    }

    fn change_level(&mut self, files: Arc<dyn Files>, name: &str) -> Result<LevelId, GameError> {
        puffin::profile_function!();
        let exit = self.exit.take().filter(|exit| exit.level == name);
        let level = Level::load(&*files, name)?;
        let rules = self.world.as_ref().filter(|_| exit.is_some()).map_or(&self.rules, |left| &left.rules);
        let setting = self.setting(&level, files, rules)?;
        let (mut world, travellers) = if let Some(exit) = exit {
            let world = self.onward(&exit, &level, setting)?;
            let travellers = if world.setting.mode.is_contest() { Vec::new() } else { self.travellers() };
            let travellers = travellers.into_iter().map(|it| it.map(Traveller::without_pawn)).collect();
            self.shelve(&exit, &level.file)?;
            (world, travellers)
        } else {
            self.visited.clear();
            let mut world = World::empty(setting, self.rules.clone(), Tick::default());
            world.populate(&level);
            (world, Vec::new())
        };
        level
            .warnings
            .iter()
            .chain(&audit::unknown_classes(&level, &self.classes))
            .chain(&audit::broken_wires(&level, &world))
            .for_each(|it| tracing::warn!("{it}"));
        if world.start().is_none() {
            tracing::warn!("{} has no info_player_start, so players begin in its middle", level.label);
        }
        self.change_service(&mut world, &level)?;
        Ok(self.enter(world, travellers, Vec::new()))
    }

    fn reload_level(&mut self) -> Result<LevelId, GameError> {
        puffin::profile_function!();
        self.refuse_if_served()?;
        // Whatever players have already done counts, so that none is put back a step.
        self.serve_clients();
        let unedited = self.running()?;
        let files = Arc::clone(&unedited.setting.files);
        let level = Level::load(&*files, &unedited.setting.file)?;
        let mut world =
            World::empty(self.setting(&level, files, &unedited.rules)?, unedited.rules.clone(), unedited.tick);
        (world.entrance, world.unit) = (unedited.entrance.clone(), unedited.unit.clone());
        world.contest = unedited.contest.clone();
        world.populate(&level);
        audit::broken_wires(&level, &world).iter().for_each(|it| tracing::warn!("{it}"));
        Ok(self.enter(world, self.travellers(), Vec::new()))
    }

    fn reload_scripts(&mut self) -> Result<(), GameError> {
        Ok(self.world.as_mut().ok_or(CommandError::NoLevel)?.reload_scripts()?)
    }

    fn save(&mut self) -> Result<Vec<u8>, GameError> {
        puffin::profile_function!();
        self.serve_clients();
        let mut save = self.to_save()?;
        let bytes = save.to_bytes()?;
        let running = self.running()?;
        let mut world = self.restore(&mut save, Arc::clone(&running.setting), &running.scripts.sources())?;
        if let Some(saved) = self.world.take() {
            // Clients know nothing of this, and have still to hear the news.
            (world.id, world.news, world.presences, world.vacant) =
                (saved.id, saved.news, saved.presences, saved.vacant);
        }
        self.world = Some(world);
        Ok(bytes)
    }

    fn snapshot(&self) -> Result<Vec<u8>, GameError> {
        Ok(self.to_save()?.to_bytes()?)
    }

    fn load(&mut self, files: Arc<dyn Files>, bytes: &[u8]) -> Result<LevelId, GameError> {
        puffin::profile_function!();
        let mut save = Save::from_bytes(bytes)?;
        let level = Level::load(&*files, &save.file)?;
        let setting = self.setting(&level, files, &save.rules)?;
        let world = self.restore(&mut save, setting, &Default::default())?;
        save.seats.retain(|&seat| world.players().any(|(id, _)| id == seat));
        (self.visited, self.exit) = (save.levels, None);
        self.stop_service();
        Ok(self.enter(world, Vec::new(), save.seats))
    }

    fn take_next_level(&mut self) -> Option<String> {
        Some(self.exit.insert(self.world.as_mut()?.exit.take()?).level.clone())
    }

    fn tick(&mut self) {
        puffin::profile_function!();
        if let Some(world) = &mut self.world {
            world.tick = world.tick.after(1);
        }
        self.connections.retain_mut(|connection| connection.serve(self.world.as_mut(), true));
        self.world.iter_mut().for_each(World::step);
        self.tick_service();
        if let Some(world) = &mut self.world {
            world.end_step();
            self.connections.iter().for_each(|connection| connection.update_ping(world));
            if self.connections.iter().any(|connection| !connection.is_local) || world.members.len() > 1 {
                self.interest.update(world, &self.connections.iter().filter_map(Connection::viewer).collect());
            }
            puffin::profile_scope!("report");
            self.connections.iter_mut().for_each(|connection| connection.report(world, &self.interest));
            if self.connections.iter().all(|connection| !connection.is_local) {
                log(world);
            }
            world.news.clear();
        }
    }

    fn command(&mut self, name: &str, arguments: &[&str]) -> Result<String, CommandError> {
        if let Some(outcome) = self.command_service(name, arguments) {
            return outcome;
        }
        let (help, run) = console::find(name)?;
        // The line before this one may have been a client's `setpos`.
        self.serve_clients();
        run(self.world_mut().ok_or(CommandError::NoLevel)?, &help, arguments)
    }

    fn commands(&self) -> Vec<CommandHelp> {
        console::help().into_iter().chain(self.service_help()).collect()
    }
}
