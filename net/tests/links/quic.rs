//! Real connections, on this machine's loopback.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use sconce_net::quic::{
    Arrival, Dial, Error, Fingerprint, Identity, Listener, MAX_CLIENT_MESSAGE_BYTES, Network, Policy, Question,
    QuicLink,
};
use sconce_net::{Event, Link, MAX_DATAGRAM_BYTES, MAX_QUEUED_RELIABLE_BYTES};

const PROTOCOL: u32 = 7;
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

struct Server {
    listener: Listener,
    identity: Identity,
    network: Network,
}

impl Server {
    fn on(address: &str) -> Result<Self, Error> {
        let (network, identity) = (Network::start()?, Identity::generate()?);
        let listener = network.listen(address.parse::<SocketAddr>().unwrap(), &identity, Policy::new(PROTOCOL))?;
        Ok(Self { listener, identity, network })
    }

    fn with(choose: impl FnOnce(&mut Policy)) -> Self {
        let (server, mut policy) = (Self::on("127.0.0.1:0").unwrap(), Policy::new(PROTOCOL));
        choose(&mut policy);
        server.listener.set_policy(policy);
        server
    }

    /// The client's end, and the server's.
    fn call(&self, choose: impl FnOnce(&mut Dial)) -> Result<(QuicLink, QuicLink), Error> {
        let address = self.listener.address();
        let mut dial = Dial::new(&address.ip().to_string(), address.port(), PROTOCOL);
        choose(&mut dial);
        let client = self.network.dial(dial).wait(PATIENCE).unwrap()?;
        let Arrival::Link(server) = eventually(|| self.listener.poll()) else { panic!("a link should come first") };
        Ok((client, server))
    }

    fn refusal(&self, choose: impl FnOnce(&mut Dial)) -> String {
        let Err(Error::Refused(reason)) = self.call(choose) else { panic!("it should be refused") };
        reason
    }

    fn question(&self) -> Question {
        let Arrival::Question(question) = eventually(|| self.listener.poll()) else { panic!("it is no question") };
        question
    }
}

#[track_caller]
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(outcome) = attempt() {
            return outcome;
        }
        assert!(started.elapsed() < PATIENCE, "gave up waiting");
        thread::sleep(Duration::from_millis(2));
    }
}

/// Datagrams may be lost even here, so it is sent until it comes.
fn datagram_crosses(from: &mut QuicLink, to: &mut QuicLink, bytes: &[u8]) {
    let arrived = eventually(|| {
        from.send_datagram(bytes);
        to.poll()
    });
    assert_eq!(arrived, Event::Datagram(bytes.to_vec()));
}

#[test]
fn the_longest_datagram_crosses_both_ways_and_is_counted() {
    let server = Server::with(|_| {});
    let (mut near, mut far) = server.call(|dial| dial.host = "localhost".into()).unwrap();
    let before = near.peer().traffic();
    datagram_crosses(&mut near, &mut far, &[1; MAX_DATAGRAM_BYTES]);
    datagram_crosses(&mut far, &mut near, &[2; MAX_DATAGRAM_BYTES]);
    let after = near.peer().traffic();
    assert!((after.bytes_sent - before.bytes_sent).min(after.bytes_received - before.bytes_received) > 1100);
}

#[test]
fn ipv6_works_where_the_machine_has_it() {
    if std::net::UdpSocket::bind("[::1]:0").is_ok() {
        let server = Server::on("[::1]:0").unwrap();
        let (mut near, mut far) = server.call(|_| {}).unwrap();
        datagram_crosses(&mut near, &mut far, b"six");
    }
}

#[test]
fn a_dropped_link_delivers_its_messages_before_it_closes() {
    let server = Server::with(|_| {});
    let (mut near, mut far) = server.call(|_| {}).unwrap();
    let messages = [vec![], vec![7; 3 << 20], b"next".to_vec()];
    for message in messages {
        far.send_reliable(&message);
        assert_eq!(eventually(|| near.poll()), Event::Reliable(message));
    }
    server.network.dispatch().batch(|| {
        far.send_reliable(b"farewell");
        drop(far);
    });
    assert_eq!([(); 2].map(|()| eventually(|| near.poll())), [Event::Reliable(b"farewell".to_vec()), Event::Closed]);
    assert!(near.poll().is_none() && matches!(near.peer().end(), Some(Error::Closed)));
}

#[test]
fn a_changed_certificate_is_refused_before_the_server_hears_anything() {
    let server = Server::with(|_| {});
    let (own, other) = (server.identity.fingerprint(), Identity::generate().unwrap().fingerprint());
    assert!(matches!(server.call(|dial| dial.pinned = Some(other)), Err(Error::Changed(found)) if found == own));
    assert!(server.listener.poll().is_none());
    assert_eq!(server.call(|dial| dial.pinned = Some(own)).unwrap().0.peer().fingerprint(), Some(own));
}

