//! A connection within one process.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::{Event, Link, MAX_DATAGRAM_BYTES};

/// How many datagrams wait for an end that does not poll. Past this the oldest are lost, as the newest matter most.
pub const MAX_QUEUED_DATAGRAMS: usize = 256;

/// How much reliable data waits for an end that does not poll. Past this the connection closes.
pub const MAX_QUEUED_RELIABLE_BYTES: usize = 64 << 20;

/// Two ends of a connection with no delay. They may live on different threads.
pub fn loopback() -> (Loopback, Loopback) {
    let pipe = Arc::<Mutex<Pipe>>::default();
    let end = |side| Loopback { pipe: Arc::clone(&pipe), side, reported_closed: false };
    (end(0), end(1))
}

/// One end of a [`loopback`] connection. Reliable messages are read ahead of datagrams.
#[derive(Debug)]
pub struct Loopback {
    pipe: Arc<Mutex<Pipe>>,
    side: usize,
    reported_closed: bool,
}

#[derive(Debug, Default)]
struct Pipe {
    inboxes: [Inbox; 2],
    closed: bool,
}

#[derive(Debug, Default)]
struct Inbox {
    datagrams: VecDeque<Vec<u8>>,
    reliable: VecDeque<Vec<u8>>,
    reliable_bytes: usize,
}

/// What a queued message takes up. Its handle counts, so that empty messages are bounded too.
fn footprint(message: &[u8]) -> usize {
    message.len() + size_of::<Vec<u8>>()
}

impl Loopback {
    fn pipe(&self) -> MutexGuard<'_, Pipe> {
        self.pipe.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Link for Loopback {
    fn send_datagram(&mut self, bytes: &[u8]) {
        let mut pipe = self.pipe();
        if pipe.closed || bytes.len() > MAX_DATAGRAM_BYTES {
            return;
        }
        let datagrams = &mut pipe.inboxes[1 - self.side].datagrams;
        if datagrams.len() == MAX_QUEUED_DATAGRAMS {
            datagrams.pop_front();
        }
        datagrams.push_back(bytes.to_vec());
    }

    fn send_reliable(&mut self, bytes: &[u8]) {
        let Pipe { inboxes, closed } = &mut *self.pipe();
        let inbox = &mut inboxes[1 - self.side];
        *closed |= inbox.reliable_bytes + footprint(bytes) > MAX_QUEUED_RELIABLE_BYTES;
        if !*closed {
            inbox.reliable_bytes += footprint(bytes);
            inbox.reliable.push_back(bytes.to_vec());
        }
    }

    fn poll(&mut self) -> Option<Event> {
        let mut pipe = self.pipe();
        let inbox = &mut pipe.inboxes[self.side];
        if let Some(message) = inbox.reliable.pop_front() {
            inbox.reliable_bytes -= footprint(&message);
            return Some(Event::Reliable(message));
        }
        if let Some(datagram) = inbox.datagrams.pop_front() {
            return Some(Event::Datagram(datagram));
        }
        let newly_closed = pipe.closed && !self.reported_closed;
        drop(pipe);
        self.reported_closed |= newly_closed;
        newly_closed.then_some(Event::Closed)
    }

    fn round_trip(&self) -> Duration {
        Duration::ZERO
    }
}

impl Drop for Loopback {
    fn drop(&mut self) {
        self.pipe().closed = true;
    }
}
