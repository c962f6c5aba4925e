//! A connection within one process.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::inbox::Inbox;
use crate::{Event, Link, MAX_QUEUED_RELIABLE_BYTES, lock};

/// Two ends of a connection with no delay. They may live on different threads.
pub fn loopback() -> (Loopback, Loopback) {
    let inboxes = Arc::default();
    let end = |side| Loopback { inboxes: Arc::clone(&inboxes), side };
    (end(0), end(1))
}

/// One end of a [`loopback`] connection. Reliable messages are read ahead of datagrams.
#[derive(Debug)]
pub struct Loopback {
    inboxes: Arc<Mutex<[Inbox; 2]>>,
    side: usize,
}

impl Loopback {
    fn close(&self) {
        lock(&self.inboxes).iter_mut().for_each(|inbox| inbox.is_closed = true);
    }
}

impl Link for Loopback {
    fn send_datagram(&mut self, bytes: &[u8]) {
        lock(&self.inboxes)[1 - self.side].put_datagram(bytes);
    }

    fn send_reliable(&mut self, bytes: &[u8]) {
        let fits = lock(&self.inboxes)[1 - self.side].put_reliable(bytes.to_vec(), MAX_QUEUED_RELIABLE_BYTES);
        if !fits {
            self.close();
        }
    }

    fn poll(&mut self) -> Option<Event> {
        lock(&self.inboxes)[self.side].take()
    }

    fn round_trip(&self) -> Duration {
        Duration::ZERO
    }
}

impl Drop for Loopback {
    fn drop(&mut self) {
        self.close();
    }
}
