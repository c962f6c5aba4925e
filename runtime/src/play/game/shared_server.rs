//! The server, which ticks on one thread and takes console commands from another.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use sconce_net::quic::Dispatch;
use sconce_shared::{Pauses, ServerGame, TICKS_PER_SECOND};
use serde::Serialize;

/// How many of the latest ticks are timed: half a minute's.
const TIMED_TICKS: usize = 30 * TICKS_PER_SECOND as usize;

#[derive(Clone)]
pub struct SharedServer(Arc<Shared>);

struct Shared {
    server: Mutex<Box<dyn ServerGame>>,
    /// From the start of a level until the player can see it, so that no door closes on them while it loads.
    is_held: AtomicBool,
    born: Instant,
    pauses: Mutex<Pauses>,
    tick_ms: Mutex<VecDeque<f32>>,
    dispatch: OnceLock<Dispatch>,
}

/// How long the latest ticks took, by the wall clock.
#[derive(Serialize)]
pub struct TickTimes {
    pub ticks: usize,
    pub mean_ms: f32,
    pub p99_ms: f32,
}

impl SharedServer {
    pub fn new(server: Box<dyn ServerGame>) -> Self {
        let (is_held, pauses, tick_ms, dispatch) = Default::default();
        Self(Arc::new(Shared { server: server.into(), is_held, born: Instant::now(), pauses, tick_ms, dispatch }))
    }

    /// Has all that a tick sends to guests leave together.
    pub(super) fn send_through(&self, dispatch: Dispatch) {
        self.0.dispatch.get_or_init(|| dispatch);
    }

    pub fn lock(&self) -> MutexGuard<'_, Box<dyn ServerGame>> {
        self.0.server.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For what can be left to the next frame, which should not wait for a tick.
    pub fn lock_if_idle(&self) -> Option<MutexGuard<'_, Box<dyn ServerGame>>> {
        self.0.server.try_lock().ok()
    }

    /// Ticks, unless a new level has yet to be released.
    pub fn tick_if_released(&self) {
        let mut server = self.lock();
        if self.0.is_held.load(Ordering::Relaxed) {
            return;
        }
        let mut tick = || {
            let started = Instant::now();
            server.tick();
            started.elapsed()
        };
        let took = match self.0.dispatch.get() {
            Some(dispatch) => dispatch.batch(tick),
            None => tick(),
        };
        let mut times = self.0.tick_ms.lock().unwrap_or_else(PoisonError::into_inner);
        if times.len() == TIMED_TICKS {
            times.pop_front();
        }
        times.push_back(took.as_secs_f32() * 1000.0);
    }

    pub fn tick_times(&self) -> TickTimes {
        let mut times = Vec::from(self.0.tick_ms.lock().unwrap_or_else(PoisonError::into_inner).clone());
        times.sort_by(f32::total_cmp);
        let (ticks, total_ms) = (times.len(), times.iter().fold(0.0, |sum, ms| sum + ms));
        let p99_ms = times.get(ticks * 99 / 100).copied().unwrap_or_default();
        TickTimes { ticks, mean_ms: total_ms / ticks.max(1) as f32, p99_ms }
    }

    /// The time that it goes by, unless it is paused. After a pause its ticks so fall where the client's do.
    pub fn time(&self) -> Option<Duration> {
        let pauses = *self.0.pauses.lock().unwrap_or_else(PoisonError::into_inner);
        (!pauses.is_paused()).then(|| pauses.played(self.0.born.elapsed()))
    }

    pub(super) fn set_paused(&self, is_paused: bool) {
        self.0.pauses.lock().unwrap_or_else(PoisonError::into_inner).set(is_paused, self.0.born.elapsed());
    }

    pub(super) fn hold(&self) {
        self.0.is_held.store(true, Ordering::Relaxed);
    }

    /// Lets time pass in a new level. False if it already did.
    pub fn release(&self) -> bool {
        self.0.is_held.swap(false, Ordering::Relaxed)
    }
}
