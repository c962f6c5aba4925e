//! A persistent world for Sconce: the mode `realm`, its database, and the programs that serve it from outside.
//!
//! It joins the game as a mod would, and a mod that wants it does the same:
//!
//! ```
//! let server = sconce_realm::register(sconce_server::Server::builder()).build();
//! # use sconce_shared::ServerGame;
//! assert!(server.modes().contains(&sconce_realm::MODE));
//! ```
//!
//! Inside, the tick owns the truth and the database trails it, in order. Nothing is confirmed to a player until the
//! database has it, and so a crash loses only what nobody was promised.

mod bag;
mod bus;
mod effects;
mod effort;
mod error;
mod fixtures;
mod keeping;
mod lore;
mod managers;
mod mode;
mod npcs;
mod people;
mod store;
mod turn;
mod visitor;
mod watch;
mod words;

use sconce_client::Client;
use sconce_server::ServerBuilder;

pub use error::Error;
pub use npcs::Driver;
pub use visitor::Visitor;
pub use watch::{Report, Watch};

/// What `--mode` calls it.
pub const MODE: &str = "realm";

/// Gives a server the mode and its classes of entity.
pub fn register(server: ServerBuilder) -> ServerBuilder {
    server.class::<fixtures::Fixture>().mode(mode::RealmMode)
}

/// Gives a client its effects.
pub fn register_effects(client: Client) -> Client {
    effects::ALL.into_iter().fold(client, |client, (name, effect)| client.with_effect(name, effect))
}
