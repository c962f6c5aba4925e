//! The connection within one process.

use sconce_net::{Event, Link, MAX_DATAGRAM_BYTES, MAX_QUEUED_DATAGRAMS, MAX_QUEUED_RELIABLE_BYTES, loopback};

use crate::drain;

#[test]
fn what_another_thread_sent_arrives_in_order_before_the_close() {
    let (mut near, mut far) = loopback();
    std::thread::spawn(move || (0..100).for_each(|byte| far.send_reliable(&[byte]))).join().unwrap();
    let expected: Vec<_> = (0..100).map(|byte| Event::Reliable(vec![byte])).chain([Event::Closed]).collect();
    assert_eq!(drain(&mut near), expected);
    assert_eq!(near.poll(), None);
}

#[test]
fn a_stalled_reader_keeps_only_the_newest_datagrams() {
    let (mut near, mut far) = loopback();
    let datagram = |number: usize| number.to_le_bytes().to_vec();
    (0..1000).for_each(|number| near.send_datagram(&datagram(number)));
    let newest: Vec<_> = (1000 - MAX_QUEUED_DATAGRAMS..1000).map(|number| Event::Datagram(datagram(number))).collect();
    assert_eq!(drain(&mut far), newest);
}

#[test]
fn an_oversized_datagram_is_lost() {
    let (mut near, mut far) = loopback();
    near.send_datagram(&[0; MAX_DATAGRAM_BYTES + 1]);
    near.send_datagram(&[1; MAX_DATAGRAM_BYTES]);
    assert_eq!(drain(&mut far), [Event::Datagram(vec![1; MAX_DATAGRAM_BYTES])]);
}

#[test]
fn a_reader_that_falls_too_far_behind_loses_the_connection() {
    let (mut near, mut far) = loopback();
    let over_half = vec![0; MAX_QUEUED_RELIABLE_BYTES / 2 + 1];
    near.send_reliable(&over_half);
    assert!(far.poll().is_some());
    near.send_reliable(&over_half);
    assert_eq!(near.poll(), None);
    near.send_reliable(&over_half);
    assert_eq!(near.poll(), Some(Event::Closed));
}
