//! The one queue of all that is going to happen to entities.

use std::collections::BTreeMap;

use sconce_shared::{TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

use crate::script::Call;
use crate::{EntityId, Signal};

/// How many signals may cause one another within a tick. A longer chain is taken for a cycle.
const MAX_CHAIN: u32 = 256;
/// How many may be sent in one tick. This stops a cycle that branches.
const MAX_SIGNALS: usize = 65_536;
/// And this one that branches slowly. It leaves room for every entity of the largest level to have thinks waiting.
const MAX_WAITING: usize = 4 * MAX_SIGNALS;

/// An event's place in the queue: its tick, and then the order in which it was posted.
pub(crate) type Ticket = (Tick, u64);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Happening {
    Start,
    Revisit,
    Think,
    Touch,
    Use,
    LetGo,
    Signal(Signal),
    /// It was last clear of the activator in the tick before this one.
    Blocked(Tick),
    Damage(i32),
    /// The entity's `delay` has passed.
    FireTargets,
    Script(Call),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Event {
    pub to: EntityId,
    pub what: Happening,
    pub activator: Option<EntityId>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Events {
    /// Each with the number of events in its tick that led to it.
    waiting: BTreeMap<Ticket, (Event, u32)>,
    posted: u64,
    /// The length of the chain that the running event ends.
    #[serde(skip)]
    chain: u32,
    #[serde(skip)]
    signals_this_tick: usize,
}

impl Events {
    /// For events that cannot multiply.
    pub fn post(&mut self, now: Tick, delay_ticks: u32, event: Event) -> Ticket {
        self.posted = self.posted.wrapping_add(1);
        let ticket = (now.after(delay_ticks.into()), self.posted);
        self.waiting.insert(ticket, (event, if delay_ticks == 0 { self.chain.saturating_add(1) } else { 0 }));
        ticket
    }

    /// Counts one signal against the limits. False if it is not to be sent.
    pub fn admit_signal(&mut self) -> bool {
        self.signals_this_tick += 1;
        self.chain < MAX_CHAIN && self.signals_this_tick < MAX_SIGNALS && self.waiting.len() < MAX_WAITING
    }

    pub fn cancel(&mut self, ticket: Ticket) -> Option<Event> {
        self.waiting.remove(&ticket).map(|(event, _)| event)
    }

    /// Moves an event later, and returns its new ticket.
    pub fn postpone(&mut self, ticket: Ticket, delay_ticks: u32) -> Option<Ticket> {
        self.cancel(ticket).map(|event| self.post(ticket.0, delay_ticks, event))
    }

    pub fn waiting(&self) -> impl ExactSizeIterator<Item = (Ticket, &Event)> {
        self.waiting.iter().map(|(&ticket, (event, _))| (ticket, event))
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

/// What harms for as long as it lasts does so in these ticks, ten times a second.
pub(crate) fn harms_at(tick: Tick) -> bool {
    tick.0.is_multiple_of(u64::from(TICKS_PER_SECOND) / 10)
}
