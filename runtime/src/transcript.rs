//! A copy of what any thread prints or logs, on its way to the drop-down console.

use std::{
    collections::VecDeque,
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
};

use sconce_shared::ConsoleEvent;

/// More than the console keeps would be of no use.
const MAX_WAITING: usize = 8192;

/// What a new client's console begins with.
const MAX_REPLAYED: usize = 1024;

static TAKEN: Mutex<VecDeque<ConsoleEvent>> = Mutex::new(VecDeque::new());
/// Nothing is kept until there is a console to show it.
static WAITING: Mutex<Option<VecDeque<ConsoleEvent>>> = Mutex::new(None);

pub fn start() {
    waiting().get_or_insert_default();
}

pub fn record(event: ConsoleEvent) {
    if let Some(waiting) = &mut *waiting() {
        if waiting.len() == MAX_WAITING {
            waiting.pop_front();
        }
        waiting.push_back(event);
    }
}

/// What has been recorded since the last call.
pub fn take() -> VecDeque<ConsoleEvent> {
    let (events, mut taken) = (waiting().as_mut().map(mem::take).unwrap_or_default(), lock(&TAKEN));
    taken.extend(events.iter().cloned());
    let excess = taken.len().saturating_sub(MAX_REPLAYED);
    taken.drain(..excess);
    events
}

/// The latest of what has been taken.
pub fn replay() -> VecDeque<ConsoleEvent> {
    lock(&TAKEN).clone()
}

fn waiting() -> MutexGuard<'static, Option<VecDeque<ConsoleEvent>>> {
    lock(&WAITING)
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