#[test]
fn another_version_is_told_which_end_is_old() {
    let server = Server::with(|_| {});
    assert!(
        server.refusal(|dial| dial.protocol = 6).ends_with("7 and the client 6, so the client needs a newer Sconce")
    );
    assert!(server.refusal(|dial| dial.protocol = 8).ends_with("so the server needs a newer Sconce"));
}

#[test]
fn a_password_is_needed_and_guesses_are_rationed() {
    let server = Server::with(|policy| policy.password = "Sesame".into());
    assert!(server.refusal(|_| {}).contains("needs a password"));
    assert!(server.call(|dial| dial.password = "Sesame".into()).is_ok());
    let refusals = Vec::from_iter((0..12).map(|_| server.refusal(|dial| dial.password = "sesame".into())));
    assert!(refusals[0].contains("is wrong") && refusals.iter().any(|reason| reason.contains("too many")));
}

#[test]
fn a_proof_fits_one_connection_only() {
    let server = Server::with(|_| {});
    let [(near, far), (_, other)] = [(); 2].map(|()| server.call(|_| {}).unwrap());
    let proof = near.peer().prove("word");
    assert!(server.listener.verify(far.peer(), "word", &proof).is_ok());
    assert!(server.listener.verify(far.peer(), "other", &proof).is_err());
    assert!(server.listener.verify(other.peer(), "word", &proof).is_err());
}

#[test]
fn sixty_four_get_in_and_the_next_waits_for_a_place() {
    let server = Server::with(|_| {});
    let mut links = Vec::from_iter((0..64).map(|_| server.call(|_| {}).unwrap()));
    assert!(server.refusal(|_| {}).contains("full"));
    links.pop();
    eventually(|| server.call(|_| {}).ok());
}

#[test]
fn a_banned_address_is_told_so() {
    let server = Server::with(|policy| _ = policy.banned.insert(Ipv4Addr::LOCALHOST.into()));
    assert!(server.refusal(|_| {}).contains("banned"));
}

#[test]
fn an_oversized_message_or_a_flood_costs_only_its_own_connection() {
    let server = Server::with(|_| {});
    let (mut honest, mut its_end) = server.call(|_| {}).unwrap();
    for (bytes, count, fault) in [(MAX_CLIENT_MESSAGE_BYTES + 1, 1, "too long"), (0, 10_000, "faster")] {
        let (mut near, far) = server.call(|_| {}).unwrap();
        (0..count).for_each(|_| near.send_reliable(&vec![0; bytes]));
        for link in [near, far] {
            assert!(matches!(eventually(|| link.peer().end()), Error::Fault(why) if why.contains(fault)));
        }
    }
    datagram_crosses(&mut honest, &mut its_end, b"still here");
}

#[test]
fn a_client_that_never_reads_loses_its_connection() {
    let server = Server::with(|_| {});
    let (_near, mut far) = server.call(|_| {}).unwrap();
    let message = vec![0; MAX_QUEUED_RELIABLE_BYTES / 3];
    (0..4).for_each(|_| far.send_reliable(&message));
    assert!(matches!(eventually(|| far.peer().end()), Error::Fault(_)));
}

#[test]
fn a_question_is_answered_or_refused_in_words_that_are_safe_to_print() {
    let server = Server::with(|_| {});
    let (near, far) = server.call(|_| {}).unwrap();
    let outcome = |max_bytes, reply| {
        let mut answer = near.peer().ask(b"well?".to_vec(), max_bytes);
        let question = server.question();
        assert!(question.peer == *far.peer() && question.bytes == b"well?");
        question.reply(reply);
        answer.wait(PATIENCE).unwrap()
    };
    let long = Arc::new(vec![9; 2 << 20]);
    assert!(outcome(2 << 20, Ok(Arc::clone(&long))).unwrap() == *long);
    assert!(matches!(outcome(100, Ok(long)), Err(Error::Fault(_))));
    assert!(matches!(outcome(100, Err("no\x1b[2J".into())), Err(Error::Refused(why)) if why == "no[2J"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn an_identity_comes_back_and_no_damage_panics(place: Index, byte: u8, text in "[0-9a-fgé]{63,65}") {
        let identity = Identity::generate().unwrap();
        let mut bytes = identity.to_bytes();
        let fingerprint = Identity::from_bytes(&bytes).unwrap().fingerprint();
        prop_assert_eq!(identity.fingerprint().to_string().parse::<Fingerprint>().unwrap(), fingerprint);
        prop_assert!(Identity::from_bytes(&bytes[..place.index(bytes.len())]).is_err());
        *place.get_mut(&mut bytes) = byte;
        let _ = Identity::from_bytes(&bytes);
        prop_assert!(text.parse::<Fingerprint>().ok().is_none_or(|parsed| parsed.to_string() == text));
    }
}
