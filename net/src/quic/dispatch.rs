//! The way from every link to the network's thread.

use std::mem;
use std::sync::{Arc, Mutex};

use quinn::Connection;
use tokio::sync::{Notify, mpsc};

use crate::lock;

/// Past this, datagrams are lost. It is a second of a full server's, so only a stalled thread gets there.
const MAX_WAITING: usize = 16 << 10;

/// Hands what links send to their [`Network`](super::Network), in order. Clones share it.
#[derive(Clone, Default)]
pub struct Dispatch(Arc<Shared>);

#[derive(Default)]
struct Shared {
    tray: Mutex<Tray>,
    bell: Notify,
}

#[derive(Default)]
struct Tray {
    parcels: Vec<Parcel>,
    batches_open: usize,
}

pub(super) enum Parcel {
    Datagram(Connection, Vec<u8>),
    /// With its link's outbox, which so stays open until it is in.
    Reliable(mpsc::UnboundedSender<Vec<u8>>, Vec<u8>),
}

impl Dispatch {
    /// Wakes the network's thread once for all that is sent during `act`, and not for each message. Where cores are
    /// few, each waking takes the core from the sender, and that can double a server's tick.
    pub fn batch<T>(&self, act: impl FnOnce() -> T) -> T {
        struct Batch<'a>(&'a Shared);
        impl Drop for Batch<'_> {
            fn drop(&mut self) {
                lock(&self.0.tray).batches_open -= 1;
                self.0.bell.notify_one();
            }
        }
        lock(&self.0.tray).batches_open += 1;
        let _batch = Batch(&self.0);
        act()
    }

    pub(super) fn send(&self, parcel: Parcel) {
        let mut tray = lock(&self.0.tray);
        if tray.parcels.len() < MAX_WAITING || matches!(parcel, Parcel::Reliable(..)) {
            tray.parcels.push(parcel);
        }
        if tray.batches_open == 0 {
            drop(tray);
            self.0.bell.notify_one();
        }
    }

    pub(super) async fn run(self) {
        loop {
            self.0.bell.notified().await;
            let parcels = mem::take(&mut lock(&self.0.tray).parcels);
            for parcel in parcels {
                match parcel {
                    Parcel::Datagram(connection, bytes) => drop(connection.send_datagram(bytes.into())),
                    Parcel::Reliable(outbox, bytes) => drop(outbox.send(bytes)),
                }
            }
        }
    }
}
