//! What links deliver, lose and refuse.

mod line;
mod loopback;
#[cfg(feature = "quic")]
mod quic;

use sconce_net::{Event, Link};

fn drain(link: &mut impl Link) -> Vec<Event> {
    std::iter::from_fn(|| link.poll()).collect()
}
