//! The server as a runtime drives it.

use std::sync::Arc;

use sconce_formats::{Files, Level};
use sconce_net::Link;
use sconce_shared::{CommandError, CommandHelp, GameError, LevelId, Rules, ServerGame, Tick, Trust};

use crate::class::Classes;
use crate::classes::Exit;
use crate::connection::Connection;
use crate::{Class, World, audit, classes, console};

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
        Server {
            classes: self.classes,
            cheats: self.cheats,
            world: None,
            files: None,
            exit: None,
            connections: Vec::new(),
        }
    }
}

/// The authority over a game. The default has Sconce's own classes, and lets only local clients cheat.
pub struct Server {
    classes: Classes,
    cheats: bool,
    world: Option<World>,
    files: Option<Arc<dyn Files>>,
    /// The exit that the runtime was last told of.
    exit: Option<Exit>,
    connections: Vec<Connection>,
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

    /// What would keep a level from playing as its author meant: no start, classes that are not known, and things
    /// that are buried. Each names the file and the place, and is safe to print.
    pub fn problems_of(&self, level: &Level) -> Vec<String> {
        audit::problems(level, &self.classes, self.next_world(level, Tick::default()).solids())
    }

    fn next_world(&self, level: &Level, tick: Tick) -> World {
        let id = LevelId(self.world.as_ref().map_or(0, |world| world.id.0.wrapping_add(1)));
        World::new(id, level, &self.classes, tick)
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
            connection.enter(world, None);
        }
        self.connections.push(connection);
    }

    fn change_level(&mut self, files: Arc<dyn Files>, name: &str) -> Result<LevelId, GameError> {
        puffin::profile_function!();
        let exit = self.exit.take().filter(|exit| exit.level == name);
        let level = Level::load(&*files, name)?;
        self.files = Some(files);
        level.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let world = self.world.insert(self.next_world(&level, Tick::default()));
        world.entrance = exit.map(|exit| exit.entrance).unwrap_or_default();
        if world.start().is_none() {
            tracing::warn!("{} has no info_player_start, so players begin in its middle", level.label);
        }
        self.connections.iter_mut().for_each(|connection| connection.enter(world, None));
        Ok(world.id)
    }

    fn reload_level(&mut self) -> Result<LevelId, GameError> {
        puffin::profile_function!();
        // Whatever players have already done counts, so that none is put back a step.
        self.serve_clients();
        let unedited = self.world.as_ref().ok_or(CommandError::NoLevel)?;
        let mut world = self.next_world(
            &Level::load(self.files.as_deref().ok_or(CommandError::NoLevel)?, &unedited.file)?,
            unedited.tick,
        );
        world.entrance.clone_from(&unedited.entrance);
        self.connections.iter_mut().for_each(|connection| connection.enter(&mut world, Some(unedited)));
        Ok(self.world.insert(world).id)
    }

    fn set_rules(&mut self, _: Rules) {}

    fn reload_scripts(&mut self) -> Result<(), GameError> {
        Ok(())
    }

    fn save(&mut self) -> Result<Vec<u8>, GameError> {
        self.snapshot()
    }

    fn snapshot(&self) -> Result<Vec<u8>, GameError> {
        Err("this server cannot save".into())
    }

    fn load(&mut self, _: Arc<dyn Files>, _: &[u8]) -> Result<LevelId, GameError> {
        Err("this server cannot load".into())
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
            world.run_events();
            self.connections.iter_mut().for_each(|connection| connection.report(world));
            world.news.clear();
        }
    }

    fn command(&mut self, name: &str, arguments: &[&str]) -> Result<String, CommandError> {
        let run = match name {
            _ if name == console::ENTITIES.name() => console::entities,
            _ if name == console::FIRE.name() => console::fire,
            _ => return Err(CommandError::Unknown(name.into())),
        };
        // The line before this one may have been a client's `setpos`.
        self.serve_clients();
        run(self.world_mut().ok_or(CommandError::NoLevel)?, arguments)
    }

    fn commands(&self) -> Vec<CommandHelp> {
        vec![console::ENTITIES, console::FIRE]
    }
}
