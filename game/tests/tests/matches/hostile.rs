//! Clients and servers that do not keep to the protocol.

use std::sync::Arc;

use glam::{DVec3, UVec2, Vec3};
use proptest::prelude::*;
use proptest::sample::Index;
use sconce_client::Client;
use sconce_formats::Contents;
use sconce_game_tests::{Layout, Match, assert_near, logged};
use sconce_net::{Link, loopback};
use sconce_scene::Recorder;
use sconce_shared::message::{
    Arrival, Bulletin, Change, Message, ORDERS_PER_DATAGRAM, Order, Orders, Outbox, Packet, Request, Snapshot, Steering,
};
use sconce_shared::{Actor, Body, BodyId, Button, ClientGame, Command, GridVec, LevelId, Screen, Shape, TICK, Tick};

use crate::raw::Raw;

fn forward() -> Order {
    Order::Move(Command::default().holding(Button::Forward))
}

fn pawns(game: &Match) -> usize {
    game.world().players().count()
}

#[test]
fn sending_more_commands_or_saving_them_up_gains_no_speed() {
    for silent_ticks in [0, 200] {
        let mut game = Match::on(&Layout::field());
        let mut raw = Raw::join(&mut game);
        raw.give(&mut game, &[Order::Move(Command::default())]);
        (0..silent_ticks).for_each(|_| raw.give(&mut game, &[]));
        game.player(0).run("+forward");
        for _ in 0..200 {
            raw.give(&mut game, &[forward(); ORDERS_PER_DATAGRAM]);
            assert!(raw.snapshot.status.pawn.origin().x <= game.player(0).pawn().origin().x);
        }
        assert_near!(raw.snapshot.status.pawn.origin().x, 1475, 20.0);
    }
}

#[test]
fn a_missing_command_is_made_up_from_the_last_and_dropped_when_it_comes() {
    let mut game = Match::on(&Layout::field());
    let mut raw = Raw::join(&mut game);
    raw.give(&mut game, &[forward()]);
    let back = raw.orders(&[Order::Move(Command::default().holding(Button::Back)); 5]);
    (0..8).for_each(|_| raw.give(&mut game, &[]));
    raw.exchange(&mut game, &back.encode());
    let status = raw.snapshot.status;
    assert_eq!((status.orders_done, status.spare_orders, status.pawn.velocity().x.round()), (7, -1, 300.0));
    (0..40).for_each(|_| raw.give(&mut game, &[]));
    assert!(raw.snapshot.status.pawn.is_at_rest());
}

#[test]
fn lava_burns_whatever_ticks_a_client_claims() {
    let lava = Layout::default().block([-99.0, -99.0, 0.0], [99.0, 99.0, 9.0]).filled(Contents::LAVA.bits(), 0);
    let mut game = Match::on(&Layout::field().brush_entity("func_water", &[("targetname", "pool")], lava));
    let mut raw = Raw::join(&mut game);
    (0..40).for_each(|_| {
        raw.give(&mut game, &[Order::Move(Command::default().for_tick(Tick(raw.snapshot.status.tick.0 | 1)))])
    });
    assert_near!(raw.snapshot.status.health, 73, 3.0);
}

#[test]
fn cheats_replays_gaps_and_orders_for_another_level_move_nobody() {
    let mut game = Match::on(&Layout::field());
    let mut raw = Raw::join(&mut game);
    let cheats = raw.orders(&[Order::Fly(true), Order::Place(GridVec::nearest(DVec3::splat(99.0)))]);
    let run = raw.orders(&[forward(); 2]);
    let gap = Orders { first: u64::MAX, ..run.clone() };
    let elsewhere = Orders { level: LevelId(9), first: 2, ..run.clone() };
    for orders in [cheats, run, gap, elsewhere].iter().cycle().take(20) {
        raw.exchange(&mut game, &orders.encode());
        assert_eq!(raw.snapshot.status.pawn, raw.arrival.status.pawn);
    }
}

