//! The one queue of all that is going to happen to entities.

use std::collections::BTreeMap;

use sconce_shared::{TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};

use crate::script::Call;
use crate::world::Blast;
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
    MonsterTouch,
    Use,
    LetGo,
    Signal(Signal),
    /// It was last clear of the activator in the tick before this one.
    Blocked(Tick),
    Damage(i32),
    /// An entity's `delay` has passed. This is for the level, as that entity may be gone by now.
    Fire(Box<Firing>),
    /// So is this: a blast that had to wait its turn.
    Blast(Blast),
    Script(Call),
    /// For the level's service.
    Reminder(u64),
}

/// What an entity does when it fires.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Firing {
    pub sender: EntityId,
    pub message: String,
    pub killtarget: String,
    pub target: String,
}

impl Happening {
    fn sender(&self) -> Option<EntityId> {
        match self {
            Self::Signal(signal) => signal.sender,
            Self::Fire(firing) => Some(firing.sender),
            _ => None,
        }
    }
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
    #[serde(skip)]
    has_overflowed: bool,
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
        self.has_overflowed |= self.room() == 0;
        let is_admitted = self.room() > 0 && self.chain < MAX_CHAIN;
        self.signals_this_tick += 1;
        is_admitted
    }

    /// How many more signals this tick may have.
    pub fn room(&self) -> usize {
        MAX_SIGNALS.saturating_sub(self.signals_this_tick).min(MAX_WAITING.saturating_sub(self.waiting.len()))
    }

    /// A cycle with a delay in it would fill every tick to the limit for ever, and crowd out all else. So those who
    /// have the most signals on their way lose them.
    fn silence_the_busiest(&mut self) {
        let mut counts = BTreeMap::<_, usize>::new();
        let senders = self.waiting.values().filter_map(|(event, _)| event.what.sender());
        senders.for_each(|sender| *counts.entry(sender).or_default() += 1);
        let total: usize = counts.values().sum();
        if total >= MAX_SIGNALS / 4 {
            let mean = total / counts.len();
            self.waiting.retain(|_, (event, _)| event.what.sender().is_none_or(|sender| counts[&sender] < mean));
        }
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
            if std::mem::take(&mut self.has_overflowed) {
                self.silence_the_busiest();
            }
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
