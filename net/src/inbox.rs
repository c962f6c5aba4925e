//! What has arrived at one end of a link, and has yet to be polled.

use std::collections::VecDeque;

use crate::{Event, MAX_DATAGRAM_BYTES};

/// How many datagrams wait for an end that does not poll. Past this the oldest are lost, as the newest matter most.
pub const MAX_QUEUED_DATAGRAMS: usize = 256;

/// How much reliable data waits for an end that does not poll. Past this the connection closes.
pub const MAX_QUEUED_RELIABLE_BYTES: usize = 64 << 20;

/// Reliable messages are read ahead of datagrams. Once it is closed, nothing more gets in.
#[derive(Debug, Default)]
pub(crate) struct Inbox {
    datagrams: VecDeque<Vec<u8>>,
    reliable: VecDeque<Vec<u8>>,
    reliable_bytes: usize,
    pub is_closed: bool,
    has_reported_closed: bool,
}

/// What a queued message takes up. Its handle counts, so that empty messages are bounded too.
pub(crate) fn footprint(message: &[u8]) -> usize {
    message.len() + size_of::<Vec<u8>>()
}

impl Inbox {
    pub fn put_datagram(&mut self, bytes: &[u8]) {
        if self.is_closed || bytes.len() > MAX_DATAGRAM_BYTES {
            return;
        }
        if self.datagrams.len() == MAX_QUEUED_DATAGRAMS {
            self.datagrams.pop_front();
        }
        self.datagrams.push_back(bytes.to_vec());
    }

    /// False if it is closed, or would hold more than `max_bytes`.
    pub fn put_reliable(&mut self, message: Vec<u8>, max_bytes: usize) -> bool {
        let fits = !self.is_closed && self.reliable_bytes + footprint(&message) <= max_bytes;
        if fits {
            self.reliable_bytes += footprint(&message);
            self.reliable.push_back(message);
        }
        fits
    }

    pub fn take(&mut self) -> Option<Event> {
        if let Some(message) = self.reliable.pop_front() {
            self.reliable_bytes -= footprint(&message);
            return Some(Event::Reliable(message));
        }
        if let Some(datagram) = self.datagrams.pop_front() {
            return Some(Event::Datagram(datagram));
        }
        (self.is_closed && !std::mem::replace(&mut self.has_reported_closed, true)).then_some(Event::Closed)
    }
}