#[test]
fn garbage_a_flood_or_leaving_costs_only_that_client_its_connection() {
    type Misdeed = fn(&mut Raw);
    let misdeeds: [(Misdeed, &str); 5] = [
        (|raw| raw.link.send_datagram(b"\xff\xff"), "garbled"),
        (|raw| raw.link.send_reliable(b"\x63"), "garbled"),
        (|raw| raw.link.send_reliable(&Request::Name("x".repeat(2000)).encode()), "too much text"),
        (|raw| (0..200).for_each(|_| raw.link.send_datagram(&raw.orders(&[]).encode())), "too much"),
        (|raw| (0..50).for_each(|_| raw.link.send_reliable(&Request::Spectate.encode())), "too much"),
    ];
    for (misdeed, saying) in misdeeds {
        let mut game = Match::on(&Layout::field());
        let (mut rogue, leaver) = (Raw::join(&mut game), Raw::join(&mut game));
        assert_eq!(pawns(&game), 3);
        drop(leaver);
        for _ in 0..5 {
            misdeed(&mut rogue);
            rogue.give(&mut game, &[]);
        }
        assert!(!rogue.is_open && rogue.farewell.unwrap().contains(saying));
        assert_eq!(pawns(&game), 1);
    }
}

/// An honest server's first message, with a body of each kind.
fn arrival() -> Arrival {
    let wall = Layout::default().block([64.0, -64.0, 0.0], [72.0, 64.0, 128.0]);
    let level = Layout::field().brush_entity("func_wall", &[], wall).entity("misc_model", &[("model", "a.glb")]);
    Raw::join(&mut Match::on(&level.box_entity("trigger_push", &[], [-9.0; 3], [9.0; 3]))).arrival
}

/// Its first packet, with another player and a course.
fn packet(arrival: &Arrival) -> Vec<u8> {
    let (mut status, (body, wall)) = (arrival.status, &arrival.bodies[0]);
    status.tick = status.tick.after(1);
    let actor = Actor::default().moved(status.tick, &status.pawn, DVec3::new(50.0, 0.0, 24.0));
    let snapshot = Some(Snapshot { status, actors: vec![(BodyId(50), actor)] });
    let steerings = vec![Steering { body: *body, since: status.tick, course: wall.course }];
    Outbox::new(arrival.level, arrival.status).send(status.tick, Packet { snapshot, steerings })
}

/// Has a client take these bytes from its server, and then run and draw.
fn run_client(bulletins: &[Vec<u8>], packet: &[u8]) -> Result<(), String> {
    let (near, mut far) = loopback();
    let mut client = Client::new(Box::new(near), Arc::new(Layout::field().files()));
    bulletins.iter().for_each(|bulletin| far.send_reliable(bulletin));
    far.send_datagram(packet);
    ["+forward", "+attack", "+scores"].into_iter().for_each(|line| drop(client.command(line, &[]).unwrap()));
    (0..6).try_for_each(|ticks| client.update(TICK * ticks)).map_err(|error| error.to_string())?;
    let mut stage = Recorder::default();
    client.draw(&mut stage, Screen::new(UVec2::ONE)).unwrap();
    assert!(stage.frame.unwrap().camera.position.is_finite());
    Ok(())
}

fn bytes_of(arrival: Arrival) -> Vec<u8> {
    Bulletin::Arrival(arrival.into()).encode()
}

