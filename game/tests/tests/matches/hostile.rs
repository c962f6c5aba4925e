//! Clients and servers that do not keep to the protocol.

use std::sync::Arc;

use glam::{DVec3, UVec2, Vec3};
use proptest::prelude::*;
use proptest::sample::Index;
use sconce_client::Client;
use sconce_game_tests::{Layout, Match, assert_near};
use sconce_net::{Event, LineEnd, Link, MAX_DATAGRAM_BYTES, loopback};
use sconce_scene::Recorder;
use sconce_shared::message::{
    Arrival, Bulletin, MAX_LATE_TICKS, Message, ORDERS_PER_DATAGRAM, Order, Orders, Snapshot, WireError,
};
use sconce_shared::{Body, BodyId, Button, ClientGame, Command, GridVec, LevelId, Screen, Shape, TICK, Trust};

/// A remote connection that says whatever it likes.
struct Rogue {
    link: LineEnd,
    arrival: Arrival,
}

impl Rogue {
    fn join(game: &mut Match) -> Self {
        let mut link = game.connect(Trust::Remote);
        let Some(Event::Reliable(bytes)) = link.poll() else { panic!("the server sent no level") };
        let Ok(Bulletin::Arrival(arrival)) = Bulletin::decode(&bytes) else { panic!("it sent no arrival") };
        Self { link, arrival }
    }

    fn orders(&self, orders: &[Order]) -> Orders {
        Orders { level: self.arrival.snapshot.level, first: self.arrival.snapshot.orders_done, orders: orders.into() }
    }

    /// Sends a datagram, lets a tick pass, and returns the newest snapshot, unless the connection has closed.
    fn exchange(&mut self, game: &mut Match, bytes: &[u8]) -> Option<Snapshot> {
        self.link.send_datagram(bytes);
        game.run_ticks(1);
        let Event::Datagram(bytes) = std::iter::from_fn(|| self.link.poll()).last()? else { return None };
        self.arrival.snapshot = Snapshot::decode(&bytes).unwrap();
        Some(self.arrival.snapshot)
    }
}

fn forward() -> Order {
    Order::Move(Command::default().holding(Button::Forward))
}

fn pawns(game: &Match) -> usize {
    game.world().entities().filter(|(_, entity)| entity.common().pawn.is_some()).count()
}

#[test]
fn sending_more_commands_gains_no_speed() {
    let mut game = Match::on(&Layout::field());
    let mut rogue = Rogue::join(&mut game);
    game.player(0).run("+forward");
    for _ in 0..200 {
        let snapshot = rogue.exchange(&mut game, &rogue.orders(&[forward(); ORDERS_PER_DATAGRAM]).encode()).unwrap();
        assert_eq!(snapshot.pawn.origin(), game.player(0).pawn().origin());
    }
    assert_near!(game.player(0).feet().x, 1490, 10.0);
}

#[test]
fn a_silent_client_saves_up_only_two_seconds() {
    let mut game = Match::on(&Layout::field());
    let mut rogue = Rogue::join(&mut game);
    game.run_ticks(200);
    for _ in 0..10 {
        rogue.exchange(&mut game, &rogue.orders(&[forward(); ORDERS_PER_DATAGRAM]).encode()).unwrap();
    }
    assert_eq!(rogue.arrival.snapshot.orders_done, u64::from(MAX_LATE_TICKS) + 9);
}

#[test]
fn cheats_replays_gaps_and_orders_for_another_level_move_nobody() {
    let mut game = Match::on(&Layout::field());
    let mut rogue = Rogue::join(&mut game);
    let pawn = rogue.arrival.snapshot.pawn;
    let cheats = rogue.orders(&[Order::Fly(true), Order::Place(GridVec::nearest(DVec3::splat(99.0)))]);
    let run = rogue.orders(&[forward(); 2]);
    let gap = Orders { first: u64::MAX, ..run.clone() };
    let elsewhere = Orders { level: LevelId(9), first: 2, ..run.clone() };
    for orders in [cheats, run, gap, elsewhere] {
        assert_eq!(rogue.exchange(&mut game, &orders.encode()).unwrap().pawn, pawn);
    }
}

#[test]
fn garbage_or_leaving_costs_only_that_client_its_pawn() {
    let mut game = Match::on(&Layout::field());
    let (mut garbler, leaver) = (Rogue::join(&mut game), Rogue::join(&mut game));
    assert_eq!(pawns(&game), 3);
    drop(leaver);
    assert_eq!(garbler.exchange(&mut game, b"\xff\xff"), None);
    assert_eq!(pawns(&game), 1);
}

#[test]
fn the_longest_orders_fit_a_datagram_and_more_are_refused() {
    let longest = Order::Place(GridVec::nearest(DVec3::MAX));
    let mut orders = Orders { level: LevelId(u32::MAX), first: u64::MAX, orders: vec![longest; ORDERS_PER_DATAGRAM] };
    assert!(orders.encode().len() <= MAX_DATAGRAM_BYTES);
    assert_eq!(Orders::decode(&orders.encode()).as_ref(), Ok(&orders));
    orders.orders.push(longest);
    assert_eq!(Orders::decode(&orders.encode()), Err(WireError::Invalid("too many orders")));
}

