//! What links deliver, lose and refuse.

mod line;
mod loopback;

use sconce_net::{Event, Link};

fn drain(link: &mut impl Link) -> Vec<Event> {
    std::iter::from_fn(|| link.poll()).collect()
}
