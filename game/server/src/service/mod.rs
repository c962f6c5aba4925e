//! Code that runs beside a level for as long as a mode is played on it, and has the players in its charge.

mod hall;

use std::sync::Arc;

use sconce_formats::Files;
use sconce_shared::message::{Bulletin, Change};
use sconce_shared::movement::Pawn;
use sconce_shared::{Buttons, ClientId, CommandError, GameError, Rules, Tick};

pub use self::hall::Hall;
use crate::EntityId;

/// What a [`Mode`](crate::Mode) may bring, to keep a world of its own.
///
/// In a level that has one, a client's player is out of play and nameless until it [admits](Hall::admit) them, all that
/// they type goes to it, the dead lie until it [revives](Hall::revive) them, and the game cannot be saved.
pub trait Service: Send {
    /// Runs once in each tick, after the entities and before clients are told. `calls` are those since the last.
    fn tick(&mut self, hall: Hall<'_>, calls: Vec<Call>);

    /// Runs the console command that has its mode's name, and returns what to print.
    fn command(&mut self, hall: Hall<'_>, arguments: &[&str]) -> Result<String, CommandError>;

    /// The level is over, or the server is.
    fn stop(&mut self, hall: Hall<'_>);
}

/// What a [`Service`] is started with.
#[non_exhaustive]
pub struct Brief<'a> {
    /// The level's short name.
    pub level: &'a str,
    /// The search path that it came from.
    pub files: &'a Arc<dyn Files>,
    /// The host's.
    pub rules: &'a Rules,
}

/// A new service, or why there can be none.
pub type Started = Result<Box<dyn Service>, GameError>;

/// Something that a [`Service`] is told of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Call {
    /// A client has loaded the level, and steers this pawn.
    Arrived(ClientId, EntityId),
    /// One is gone, with its pawn as it last was.
    Left(ClientId, Option<Pawn>),
    /// Its player has typed this after a slash. Plain chat comes as `say TEXT`, and a team's as `team TEXT`.
    Command(ClientId, String),
    /// Another server has sent it here with this.
    Ticket(ClientId, String),
    /// It has sent these bytes, on the channel of this name.
    Mail(ClientId, String, Vec<u8>),
    /// It has asked for too much at once, and been refused.
    Throttled(ClientId),
    /// Its player has pressed these, in this tick.
    Pressed(ClientId, Buttons, Tick),
    /// All through the last second, at least this many of its commands were waiting for their ticks to come.
    Lead(ClientId, i32),
    /// The time for what was [asked for](Hall::remind_after) under this number has come.
    Reminder(u64),
    /// This player has been hurt, perhaps by another, and perhaps to death.
    Hurt(EntityId, Option<EntityId>),
    /// This entity has [something to say](crate::Me::call_service) of this player.
    Used(EntityId, EntityId),
}

/// What passes between a service and the connections.
#[derive(Default)]
pub(crate) struct Mailroom {
    pub calls: Vec<Call>,
    pub dispatches: Vec<(ClientId, Dispatch)>,
}

pub(crate) enum Dispatch {
    Change(Box<Change>),
    Bulletin(Bulletin),
    Enlist,
    Dismiss(String),
}
