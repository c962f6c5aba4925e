//! The authority over a Sconce game: its entities, their physics and scripts, and the clients that steer some of them.
//!
//! A [`Server`] is a [`ServerGame`](sconce_shared::ServerGame). It reads no clock, and no file but a level it is told
//! to start and that level's scripts. A mod adds its own [`Class`]es and [`Mode`]s through [`Server::builder`].

mod audit;
mod class;
mod classes;
mod connection;
mod console;
mod entity;
mod events;
mod interest;
pub mod manual;
mod me;
mod mode;
mod physics;
mod registry;
mod save;
mod script;
mod server;
pub mod service;
mod signal;
mod world;

pub use class::Class;
pub use entity::{Common, Entity, EntityId, Usage};
pub use me::Me;
pub use mode::Mode;
pub use script::LUA_DEFINITIONS;
pub use server::{Server, ServerBuilder};
pub use signal::{Signal, TRIGGER};
pub use world::World;

/// The sources that define what crosses into a game module. Its fingerprint is made from them.
#[doc(hidden)]
pub const CROSSING: &[&str] = &[include_str!("manual.rs")];
