//! The thread that does the I/O, so that neither a tick nor a frame ever waits for a socket.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tokio::runtime::{Builder, Handle};
use tokio::sync::{oneshot, watch};
use tokio::task::AbortHandle;
use tokio::time::{sleep, timeout};

use super::link::LINGER;
use super::{Dispatch, Error};

/// Time for the packets that close connections to leave.
const LAST_PACKETS: Duration = Duration::from_millis(20);

/// Runs any number of listeners and connections. Drop their links first: dropping this gives those a moment to
/// deliver their last messages, and then ends them all.
pub struct Network {
    pub(super) tasks: Tasks,
    /// Dropping the sender stops the thread.
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

/// A way to run things on the thread. Once that has stopped, they are dropped instead.
#[derive(Clone)]
pub(super) struct Tasks {
    pub runtime: Handle,
    pub dispatch: Dispatch,
    /// Its receivers are the tasks that the thread waits for as it stops.
    awaited: watch::Sender<()>,
}

/// Something that the network's thread is doing. Dropping it gives that up.
pub struct Pending<T> {
    outcome: mpsc::Receiver<Result<T, Error>>,
    task: AbortHandle,
}

impl Network {
    /// Starts the thread. It opens no socket.
    pub fn start() -> Result<Self, Error> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let dispatch = Dispatch::default();
        runtime.spawn(dispatch.clone().run());
        let tasks = Tasks { runtime: runtime.handle().clone(), dispatch, awaited: watch::Sender::new(()) };
        let ((running, stopped), awaited) = (oneshot::channel(), tasks.awaited.clone());
        let thread = thread::Builder::new().name("network".into()).spawn(move || {
            runtime.block_on(async {
                let _ = stopped.await;
                let _ = timeout(LINGER + LAST_PACKETS, awaited.closed()).await;
                sleep(LAST_PACKETS).await;
            });
            // A name may still be being looked up, which cannot be interrupted.
            runtime.shutdown_background();
        })?;
        Ok(Self { tasks, thread: Some((running, thread)) })
    }

    /// For a thread that sends on many links at once.
    pub fn dispatch(&self) -> Dispatch {
        self.tasks.dispatch.clone()
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        if let Some((running, thread)) = self.thread.take() {
            drop(running);
            let _ = thread.join();
        }
    }
}

impl Tasks {
    pub fn spawn_awaited(&self, task: impl Future<Output = ()> + Send + 'static) {
        let awaited = self.awaited.subscribe();
        self.runtime.spawn(async move {
            task.await;
            drop(awaited);
        });
    }

    pub fn begin<T: Send + 'static>(
        &self,
        task: impl Future<Output = Result<T, Error>> + Send + 'static,
    ) -> Pending<T> {
        let (sender, outcome) = mpsc::channel();
        Pending { outcome, task: self.runtime.spawn(async move { drop(sender.send(task.await)) }).abort_handle() }
    }
}

impl<T> Pending<T> {
    /// The outcome, if it comes within `patience`, which may be zero. It is given once.
    pub fn wait(&mut self, patience: Duration) -> Option<Result<T, Error>> {
        match self.outcome.recv_timeout(patience) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => Some(Err(Error::Closed)),
        }
    }
}

impl<T> Drop for Pending<T> {
    fn drop(&mut self) {
        self.task.abort();
    }
}