#[test]
fn a_client_says_what_is_wrong_with_its_server() {
    let (honest, packet) = (arrival(), packet(&arrival()));
    assert_eq!(run_client(&[bytes_of(honest.clone())], &packet), Ok(()));
    let lost = Body::new(Shape::Brushes { model: 0 }, Vec3::NAN, Vec3::ZERO);
    for (bulletin, complaint) in [
        (bytes_of(Arrival { bodies: vec![(BodyId(1), lost)], ..honest.clone() }), "not finite"),
        (bytes_of(Arrival { file: "maps/other.bsp".into(), ..honest.clone() }), "maps/other.bsp"),
        (bytes_of(honest.clone())[..20].to_vec(), "cut short"),
        (Bulletin::Farewell("go\x1b[2J away\n".into()).encode(), "closed the connection: go[2J away"),
    ] {
        assert!(run_client(&[bulletin], &packet).unwrap_err().contains(complaint));
    }

    let mut abandoned = Client::new(Box::new(loopback().0), Arc::new(Layout::field().files()));
    assert_eq!(abandoned.update(TICK).unwrap_err().to_string(), "the server closed the connection");
    assert!(abandoned.update(TICK * 2).is_ok());
}

#[test]
fn what_a_server_says_is_only_ever_a_line_of_text() {
    let said = Change::Said { name: "a\x07".into(), text: "\u{202e}hi\r\nquit; $(rm)".into(), is_for_team: false };
    let (honest, changes) = (arrival(), Bulletin::Changes(Tick(1), vec![said]).encode());
    logged();
    run_client(&[bytes_of(honest.clone()), changes], &packet(&honest)).unwrap();
    assert_eq!(logged()[0], "a: hiquit; $(rm)");
}

/// Edits to an honest message: at some places, a byte is swapped for a few others or for a huge number.
pub fn damage() -> impl Strategy<Value = Vec<(Index, Vec<u8>)>> {
    let huge = prop_oneof![Just(vec![255, 255, 255, 255, 15]), Just([vec![255; 9], vec![1]].concat())];
    let bytes = prop_oneof![prop::collection::vec(any::<u8>(), 0..4), any::<u8>().prop_map(|byte| vec![byte]), huge];
    prop::collection::vec((any::<Index>(), bytes), 0..4)
}

pub fn damaged(bytes: Vec<u8>, damage: Vec<(Index, Vec<u8>)>) -> Vec<u8> {
    damage.into_iter().fold(bytes, |mut bytes, (place, new)| {
        let at = place.index(bytes.len());
        bytes.splice(at..=at, new);
        bytes
    })
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn damaged_orders_move_a_pawn_no_farther_than_honest_ones(damage in damage()) {
        let mut game = Match::on(&Layout::field());
        let mut raw = Raw::join(&mut game);
        let bytes = damaged(raw.orders(&[forward(), Order::Fly(true), forward()]).encode(), damage);
        (0..4).for_each(|_| raw.exchange(&mut game, &bytes));
        prop_assert_eq!(raw.is_open, Orders::decode(&bytes).is_ok());
        prop_assert!(raw.snapshot.status.pawn.origin().distance(DVec3::Z * 24.0) < 7.0);
    }

    #[test]
    fn a_client_takes_a_damaged_message_or_refuses_it(in_arrival in damage(), in_packet in damage()) {
        let honest = arrival();
        let (packet, arrival) = (damaged(packet(&honest), in_packet), damaged(bytes_of(honest), in_arrival));
        let is_readable = Bulletin::decode(&arrival).is_ok();
        prop_assert!(run_client(&[arrival], &packet).is_err() || is_readable);
    }

    #[test]
    fn a_client_takes_any_numbers_for_its_own_player_and_the_others(ticks: [u64; 4], spare_orders: i32, place: [f64; 3]) {
        let honest = arrival();
        let mut status = honest.status;
        (status.tick, status.pawn_tick, status.orders_done) = (Tick(ticks[0]), Tick(ticks[1]), ticks[2]);
        status.spare_orders = spare_orders;
        let mut actor = Actor::default().moved(status.tick, &status.pawn, place.into());
        actor.mount = Some(BodyId(ticks[3] as u32 % 4));
        let packet = Packet { snapshot: Some(Snapshot { status, actors: vec![(BodyId(u32::MAX), actor)] }), steerings: vec![] };
        let packet = Outbox::new(honest.level, honest.status).send(status.tick, packet);
        prop_assert_eq!(run_client(&[bytes_of(honest)], &packet), Ok(()));
    }
}
