//! A bad connection, simulated over a real one.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::line::Leg;
use crate::{Event, Line, Link, lock};

/// A [`Line`] that can be changed while links run over it. Clones share it, and the default is perfect.
#[derive(Clone, Debug, Default)]
pub struct LiveLine(Arc<Mutex<Line>>);

impl LiveLine {
    /// Counts for whatever is sent from now on.
    pub fn set(&self, line: Line) {
        *lock(&self.0) = line;
    }

    /// `link`, made worse both ways, on the real clock. What it holds back leaves at a later poll, so poll often.
    pub fn over<L: Link>(&self, link: L, seed: u64) -> impl Link + use<L> {
        let mut random = fastrand::Rng::with_seed(seed);
        let [incoming, outgoing] = [random.fork(), random].map(Leg::new);
        Worsened { link, line: self.clone(), started: Instant::now(), incoming, outgoing }
    }

    fn get(&self) -> Line {
        *lock(&self.0)
    }
}

struct Worsened<L: Link> {
    link: L,
    line: LiveLine,
    started: Instant,
    incoming: Leg,
    outgoing: Leg,
}

impl<L: Link> Worsened<L> {
    fn send(&mut self, event: Event) {
        let now = self.started.elapsed();
        self.outgoing.send(event, self.line.get(), now);
        self.pass_on(now);
    }

    /// What has been held long enough, and whatever there is no room to hold.
    fn pass_on(&mut self, now: Duration) {
        while let Some(event) = self.outgoing.receive(if self.outgoing.has_room() { now } else { Duration::MAX }) {
            match event {
                Event::Datagram(bytes) => self.link.send_datagram(&bytes),
                Event::Reliable(bytes) => self.link.send_reliable(&bytes),
                Event::Closed => {}
            }
        }
    }
}

impl<L: Link> Link for Worsened<L> {
    fn send_datagram(&mut self, bytes: &[u8]) {
        self.send(Event::Datagram(bytes.into()));
    }

    fn send_reliable(&mut self, bytes: &[u8]) {
        self.send(Event::Reliable(bytes.into()));
    }

    fn poll(&mut self) -> Option<Event> {
        let now = self.started.elapsed();
        self.pass_on(now);
        self.incoming.draw_from(&mut self.link, self.line.get(), now);
        self.incoming.receive(now)
    }

    fn round_trip(&self) -> Duration {
        self.link.round_trip() + self.line.get().round_trip
    }
}

impl<L: Link> Drop for Worsened<L> {
    fn drop(&mut self) {
        self.pass_on(Duration::MAX);
    }
}
