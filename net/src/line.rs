//! A bad connection, simulated in virtual time.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::{Event, Link, Loopback, MAX_QUEUED_DATAGRAMS, loopback};

/// A clock that moves only when told to. Clones share the time.
#[derive(Clone, Debug, Default)]
pub struct VirtualClock {
    nanoseconds: Arc<AtomicU64>,
}

impl VirtualClock {
    /// The time since it was made.
    pub fn now(&self) -> Duration {
        Duration::from_nanos(self.nanoseconds.load(Ordering::Relaxed))
    }

    /// Lets time pass.
    pub fn advance(&self, by: Duration) {
        self.nanoseconds.fetch_add(by.as_nanos() as u64, Ordering::Relaxed);
    }
}

/// How bad a simulated connection is. The default is perfect.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Line {
    round_trip: Duration,
    jitter: Duration,
    loss: f64,
}

impl Line {
    /// A line with this round-trip time, half of it each way.
    pub fn lag_ms(round_trip_ms: u64) -> Self {
        Self { round_trip: Duration::from_millis(round_trip_ms), ..Self::default() }
    }

    /// Delays each datagram by up to this much more, so that some overtake others.
    pub fn with_jitter_ms(self, jitter_ms: u64) -> Self {
        Self { jitter: Duration::from_millis(jitter_ms), ..self }
    }

    /// Loses this share of datagrams, from 0 to 1.
    pub fn with_loss(self, loss: f64) -> Self {
        Self { loss, ..self }
    }

    /// Two ends of such a line. The same seed delays and loses the same datagrams.
    pub fn connect(self, clock: &VirtualClock, seed: u64) -> (LineEnd, LineEnd) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut end = |wire| LineEnd {
            line: self,
            wire,
            clock: clock.clone(),
            random: random.fork(),
            in_flight: BTreeMap::new(),
            noticed: 0,
        };
        let (near, far) = loopback();
        (end(near), end(far))
    }
}

/// One end of a [`Line`]. A message's delay runs from the first poll after it was sent, so poll as the clock moves.
#[derive(Debug)]
pub struct LineEnd {
    line: Line,
    wire: Loopback,
    clock: VirtualClock,
    random: fastrand::Rng,
    /// By when each is due, and then in the order sent.
    in_flight: BTreeMap<(Duration, u64), Event>,
    noticed: u64,
}

impl LineEnd {
    /// How long an event takes to cross, or `None` if it is lost.
    fn delay(&mut self, event: &Event) -> Option<Duration> {
        let one_way = self.line.round_trip / 2;
        match event {
            Event::Reliable(_) => Some(one_way),
            Event::Closed => Some(one_way + self.line.jitter),
            Event::Datagram(_) if self.random.f64() < self.line.loss => None,
            Event::Datagram(_) => Some(one_way + self.line.jitter.mul_f64(self.random.f64())),
        }
    }
}

impl Link for LineEnd {
    fn send_datagram(&mut self, bytes: &[u8]) {
        self.wire.send_datagram(bytes);
    }

    fn send_reliable(&mut self, bytes: &[u8]) {
        self.wire.send_reliable(bytes);
    }

    fn poll(&mut self) -> Option<Event> {
        let now = self.clock.now();
        while self.in_flight.len() < MAX_QUEUED_DATAGRAMS
            && let Some(event) = self.wire.poll()
        {
            if let Some(delay) = self.delay(&event) {
                self.noticed += 1;
                self.in_flight.insert((now + delay, self.noticed), event);
            }
        }
        self.in_flight.first_entry().filter(|next| next.key().0 <= now).map(|next| next.remove())
    }

    fn round_trip(&self) -> Duration {
        self.line.round_trip
    }
}
