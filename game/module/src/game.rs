//! Sconce's game, with what a mod adds to it.

use std::sync::Arc;

use sconce_client::Client;
use sconce_formats::{Files, Level};
use sconce_server::manual::Manual;
use sconce_server::{Server, ServerBuilder};
use sconce_shared::{ClientGame, GameError, ServerGame};

use crate::boundary::Maker;

/// Sconce's game, with what a mod adds to it. Give one to [`export!`](crate::export!).
#[derive(Clone, Copy, Debug)]
pub struct Game {
    extend_server: fn(ServerBuilder) -> ServerBuilder,
    extend_client: fn(Client) -> Client,
}

impl Game {
    /// With nothing added.
    pub const fn new() -> Self {
        Self { extend_server: |server| server, extend_client: |client| client }
    }

    /// Sets what registers the mod's classes and modes on each new server.
    pub const fn with_server(self, extend_server: fn(ServerBuilder) -> ServerBuilder) -> Self {
        Self { extend_server, ..self }
    }

    /// Sets what registers its effects on each new client.
    pub const fn with_client(self, extend_client: fn(Client) -> Client) -> Self {
        Self { extend_client, ..self }
    }

    /// A server with no level, as the mod's own tests may want.
    pub fn build_server(&self) -> Server {
        (self.extend_server)(Server::builder()).build()
    }

    /// The same for a client, which has yet to be given a link.
    pub fn build_client(&self, files: Arc<dyn Files>) -> Client {
        (self.extend_client)(Client::unconnected(files))
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

impl Maker for Game {
    fn server(&self) -> Box<dyn ServerGame> {
        Box::new(self.build_server())
    }

    fn client(&self, files: Arc<dyn Files>) -> Box<dyn ClientGame> {
        Box::new(self.build_client(files))
    }

    fn manuals(&self) -> Vec<Manual> {
        self.build_server().manuals().cloned().collect()
    }

    fn problems_of(&self, files: Arc<dyn Files>, level: &str) -> Result<Vec<String>, GameError> {
        Ok(self.build_server().problems_of(&Level::load(&*files, level)?, files))
    }
}
