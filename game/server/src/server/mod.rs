//! The server as a runtime drives it.

mod journey;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use sconce_formats::{Files, Level};
use sconce_net::Link;
use sconce_shared::{CommandError, CommandHelp, GameError, LevelId, Rules, ServerGame, Tick, Trust};
use serde_bytes::ByteBuf;

use crate::classes::Exit;
use crate::connection::Connection;
use crate::manual::Manual;
use crate::registry::Classes;
use crate::save::Save;
use crate::world::{Setting, Traveller};
use crate::{Class, EntityId, World, audit, classes, console};

/// Sets up a [`Server`].
pub struct ServerBuilder {
    classes: Classes,
    cheats: bool,
}

impl ServerBuilder {
    /// Adds a class, in place of any that has one of its names.
    pub fn class<C: Class>(mut self) -> Self {
        self.classes.register::<C>();
        self
    }

    /// Lets remote clients cheat, as local ones always may.
    pub fn cheats(self, cheats: bool) -> Self {
        Self { cheats, ..self }
    }

    /// A server with no level and no clients.
    pub fn build(self) -> Server {
        let (rules, world, visited, exit, connections, vacant) = Default::default();
        Server {
            classes: Arc::new(self.classes),
            cheats: self.cheats,
            rules,
            world,
            visited,
            exit,
            connections,
            vacant,
        }
    }
}

/// The authority over a game. The default has Sconce's own classes, and lets only local clients cheat.
pub struct Server {
    classes: Arc<Classes>,
    cheats: bool,
    /// For the next new game. A game keeps those that it began with.
    rules: Rules,
    world: Option<World>,
    /// The other levels since the last `*`, by file, as they were left.
    visited: BTreeMap<String, ByteBuf>,
    /// The exit that the runtime was last told of.
    exit: Option<Exit>,
    connections: Vec<Connection>,
    /// Pawns from a save that no client has yet taken.
    vacant: VecDeque<EntityId>,
}

impl Server {
    /// Starts from the default.
    pub fn builder() -> ServerBuilder {
        ServerBuilder { classes: classes::standard(), cheats: false }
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
        let mut world = World::empty(self.setting(level, files), self.rules.clone(), Tick::default());
        world.scripts.keep_quiet();
        world.populate(level);
        world.solids.seek(world.tick, world.tick);
        audit::problems(level, &world)
    }

    fn setting(&self, level: &Level, files: Arc<dyn Files>) -> Arc<Setting> {
        Setting::new(level, files, Arc::clone(&self.classes))
    }

    fn running(&self) -> Result<&World, CommandError> {
        self.world.as_ref().ok_or(CommandError::NoLevel)
    }

    fn serve_clients(&mut self) {
        self.connections.retain_mut(|connection| connection.serve(self.world.as_mut()));
    }
}

impl Default for Server {
    fn default() -> Self {
        Self::builder().build()
    }
}

impl ServerGame for Server {
    fn connect(&mut self, link: Box<dyn Link>, trust: Trust) {
        let mut connection = Connection::new(link, self.cheats || trust == Trust::Local);
        if let Some(world) = &mut self.world {
            let pawn = self.vacant.pop_front().unwrap_or_else(|| world.add_player());
            connection.enter(world, pawn, false);
        }
        self.connections.push(connection);
    }

    fn set_rules(&mut self, rules: Rules) {
        if let Some(world) = &mut self.world {
            world.rules.traces_signals = rules.traces_signals;
        }
        self.rules = rules;
    }

    fn change_level(&mut self, files: Arc<dyn Files>, name: &str) -> Result<LevelId, GameError> {
        puffin::profile_function!();
        let exit = self.exit.take().filter(|exit| exit.level == name);
        let level = Level::load(&*files, name)?;
        let setting = self.setting(&level, files);
        let (world, travellers) = if let Some(exit) = exit {
            let world = self.onward(&exit, &level, setting)?;
            let travellers = self.travellers().into_iter().map(|it| it.map(Traveller::without_pawn)).collect();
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
        Ok(self.enter(world, travellers, Vec::new()))
    }

    fn reload_level(&mut self) -> Result<LevelId, GameError> {
        puffin::profile_function!();
        // Whatever players have already done counts, so that none is put back a step.
        self.serve_clients();
        let unedited = self.running()?;
        let files = Arc::clone(&unedited.setting.files);
        let level = Level::load(&*files, &unedited.setting.file)?;
        let mut world = World::empty(self.setting(&level, files), unedited.rules.clone(), unedited.tick);
        (world.entrance, world.unit) = (unedited.entrance.clone(), unedited.unit.clone());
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
            (world.id, world.news) = (saved.id, saved.news);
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
        let world = self.restore(&mut save, self.setting(&level, files), &Default::default())?;
        save.seats.retain(|&seat| world.players().any(|(id, _)| id == seat));
        (self.visited, self.exit) = (save.levels, None);
        Ok(self.enter(world, Vec::new(), save.seats))
    }

    fn take_next_level(&mut self) -> Option<String> {
        Some(self.exit.insert(self.world.as_mut()?.exit.take()?).level.clone())
    }

    fn tick(&mut self) {
        puffin::profile_function!();
        if let Some(world) = &mut self.world {
            world.tick = world.tick.after(1);
            self.connections.iter_mut().for_each(|connection| connection.earn_tick(world));
        }
        self.serve_clients();
        if let Some(world) = &mut self.world {
            world.step();
            self.connections.iter_mut().for_each(|connection| connection.report(world));
            world.news.clear();
        }
    }

    fn command(&mut self, name: &str, arguments: &[&str]) -> Result<String, CommandError> {
        let (help, run) = console::find(name)?;
        // The line before this one may have been a client's `setpos`.
        self.serve_clients();
        run(self.world_mut().ok_or(CommandError::NoLevel)?, &help, arguments)
    }

    fn commands(&self) -> Vec<CommandHelp> {
        console::help()
    }
}
