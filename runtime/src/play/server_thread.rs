//! The server's own thread, which keeps its tick whatever the window and the GPU are doing.

use std::{
    sync::mpsc::{self, RecvTimeoutError, Sender},
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::{Result, anyhow};
use sconce_shared::TICK;

use super::game::SharedServer;

/// Ticks missed in a shorter stall are made up. After a longer one, as when a laptop sleeps, the world just resumes.
const MAX_CATCH_UP: Duration = Duration::from_secs(1);
/// How often it looks to see whether a pause is over.
const PAUSED_INTERVAL: Duration = Duration::from_millis(5);

pub struct ServerThread {
    /// Never sent on: dropping it wakes the thread, and ends it.
    running: Sender<()>,
    thread: JoinHandle<()>,
}

impl ServerThread {
    pub fn start(server: SharedServer) -> Result<Self> {
        let (running, stopped) = mpsc::channel();
        let thread = thread::Builder::new().name("server".into()).spawn(move || {
            let mut due = server.time().unwrap_or_default();
            let wait = |due: Duration| server.time().map_or(PAUSED_INTERVAL, |now| due.saturating_sub(now));
            while stopped.recv_timeout(wait(due)) == Err(RecvTimeoutError::Timeout) {
                if let Some(now) = server.time().filter(|&now| now >= due) {
                    server.tick_if_released();
                    due = if now - due > MAX_CATCH_UP { now } else { due } + TICK;
                }
            }
        })?;
        Ok(Self { running, thread })
    }

    /// Whether it has ended without being stopped, which only a panic does.
    pub fn has_died(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn stop(self) -> Result<()> {
        drop(self.running);
        self.thread.join().map_err(|_| anyhow!("the server crashed"))
    }
}
