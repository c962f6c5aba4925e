//! The server as a runtime drives it.

use sconce_formats::{Files, Level};
use sconce_net::Link;
use sconce_shared::{CommandError, CommandHelp, GameError, LevelId, ServerGame, Trust};

use crate::class::Classes;
use crate::connection::Connection;
use crate::{Class, World, classes, console};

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
        Server { classes: self.classes, cheats: self.cheats, world: None, connections: Vec::new() }
    }
}

/// The authority over a game. The default has Sconce's own classes, and lets only local clients cheat.
pub struct Server {
    classes: Classes,
    cheats: bool,
    world: Option<World>,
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
            connection.enter(world);
        }
        self.connections.push(connection);
    }

    fn change_level(&mut self, files: &dyn Files, name: &str) -> Result<LevelId, GameError> {
        puffin::profile_function!();
        let level = Level::load(files, name)?;
        level.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let id = LevelId(self.world.as_ref().map_or(0, |world| world.id.0.wrapping_add(1)));
        let world = self.world.insert(World::new(id, &level, &self.classes));
        self.connections.iter_mut().for_each(|connection| connection.enter(world));
        Ok(id)
    }

    fn tick(&mut self) {
        puffin::profile_function!();
        if let Some(world) = &mut self.world {
            world.tick = world.tick.after(1);
            self.connections.iter_mut().for_each(|connection| connection.earn_tick(world));
        }
        self.serve_clients();
        if let Some(world) = &self.world {
            self.connections.iter_mut().for_each(|connection| connection.send_snapshot(world));
        }
    }

    fn command(&mut self, name: &str, arguments: &[&str]) -> Result<String, CommandError> {
        if name != console::ENTITIES.name() {
            return Err(CommandError::Unknown(name.into()));
        }
        // The line before this one may have been a client's `setpos`.
        self.serve_clients();
        console::entities(self.world().ok_or(CommandError::NoLevel)?, arguments)
    }

    fn commands(&self) -> Vec<CommandHelp> {
        vec![console::ENTITIES]
    }
}
