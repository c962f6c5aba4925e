//! A bad connection, simulated in virtual time.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::{Event, Link, Loopback, MAX_QUEUED_DATAGRAMS, loopback};

/// How long after its round trip a sender takes a reliable message for lost: the time until a later packet shows it.
const RESEND_DELAY: Duration = Duration::from_millis(25);
/// So that even a line that loses every datagram delivers.
const MAX_RESENDS: usize = 8;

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
    pub(crate) round_trip: Duration,
    jitter: Duration,
    loss: f64,
}

impl Line {
    /// A line with this round-trip time, half of it each way.
    pub fn lag_ms(round_trip_ms: u64) -> Self {
        Self { round_trip: Duration::from_millis(round_trip_ms), ..Self::default() }
    }

    /// Delays each message by up to this much more, so that some datagrams overtake others.
    pub fn with_jitter_ms(self, jitter_ms: u64) -> Self {
        Self { jitter: Duration::from_millis(jitter_ms), ..self }
    }

    /// Loses this share of packets, from 0 to 1. A reliable message is sent again, and holds up those behind it.
    pub fn with_loss(self, loss: f64) -> Self {
        Self { loss, ..self }
    }

    /// Two ends of such a line. The same seed delays and loses the same datagrams.
    pub fn connect(self, clock: &VirtualClock, seed: u64) -> (LineEnd, LineEnd) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut end = |wire| LineEnd { line: self, wire, clock: clock.clone(), incoming: Leg::new(random.fork()) };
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
    incoming: Leg,
}

/// What is on its way along a line in one direction.
#[derive(Debug)]
pub(crate) struct Leg {
    random: fastrand::Rng,
    /// By when each is due, and then in the order sent.
    in_flight: BTreeMap<(Duration, u64), Event>,
    sent: u64,
    last_reliable_due: Duration,
}

impl Leg {
    pub fn new(random: fastrand::Rng) -> Self {
        Self { random, in_flight: BTreeMap::new(), sent: 0, last_reliable_due: Duration::ZERO }
    }

    pub fn has_room(&self) -> bool {
        self.in_flight.len() < MAX_QUEUED_DATAGRAMS
    }

    pub fn send(&mut self, event: Event, line: Line, now: Duration) {
        let mut due = now + line.round_trip / 2 + line.jitter.mul_f64(self.random.f64());
        let losses = (0..MAX_RESENDS).take_while(|_| self.random.f64() < line.loss).count() as u32;
        match event {
            Event::Datagram(_) if losses > 0 => return,
            Event::Datagram(_) => {}
            Event::Reliable(_) => {
                due = (due + (line.round_trip + RESEND_DELAY) * losses).max(self.last_reliable_due);
                self.last_reliable_due = due;
            }
            Event::Closed => due = self.in_flight.last_key_value().map_or(due, |(last, _)| due.max(last.0)),
        }
        self.sent += 1;
        self.in_flight.insert((due, self.sent), event);
    }

    /// Sends along it what has come in on `link`.
    pub fn draw_from(&mut self, link: &mut impl Link, line: Line, now: Duration) {
        while self.has_room()
            && let Some(event) = link.poll()
        {
            self.send(event, line, now);
        }
    }

    /// The next thing to have crossed by `now`.
    pub fn receive(&mut self, now: Duration) -> Option<Event> {
        self.in_flight.first_entry().filter(|next| next.key().0 <= now).map(|next| next.remove())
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
        self.incoming.draw_from(&mut self.wire, self.line, now);
        self.incoming.receive(now)
    }

    fn round_trip(&self) -> Duration {
        self.line.round_trip
    }
}
