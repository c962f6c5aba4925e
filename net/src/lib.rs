//! The byte links that join Sconce's clients and servers.
//!
//! A [`Link`] is one end of a connection. It carries bytes and knows nothing of what they mean.
//! [`loopback`] joins two ends in one process, and a [`Line`] does the same with lag and loss, in virtual time. A
//! [`LiveLine`] adds those to any link, in real time. With the feature `quic`, the module of that name joins machines.

mod inbox;
mod line;
mod link;
mod live_line;
mod loopback;
#[cfg(feature = "quic")]
pub mod quic;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use inbox::{MAX_QUEUED_DATAGRAMS, MAX_QUEUED_RELIABLE_BYTES};
pub use line::{Line, LineEnd, VirtualClock};
pub use link::{Event, Link, MAX_DATAGRAM_BYTES};
pub use live_line::LiveLine;
pub use loopback::{Loopback, loopback};

/// What is behind our locks is whole between any two statements, so a panic elsewhere does it no harm.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The sources that define what crosses into a game module. Its fingerprint is made from them.
#[doc(hidden)]
pub const CROSSING: &[&str] = &[include_str!("link.rs")];
