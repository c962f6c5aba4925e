//! How far ahead of the server to play, and how far behind it to show the others. Times here are in ticks.
//!
//! Both are found the same way. Each packet gives a sample of how much there was to spare, less whatever the client's
//! own clock had to do with that. The clock is then steered so that the worst of the recent samples would only just
//! have been enough. So a steady line is given no slack, and a jittery one as much as it needs.

use std::collections::VecDeque;

use sconce_shared::message::Status;
use sconce_shared::{TICKS_PER_SECOND, Tick};

/// How many samples are kept, and how many it takes before a clock gives up any slack.
const SAMPLES: usize = 5 * TICKS_PER_SECOND as usize;
const ENOUGH_SAMPLES: usize = TICKS_PER_SECOND as usize;
/// A sample that is further than this below the middle one is a hitch, which no buffer should be made to cover.
const MAX_SPREAD_TICKS: f64 = 6.0;
/// So many such in a row are no hitch: the line has changed, and what came before is forgotten.
const MAX_STRAYS: usize = 16;
/// How much faster or slower than true time a clock may run. Nobody notices this much.
const MAX_DILATION: f64 = 0.05;
/// A clock that is further out than this jumps.
const MAX_ERROR_TICKS: f64 = 8.0;

/// How many commands the server should have in hand at the worst: enough for one more loss than has been seen.
const SPARE_ORDERS: f64 = 1.0;
/// The share of packets that may come too late to be drawn between. The others are then guessed at for a moment.
const DRY_SHARE: f64 = 0.04;

#[derive(Default)]
struct Samples {
    recent: VecDeque<f64>,
    /// How many of the last were far from the middle one.
    strays: usize,
}

impl Samples {
    /// Returns the one that all but a share of them are above.
    fn add(&mut self, sample: f64, share: f64) -> f64 {
        self.recent.push_back(sample);
        self.strays = if (sample - self.quantile(0.5)).abs() > MAX_SPREAD_TICKS { self.strays + 1 } else { 0 };
        let kept = if self.strays == MAX_STRAYS { std::mem::take(&mut self.strays) / 2 } else { SAMPLES };
        self.recent.drain(..self.recent.len().saturating_sub(kept));
        self.quantile(share).max(self.quantile(0.5) - MAX_SPREAD_TICKS)
    }

    fn quantile(&self, share: f64) -> f64 {
        let place = (share * self.recent.len() as f64) as usize;
        *Vec::from(self.recent.clone()).select_nth_unstable_by(place, f64::total_cmp).1
    }
}

/// Keeps a server's queue of this client's commands from running dry, and no longer than that takes.
///
/// The client's *phase* is the number of orders that it has given, less the time.
#[derive(Default)]
pub(super) struct Pacer {
    /// The phase at each of the latest commands that were sent on time, by its number.
    phases: VecDeque<(u64, f64)>,
    /// The number of the order that the server was last waiting for, and how many it had in hand.
    awaited: (u64, i32),
    samples: Samples,
    /// The phase to have, and the one below which most commands come too late.
    goal: Option<[f64; 2]>,
}

impl Pacer {
    /// For a command whose tick ended at `time`, and which is sent at `now`.
    pub fn note_order(&mut self, orders_given: u64, time: f64, now: f64) {
        // The client's own hitches say nothing of the line.
        if now - time < MAX_SPREAD_TICKS {
            self.phases.push_back((orders_given.wrapping_sub(1), orders_given as f64 - time));
            self.phases.drain(..self.phases.len().saturating_sub(SAMPLES));
        }
    }

    /// The queue was at its lowest just before an order came.
    pub fn note_status(&mut self, status: &Status) {
        let heard = status.orders_done.saturating_add_signed(status.spare_orders.into());
        let (awaited, spare) = std::mem::replace(&mut self.awaited, (heard, status.spare_orders));
        let phase = self.phases.iter().rev().find(|&&(number, _)| number == awaited);
        if let Some((_, phase)) = phase.filter(|_| heard > awaited && status.orders_done > 1) {
            let low = self.samples.add(f64::from(spare) - phase, 0.0);
            self.goal = Some([SPARE_ORDERS - low, -1.0 - self.samples.quantile(0.5)]);
        }
    }

    /// How long the next tick should be, for a client whose last ended at `time`. It is below zero if many are due.
    pub fn tick_length(&self, orders_given: u64, time: f64) -> f64 {
        let phase = orders_given as f64 - time;
        let (lateness, is_urgent) = self.goal.map_or((0.0, false), |[wanted, least]| (wanted - phase, phase < least));
        let least = if self.samples.recent.len() < ENOUGH_SAMPLES { 0.0 } else { -MAX_DILATION };
        1.0 - if is_urgent || lateness.abs() > MAX_ERROR_TICKS { lateness } else { lateness.clamp(least, MAX_DILATION) }
    }
}

/// The latest moment of the server's that a client can count on having heard of.
pub(super) struct Horizon {
    newest: Tick,
    samples: Samples,
    /// From the client's time to that moment: as it should be, and as it is while it is eased towards that.
    wanted_offset: f64,
    offset: f64,
    time: f64,
}

impl Horizon {
    pub fn new(tick: Tick, time: f64) -> Self {
        let offset = tick.0 as f64 - 1.0 - time;
        Self { newest: tick, samples: Samples::default(), wanted_offset: offset, offset, time }
    }

    /// A newer snapshot has come, and until now the one before it had to do.
    pub fn note_snapshot(&mut self, tick: Tick, time: f64) {
        self.wanted_offset = self.samples.add(std::mem::replace(&mut self.newest, tick).0 as f64 - time, DRY_SHARE);
    }

    pub fn advance(&mut self, time: f64) {
        let (error, most) = (self.wanted_offset - self.offset, MAX_DILATION * (time - self.time).max(0.0));
        self.offset += if error.abs() > MAX_ERROR_TICKS { error } else { error.clamp(-most, most) };
        self.time = time;
    }

    pub fn at(&self, time: f64) -> f64 {
        time + self.offset
    }
}
