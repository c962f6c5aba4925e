//! How the line has been doing.

use std::collections::VecDeque;
use std::time::Duration;

use sconce_shared::{TICKS_PER_SECOND, Tick};

/// How many of the server's ticks a graph shows.
pub(crate) const GRAPH_TICKS: usize = 3 * TICKS_PER_SECOND as usize;

/// What came of one of the server's ticks.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Bar {
    /// Zero if its packet was lost.
    pub bytes: usize,
    pub is_corrected: bool,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Gauge {
    /// The newest last.
    pub bars: VecDeque<Bar>,
    newest: Tick,
    pub round_trip: Duration,
    /// How far behind the newest snapshot the others are drawn, and how long commands wait at the server.
    pub buffer_ticks: [i32; 2],
}

impl Gauge {
    pub fn note(&mut self, tick: Tick, bar: Bar) {
        let gained = if self.bars.is_empty() { 1 } else { tick.0.saturating_sub(self.newest.0) };
        self.bars.extend((0..gained).take(GRAPH_TICKS).map(|_| Bar::default()));
        self.bars.drain(..self.bars.len().saturating_sub(GRAPH_TICKS));
        self.newest = self.newest.max(tick);
        if let Some(place) = self.bars.iter_mut().nth_back((self.newest.0 - tick.0) as usize) {
            *place = bar;
        }
    }
}
