//! The authority over a Sconce game: its entities, and the clients that steer some of them.
//!
//! A [`Server`] is a [`ServerGame`](sconce_shared::ServerGame). It reads no clock, and no file but a level it is told
//! to start. A mod adds its own [`Class`]es through [`Server::builder`].

mod audit;
mod class;
mod classes;
mod connection;
mod console;
mod entity;
mod events;
mod me;
mod server;
mod signal;
mod world;

pub use class::Class;
pub use entity::{Common, Entity, EntityId};
pub use me::Me;
pub use server::{Server, ServerBuilder};
pub use signal::{Signal, TRIGGER};
pub use world::World;
