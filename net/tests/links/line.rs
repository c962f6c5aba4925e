//! The simulated bad connection.

use std::time::Duration;

use sconce_net::{Event, Line, Link, VirtualClock};

use crate::drain;

#[test]
fn a_message_takes_half_the_round_trip() {
    let clock = VirtualClock::default();
    let (mut near, mut far) = Line::lag_ms(100).connect(&clock, 0);
    near.send_reliable(b"hello");
    for _ in 0..50 {
        assert_eq!(far.poll(), None);
        clock.advance(Duration::from_millis(1));
    }
    assert_eq!(far.poll(), Some(Event::Reliable(b"hello".to_vec())));
    assert_eq!(near.round_trip(), Duration::from_millis(100));
}

#[test]
fn datagrams_are_lost_and_reordered_and_reliable_messages_are_not() {
    let clock = VirtualClock::default();
    let (mut near, mut far) = Line::lag_ms(40).with_jitter_ms(30).with_loss(0.25).connect(&clock, 1);
    let (mut datagrams, mut reliable) = (Vec::new(), Vec::new());
    for number in 0..1100u32 {
        if number < 1000 {
            near.send_datagram(&number.to_be_bytes());
            near.send_reliable(&number.to_be_bytes());
        }
        for event in drain(&mut far) {
            match event {
                Event::Datagram(bytes) => datagrams.push(bytes),
                Event::Reliable(bytes) => reliable.push(bytes),
                other => panic!("{other:?}"),
            }
        }
        clock.advance(Duration::from_millis(5));
    }
    assert!((700..800).contains(&datagrams.len()) && !datagrams.is_sorted());
    assert!(reliable.len() == 1000 && reliable.is_sorted());
}
