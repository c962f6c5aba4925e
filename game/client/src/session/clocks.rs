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
/// How much faster or slower than true time a clock may run. Nobody notices this much.
const MAX_DILATION: f64 = 0.05;
/// A clock that is further out than this jumps.
const MAX_ERROR_TICKS: f64 = 8.0;

/// How many commands the server should have in hand at the worst: enough for one more loss than has been seen.
const SPARE_ORDERS: f64 = 1.0;
/// The share of packets that may come too late to be drawn between. The others are then guessed at for a moment.
const DRY_SHARE: f64 = 0.04;

#[derive(Default)]
struct Samples(VecDeque<f64>);

impl Samples {
    fn add(&mut self, sample: f64) {
        self.0.push_back(sample);
        if self.0.len() > SAMPLES {
            self.0.pop_front();
        }
    }

    /// The one that all but a share of them are above.
    fn low_water(&self, share: f64) -> Option<f64> {
        let mut samples = Vec::from(self.0.clone());
        let mut at = |share: f64| {
            let place = (share * samples.len() as f64) as usize;
            *samples.select_nth_unstable_by(place, f64::total_cmp).1
        };
        (!self.0.is_empty()).then(|| at(share).max(at(0.5) - MAX_SPREAD_TICKS))
    }
}

/// Keeps a server's queue of this client's commands from running dry, and no longer than that takes.
///
/// The client's *phase* is the number of orders that it has given, less the time.
#[derive(Default)]
pub(super) struct Pacer {
    /// The phase at each of the latest orders, by the count that it made.
    phases: VecDeque<(u64, f64)>,
    orders_heard: u64,
    samples: Samples,
    wanted_phase: Option<f64>,
}

impl Pacer {
    pub fn note_order(&mut self, orders_given: u64, time: f64) {
        self.phases.push_back((orders_given, orders_given as f64 - time));
        if self.phases.len() > SAMPLES {
            self.phases.pop_front();
        }
    }

    pub fn note_status(&mut self, status: &Status) {
        let heard = status.orders_done.saturating_add_signed(status.spare_orders.into());
        // While nothing at all gets through, nothing is learnt of the line.
        let is_silence = std::mem::replace(&mut self.orders_heard, heard) == heard && status.spare_orders < -1;
        let phase = self.phases.iter().rev().find(|&&(given, _)| given <= heard);
        if let Some((_, phase)) = phase.filter(|_| status.orders_done > 0 && !is_silence) {
            self.samples.add(f64::from(status.spare_orders) - phase);
            self.wanted_phase = self.samples.low_water(0.0).map(|low| SPARE_ORDERS - low);
        }
    }

    /// How long the next tick should be, for a client whose last ended at `time`. It is below zero if many are due.
    pub fn tick_length(&self, orders_given: u64, time: f64) -> f64 {
        let lateness = self.wanted_phase.map_or(0.0, |wanted| wanted - (orders_given as f64 - time));
        let least = if self.samples.0.len() < ENOUGH_SAMPLES { 0.0 } else { -MAX_DILATION };
        1.0 - if lateness.abs() > MAX_ERROR_TICKS { lateness } else { lateness.clamp(least, MAX_DILATION) }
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
        self.samples.add(std::mem::replace(&mut self.newest, tick).0 as f64 - time);
        self.wanted_offset = self.samples.low_water(DRY_SHARE).unwrap_or(self.offset);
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
