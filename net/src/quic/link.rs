//! A [`Link`] over a QUIC connection, and the task that keeps it fed.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use quinn::{RecvStream, SendStream, Side};
use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;

use super::dispatch::Parcel;
use super::{Error, Peer, frame};
use crate::inbox::{Inbox, footprint};
use crate::{Event, Link, MAX_DATAGRAM_BYTES, MAX_QUEUED_RELIABLE_BYTES, lock};

/// The longest reliable message or question that a client may send. A longer one closes its connection.
pub const MAX_CLIENT_MESSAGE_BYTES: usize = 4 << 10;
/// How much of a client's messages may wait for a server to poll.
const MAX_QUEUED_CLIENT_BYTES: usize = 64 << 10;
/// How long a dropped link goes on trying to deliver its reliable messages.
pub(super) const LINGER: Duration = Duration::from_secs(1);

/// One end of a connection between machines. When it is dropped, the reliable messages that it was given are still
/// delivered, if that takes no more than a second.
pub struct QuicLink {
    peer: Peer,
    queues: Arc<Queues>,
    outbox: mpsc::UnboundedSender<Vec<u8>>,
    /// Never sent on: dropping it starts the wait for the last messages.
    _held: oneshot::Sender<()>,
}

#[derive(Default)]
struct Queues {
    inbox: Mutex<Inbox>,
    /// This is what bounds the outbox.
    outbox_bytes: AtomicUsize,
}

impl QuicLink {
    /// Takes over a connection whose greeting is done.
    pub(super) fn start(peer: Peer, mut send: SendStream, receive: RecvStream) -> Self {
        let ((outbox, unsent), (held, dropped)) = (mpsc::unbounded_channel(), oneshot::channel());
        let queues = Arc::<Queues>::default();
        let link = Self { peer: peer.clone(), queues: Arc::clone(&queues), outbox, _held: held };
        // It goes ahead of the answers to questions.
        let _ = send.set_priority(1);
        link.peer.tasks.spawn_awaited(async move {
            let given_up = async {
                let _ = dropped.await;
                sleep(LINGER).await;
            };
            // What has arrived is taken in before the end of the connection is noticed elsewhere.
            let end = tokio::select! {
                biased;
                Err(end) = read_reliable(&peer, receive, &queues) => end,
                Err(end) = read_datagrams(&peer, &queues) => end,
                Err(end) = write_reliable(&mut send, unsent, &queues) => end,
                () = given_up => Error::Closed,
            };
            peer.close(&end);
            lock(&queues.inbox).is_closed = true;
        });
        link
    }

    /// The other end.
    pub fn peer(&self) -> &Peer {
        &self.peer
    }
}

async fn read_reliable(peer: &Peer, mut stream: RecvStream, queues: &Queues) -> Result<(), Error> {
    let (max_message_bytes, max_queued_bytes) = match peer.connection.side() {
        Side::Server => (MAX_CLIENT_MESSAGE_BYTES, MAX_QUEUED_CLIENT_BYTES),
        Side::Client => (MAX_QUEUED_RELIABLE_BYTES, MAX_QUEUED_RELIABLE_BYTES),
    };
    loop {
        let message = frame::read(&mut stream, max_message_bytes).await?;
        if !lock(&queues.inbox).put_reliable(message, max_queued_bytes) {
            return Err(Error::fault("messages came faster than they were read"));
        }
    }
}

async fn read_datagrams(peer: &Peer, queues: &Queues) -> Result<(), Error> {
    loop {
        let datagram = peer.connection.read_datagram().await?;
        lock(&queues.inbox).put_datagram(&datagram);
    }
}

/// Once the link is dropped, this ends the stream. Closing is left to the other end, when it has read that far.
async fn write_reliable(
    stream: &mut SendStream,
    mut unsent: mpsc::UnboundedReceiver<Vec<u8>>,
    queues: &Queues,
) -> Result<(), Error> {
    while let Some(message) = unsent.recv().await {
        frame::write(stream, &message).await?;
        queues.outbox_bytes.fetch_sub(footprint(&message), Ordering::Relaxed);
    }
    let _ = stream.finish();
    Ok(())
}

impl Link for QuicLink {
    fn send_datagram(&mut self, bytes: &[u8]) {
        if bytes.len() <= MAX_DATAGRAM_BYTES {
            self.peer.tasks.dispatch.send(Parcel::Datagram(self.peer.connection.clone(), bytes.into()));
        }
    }

    fn send_reliable(&mut self, bytes: &[u8]) {
        let queued = self.queues.outbox_bytes.fetch_add(footprint(bytes), Ordering::Relaxed) + footprint(bytes);
        if queued > MAX_QUEUED_RELIABLE_BYTES {
            self.peer.break_off("one end is too far behind");
        } else {
            self.peer.tasks.dispatch.send(Parcel::Reliable(self.outbox.clone(), bytes.into()));
        }
    }

    fn poll(&mut self) -> Option<Event> {
        lock(&self.queues.inbox).take()
    }

    fn round_trip(&self) -> Duration {
        self.peer.connection.rtt()
    }
}