/// An honest server's first message, with a body of each kind.
fn arrival() -> Arrival {
    let wall = Layout::default().block([64.0, -64.0, 0.0], [72.0, 64.0, 128.0]);
    let level = Layout::field().brush_entity("func_wall", &[], wall).entity("misc_model", &[("model", "a.glb")]);
    Rogue::join(&mut Match::on(&level)).arrival
}

/// Has a client take these bytes from its server, and then run and draw.
fn run_client(arrival: &[u8], snapshot: &[u8]) -> Result<(), String> {
    let (near, mut far) = loopback();
    let mut client = Client::new(Box::new(near), Arc::new(Layout::field().files()));
    far.send_reliable(arrival);
    far.send_datagram(snapshot);
    client.command("+forward", &[]).unwrap();
    (0..4).try_for_each(|ticks| client.update(TICK * ticks)).map_err(|error| error.to_string())?;
    let mut stage = Recorder::default();
    client.draw(&mut stage, Screen::new(UVec2::ONE)).unwrap();
    assert!(stage.frame.unwrap().camera.position.is_finite());
    Ok(())
}

#[test]
fn a_client_says_what_is_wrong_with_its_server() {
    let (honest, snapshot) = (arrival(), arrival().snapshot.encode());
    assert_eq!(run_client(&Bulletin::Arrival(honest.clone()).encode(), &snapshot), Ok(()));
    let lost = Body::new(Shape::Brushes { model: 0 }, Vec3::NAN, Vec3::ZERO);
    for (arrival, complaint) in [
        (Bulletin::Arrival(Arrival { bodies: vec![(BodyId(1), lost)], ..honest.clone() }).encode(), "not finite"),
        (Bulletin::Arrival(Arrival { file: "maps/other.bsp".into(), ..honest.clone() }).encode(), "maps/other.bsp"),
        (Bulletin::Arrival(honest.clone()).encode()[..20].to_vec(), "cut short"),
    ] {
        assert!(run_client(&arrival, &snapshot).unwrap_err().contains(complaint));
    }

    let mut abandoned = Client::new(Box::new(loopback().0), Arc::new(Layout::field().files()));
    assert_eq!(abandoned.update(TICK).unwrap_err().to_string(), "the server closed the connection");
}

/// Edits to an honest message: at some places, a byte is swapped for a few others or for a huge number.
fn damage() -> impl Strategy<Value = Vec<(Index, Vec<u8>)>> {
    let huge = prop_oneof![Just(vec![255, 255, 255, 255, 15]), Just([vec![255; 9], vec![1]].concat())];
    let bytes = prop_oneof![prop::collection::vec(any::<u8>(), 0..4), (0..128u8).prop_map(|byte| vec![byte]), huge];
    prop::collection::vec((any::<Index>(), bytes), 0..4)
}

fn damaged(message: &impl Message, damage: Vec<(Index, Vec<u8>)>) -> Vec<u8> {
    damage.into_iter().fold(message.encode(), |mut bytes, (place, new)| {
        let at = place.index(bytes.len());
        bytes.splice(at..=at, new);
        bytes
    })
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn whatever_decodes_survives_a_round_trip(bytes in prop::collection::vec(prop_oneof![0..3u8, any::<u8>()], 0..24)) {
        fn check<M: Message + PartialEq>(bytes: &[u8]) -> bool {
            M::decode(bytes).ok().is_none_or(|message| M::decode(&message.encode()) == Ok(message))
        }
        let mut prefixes = (0..=bytes.len()).map(|length| &bytes[..length]);
        prop_assert!(prefixes.all(|it| check::<Orders>(it) && check::<Snapshot>(it) && check::<Bulletin>(it)));
    }

    #[test]
    fn damaged_orders_move_a_pawn_no_farther_than_honest_ones(damage in damage()) {
        let mut game = Match::on(&Layout::field());
        let mut rogue = Rogue::join(&mut game);
        let bytes = damaged(&rogue.orders(&[forward(), Order::Fly(true), forward()]), damage);
        let snapshot = rogue.exchange(&mut game, &bytes);
        prop_assert_eq!(snapshot.is_some(), Orders::decode(&bytes).is_ok());
        prop_assert!(snapshot.is_none_or(|snapshot| snapshot.pawn.origin().distance(DVec3::Z * 24.0) < 7.0));
    }

    #[test]
    fn a_client_takes_a_damaged_message_or_refuses_it(in_arrival in damage(), in_snapshot in damage()) {
        let honest = arrival();
        let next = Snapshot { tick: honest.snapshot.tick.after(1), ..honest.snapshot };
        let (arrival, snapshot) = (damaged(&Bulletin::Arrival(honest), in_arrival), damaged(&next, in_snapshot));
        let readable = Bulletin::decode(&arrival).is_ok() && Snapshot::decode(&snapshot).is_ok();
        prop_assert!(run_client(&arrival, &snapshot).is_err() || readable);
    }
}
