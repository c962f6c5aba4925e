//! The one queue of all that is going to happen to entities.

use std::collections::BTreeMap;

use sconce_shared::{TICKS_PER_SECOND, Tick};

use crate::{EntityId, Signal};

/// How many signals may cause one another within a tick. A longer chain is taken for a cycle.
const MAX_CHAIN: u32 = 256;
/// How many may be sent in one tick, and how many events may be waiting. These stop cycles that branch.
const MAX_SIGNALS: usize = 65_536;

/// An event's place in the queue: its tick, and then the order in which it was posted.
pub(crate) type Ticket = (Tick, u64);

#[derive(Clone, Debug)]
pub(crate) enum Happening {
    Start,
    Think,
    Touch,
    Use,
    Signal(Signal),
    Blocked {
        is_new: bool,
    },
    Damage(i32),
    /// The entity's `delay` has passed.
    FireTargets,
}

#[derive(Debug)]
pub(crate) struct Event {
    pub to: EntityId,
    pub what: Happening,
    pub activator: Option<EntityId>,
}

#[derive(Debug, Default)]
pub(crate) struct Events {
    /// Each with the number of events in its tick that led to it.
    waiting: BTreeMap<Ticket, (Event, u32)>,
    posted: u64,
    /// The length of the chain that the running event ends.
    chain: u32,
    signals_this_tick: usize,
}

impl Events {
    /// For events that cannot multiply.
    pub fn post(&mut self, now: Tick, delay_ticks: u32, event: Event) -> Ticket {
        self.posted += 1;
        let ticket = (now.after(delay_ticks.into()), self.posted);
        self.waiting.insert(ticket, (event, if delay_ticks == 0 { self.chain + 1 } else { 0 }));
        ticket
    }

    /// Counts one signal against the limits. False if it is not to be sent.
    pub fn admit_signal(&mut self) -> bool {
        self.signals_this_tick += 1;
        self.chain < MAX_CHAIN && self.signals_this_tick.max(self.waiting.len()) < MAX_SIGNALS
    }

    pub fn cancel(&mut self, ticket: Ticket) {
        self.waiting.remove(&ticket);
    }

    /// The next event that is due. `None` ends the tick.
    pub fn next(&mut self, now: Tick) -> Option<Event> {
        let Some(due) = self.waiting.first_entry().filter(|first| first.key().0 <= now) else {
            (self.chain, self.signals_this_tick) = (0, 0);
            return None;
        };
        let event;
        (event, self.chain) = due.remove();
        Some(event)
    }
}

/// A time in whole ticks. One that is negative is none.
pub(crate) fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}
