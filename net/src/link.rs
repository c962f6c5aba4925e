//! What every connection offers.

use std::time::Duration;

/// The longest datagram. With QUIC's headers, it fits the smallest packet that the internet must carry.
pub const MAX_DATAGRAM_BYTES: usize = 1100;

/// Something that happened on a [`Link`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A datagram arrived.
    Datagram(Vec<u8>),
    /// A reliable message arrived.
    Reliable(Vec<u8>),
    /// The connection is over. This comes once, after everything that arrived.
    Closed,
}

/// One end of a connection. Nothing here blocks, and dropping it closes the connection.
pub trait Link: Send {
    /// Sends bytes that may be lost or overtaken. More than [`MAX_DATAGRAM_BYTES`] are always lost.
    fn send_datagram(&mut self, bytes: &[u8]);

    /// Sends bytes that arrive once, whole and in order. If the other end is too far behind, the connection closes.
    fn send_reliable(&mut self, bytes: &[u8]);

    /// The next thing that has happened, if any.
    fn poll(&mut self) -> Option<Event>;

    /// How long a message and its answer take.
    fn round_trip(&self) -> Duration;
}
