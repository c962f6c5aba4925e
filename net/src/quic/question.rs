//! A client's question and the server's answer, on a stream of their own.
//!
//! Each way there is one message, and the server puts another before its own: empty, or why there is no answer.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use quinn::{RecvStream, SendStream};
use tokio::sync::oneshot;

use super::error::printable;
use super::{Error, MAX_CLIENT_MESSAGE_BYTES, Peer, Pending, frame};

/// How many of a client's questions a server has at once. More wait their turn at the client.
pub const MAX_OPEN_QUESTIONS: usize = 16;
const MAX_REFUSAL_BYTES: usize = 4 << 10;

/// What a client has asked. Dropping it refuses it.
pub struct Question {
    /// Who asks.
    pub peer: Peer,
    /// What.
    pub bytes: Vec<u8>,
    reply: oneshot::Sender<Result<Arc<Vec<u8>>, String>>,
}

/// An answer on its way. Dropping it takes the question back.
pub struct Answer {
    pending: Pending<Vec<u8>>,
    received: Arc<AtomicUsize>,
}

impl Question {
    /// Sends the answer, or the reason for none. The bytes are shared, so that many clients cost one copy.
    pub fn reply(self, answer: Result<Arc<Vec<u8>>, String>) {
        let _ = self.reply.send(answer);
    }

    /// Reads one from its stream, gives it to `deliver`, and sends what comes of that.
    pub(super) async fn serve(
        peer: &Peer,
        (mut send, mut receive): (SendStream, RecvStream),
        deliver: impl FnOnce(Self),
    ) -> Result<(), Error> {
        let (bytes, (reply, answer)) = (frame::read(&mut receive, MAX_CLIENT_MESSAGE_BYTES).await?, oneshot::channel());
        deliver(Self { peer: peer.clone(), bytes, reply });
        let (answer, _turn) = (answer.await, peer.answering.lock().await);
        match answer {
            Ok(Ok(answer)) => {
                frame::write(&mut send, &[]).await?;
                frame::write(&mut send, &answer).await
            }
            Ok(Err(reason)) if !reason.is_empty() => {
                frame::write(&mut send, printable(reason.as_bytes()).as_bytes()).await
            }
            _ => frame::write(&mut send, b"the server gave no answer").await,
        }
    }
}

impl Peer {
    /// Asks a server something. An answer of more than `max_bytes` is an error.
    pub fn ask(&self, question: Vec<u8>, max_bytes: usize) -> Answer {
        let (connection, received) = (self.connection.clone(), Arc::<AtomicUsize>::default());
        let counter = Arc::clone(&received);
        let pending = self.tasks.begin(async move {
            let (mut send, mut receive) = connection.open_bi().await?;
            frame::write(&mut send, &question).await?;
            drop(send);
            let refusal = frame::read(&mut receive, MAX_REFUSAL_BYTES).await?;
            if !refusal.is_empty() {
                return Err(Error::Refused(printable(&refusal)));
            }
            frame::read_counted(&mut receive, max_bytes, |bytes| counter.store(bytes, Ordering::Relaxed)).await
        });
        Answer { pending, received }
    }
}

impl Answer {
    /// As [`Pending::wait`].
    pub fn wait(&mut self, patience: Duration) -> Option<Result<Vec<u8>, Error>> {
        self.pending.wait(patience)
    }

    /// How much of it has come.
    pub fn received_bytes(&self) -> usize {
        self.received.load(Ordering::Relaxed)
    }
}
