//! The simulated bad connection.

use std::time::Duration;

use sconce_net::{Event, Line, Link, LiveLine, VirtualClock, loopback};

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
    for number in 0..1200u32 {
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

#[test]
fn a_lost_reliable_message_comes_a_round_trip_late_and_before_the_close() {
    let clock = VirtualClock::default();
    let arrival_ms = |seed| {
        let (mut near, mut far) = Line::lag_ms(100).with_loss(0.5).connect(&clock, seed);
        near.send_reliable(b"last words");
        drop(near);
        let polls = (0..2000).map(|ms| (ms, far.poll())).inspect(|_| clock.advance(Duration::from_millis(1)));
        let (ms, first) = polls.into_iter().find_map(|(ms, event)| Some((ms, event?))).unwrap();
        assert_eq!(first, Event::Reliable(b"last words".to_vec()));
        ms
    };
    let (prompt, late): (Vec<_>, Vec<_>) = (0..100).map(arrival_ms).partition(|&ms| ms == 50);
    assert!((35..65).contains(&prompt.len()) && late.iter().all(|&ms| ms > 150), "{late:?}");
}

#[test]
fn a_live_line_holds_back_both_ways_until_it_is_mended_or_dropped() {
    let (line, (near, mut far)) = (LiveLine::default(), loopback());
    let mut near = line.over(near, 0);
    line.set(Line::lag_ms(3_600_000));
    near.send_reliable(b"out");
    far.send_datagram(b"in");
    assert_eq!((near.poll(), far.poll(), near.round_trip()), (None, None, Duration::from_secs(3600)));

    line.set(Line::default());
    far.send_datagram(b"at once");
    assert_eq!(drain(&mut near), [Event::Datagram(b"at once".to_vec())]);
    drop(near);
    assert_eq!(drain(&mut far), [Event::Reliable(b"out".to_vec()), Event::Closed]);
}
