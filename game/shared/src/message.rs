//! What a client and a server say to each other, and its form in bytes.
//!
//! A client sends a numbered stream of [`Order`]s, and repeats each in every datagram until a [`Snapshot`] says that
//! it was carried out. So both sides carry out the same orders in the same order, whatever the line loses.

use glam::Vec3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::movement::Pawn;
use crate::{Body, BodyId, Command, Course, Cue, GridVec, Hint, LevelId, Sound, TICKS_PER_SECOND, Tick};

/// How late a client may play a tick, and so how much unused time a server keeps for it.
pub const MAX_LATE_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// How long ago the tick of a command may be: the longest stall, and a slow line besides.
pub const MAX_COMMAND_AGE_TICKS: u32 = 2 * MAX_LATE_TICKS;

/// How far ahead of the server the tick of a command may be. A client is ahead only if the server has stalled.
pub const MAX_LEAD_TICKS: u64 = 8;

/// How many orders may await the server: the longest stall, and a second's round trip besides.
pub const MAX_PENDING_ORDERS: usize = (MAX_LATE_TICKS + TICKS_PER_SECOND) as usize;

/// How many orders, at their longest, are sure to fit a datagram.
pub const ORDERS_PER_DATAGRAM: usize = 60;

/// Something for a client's pawn to do. Cheats travel among the commands so that they are predicted like them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Live through one tick.
    Move(Command),
    /// A cheat: be at this place, at rest.
    Place(GridVec),
    /// A cheat: start or stop flying through walls.
    Fly(bool),
}

/// From a client, as a datagram: a run of orders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Orders {
    /// The level they are meant for.
    pub level: LevelId,
    /// How many orders came before these in that level.
    pub first: u64,
    /// The orders.
    pub orders: Vec<Order>,
}

/// From a server, reliably.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Bulletin {
    /// A new level.
    Arrival(Arrival),
    /// What changed in it during a tick.
    Changes(Tick, Vec<Change>),
}

/// Something that happened in a level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// A body is now like this. It may be a new one, or have a model that the level has not shown before.
    Body(BodyId, Body),
    /// A body is as it was, but for its course.
    Course(BodyId, Course),
    /// A body is no more.
    Gone(BodyId),
    /// The light of the entity at this index in the level is now this many times as bright as it was made.
    Light(u32, f32),
    /// Words for this client's player to read.
    Message(String),
    /// This client's player has been turned to face this many degrees left of +X.
    Face(f32),
    /// What this client's player would do with the use key, from now on.
    Hint(Option<Hint>),
    /// An effect begins.
    Cue(Cue),
    /// A sound is played once, at a place.
    Sound(Sound, Vec3),
}

impl Change {
    /// Whether every number in it is. A client refuses one that is not.
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Body(_, body) => body.is_finite(),
            Self::Light(_, number) | Self::Face(number) => number.is_finite(),
            Self::Course(_, course) => course.is_finite(),
            Self::Cue(cue) => cue.is_finite(),
            Self::Sound(sound, origin) => sound.is_finite() && origin.is_finite(),
            Self::Gone(_) | Self::Message(_) | Self::Hint(_) => true,
        }
    }
}

/// The client's player is now in this level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    /// The level's file on the search path.
    pub file: String,
    /// Whether this client may cheat.
    pub cheats: bool,
    /// It is the level that they were in, edited, and they are where they were.
    pub is_edit: bool,
    /// What the level's entities look like and block.
    pub bodies: Vec<(BodyId, Body)>,
    /// The lights that have been switched or dimmed, as in [`Change::Light`].
    pub lights: Vec<(u32, f32)>,
    /// As in [`Change::Hint`].
    pub hint: Option<Hint>,
    /// How things stand.
    pub snapshot: Snapshot,
}

/// From a server, as a datagram: how things stand after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The level that it describes.
    pub level: LevelId,
    /// The moment that it describes.
    pub tick: Tick,
    /// How many of the client's orders have been carried out.
    pub orders_done: u64,
    /// The client's pawn after them.
    pub pawn: Pawn,
    /// The tick that the last of them was for.
    pub pawn_tick: Tick,
    /// That pawn's health.
    pub health: i32,
}

/// Why bytes are not a message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WireError {
    /// They are cut short or garbled.
    #[error("a message is cut short or garbled")]
    Malformed,
    /// They hold something that no honest sender would say.
    #[error("a message holds {0}")]
    Invalid(&'static str),
}

/// Something with a checked form in bytes.
pub trait Message: Serialize + DeserializeOwned {
    /// Refuses the values that its types allow and the game does not.
    fn check(&self) -> Result<(), WireError> {
        Ok(())
    }

    /// Its bytes.
    fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("plain data always has a wire form")
    }

    /// Reads bytes from anyone.
    fn decode(bytes: &[u8]) -> Result<Self, WireError> {
        match postcard::take_from_bytes::<Self>(bytes) {
            Ok((message, [])) => message.check().map(|()| message),
            _ => Err(WireError::Malformed),
        }
    }
}

impl Message for Snapshot {}

impl Message for Orders {
    fn check(&self) -> Result<(), WireError> {
        (self.orders.len() <= ORDERS_PER_DATAGRAM).then_some(()).ok_or(WireError::Invalid("too many orders"))
    }
}

impl Message for Bulletin {
    fn check(&self) -> Result<(), WireError> {
        let is_finite = match self {
            Self::Arrival(Arrival { bodies, lights, .. }) => {
                bodies.iter().all(|(_, body)| body.is_finite()) && lights.iter().all(|(_, level)| level.is_finite())
            }
            Self::Changes(_, changes) => changes.iter().all(Change::is_finite),
        };
        is_finite.then_some(()).ok_or(WireError::Invalid("a number that is not finite"))
    }
}
