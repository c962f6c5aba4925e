//! The byte links that join Sconce's clients and servers.
//!
//! A [`Link`] is one end of a connection. It carries bytes and knows nothing of what they mean.
//! [`loopback`] joins two ends in one process, and a [`Line`] does the same with lag and loss, in virtual time.

mod line;
mod link;
mod loopback;

pub use line::{Line, LineEnd, VirtualClock};
pub use link::{Event, Link, MAX_DATAGRAM_BYTES};
pub use loopback::{Loopback, MAX_QUEUED_DATAGRAMS, MAX_QUEUED_RELIABLE_BYTES, loopback};
