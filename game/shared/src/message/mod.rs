//! What a client and a server say to each other, and its form in bytes. `docs/networking.md` tells the whole of it.
//!
//! A client sends a numbered stream of [`Order`]s, and repeats each in every datagram until it is known to have come.
//! A server sends [`Packet`]s, each of which says only what differs from one that the client is known to have. What
//! must arrive once and in order goes reliably: [`Request`]s one way, and [`Bulletin`]s the other.

mod bits;
mod bulletin;
mod channel;
mod orders;
mod request;
mod snapshot;
mod steering;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::bulletin::{Arrival, Bulletin, Change, Terms};
pub use self::channel::{Inbox, Outbox, Packet, Receipt};
pub use self::orders::{ORDERS_PER_DATAGRAM, Order, Orders};
pub use self::request::{MAX_CHAT_CHARACTERS, MAX_MAIL_BYTES, MAX_NAME_CHARACTERS, Request, as_line};
pub use self::snapshot::{Snapshot, Status};
pub use self::steering::Steering;
use crate::TICKS_PER_SECOND;

/// Raise it with any change to a message, or to how a pawn moves. A client and a server must have the same.
pub const PROTOCOL_VERSION: u32 = 3;

/// How late a client may play a tick, and so how much unused time a server keeps for a local one.
pub const MAX_LATE_TICKS: u32 = 2 * TICKS_PER_SECOND;

/// How long ago the tick of a command may be: the longest stall, and a slow line besides.
pub const MAX_COMMAND_AGE_TICKS: u32 = 2 * MAX_LATE_TICKS;

/// How far ahead of the server the tick of a command may be. A client is ahead only if the server has stalled.
pub const MAX_LEAD_TICKS: u64 = 8;

/// How many orders may await the server: the longest stall, and a second's round trip besides.
pub const MAX_PENDING_ORDERS: usize = (MAX_LATE_TICKS + TICKS_PER_SECOND) as usize;

/// How many actors a client is told of at once.
pub const MAX_ACTORS: usize = 1024;

/// How many players a level may have, with those whom no client steers.
pub const MAX_MEMBERS: usize = 8192;

/// In a [crowd](Change::Crowded), how long an actor may go untold of.
pub const MAX_RECKONED_TICKS: u64 = TICKS_PER_SECOND as u64;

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

/// Something with a checked form in bytes, which stands alone.
pub trait Message: Sized {
    /// Its bytes.
    fn encode(&self) -> Vec<u8>;

    /// Reads bytes from anyone.
    fn decode(bytes: &[u8]) -> Result<Self, WireError>;
}

fn to_bytes(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("plain data always has a wire form")
}

fn from_bytes<M: DeserializeOwned>(bytes: &[u8]) -> Result<M, WireError> {
    match postcard::take_from_bytes(bytes) {
        Ok((message, [])) => Ok(message),
        _ => Err(WireError::Malformed),
    }
}

fn require(holds: bool, fault: &'static str) -> Result<(), WireError> {
    holds.then_some(()).ok_or(WireError::Invalid(fault))
}
