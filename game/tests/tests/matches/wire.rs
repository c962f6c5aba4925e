//! Messages in bytes and back.

use glam::{DVec3, Vec3};
use proptest::prelude::*;
use sconce_net::MAX_DATAGRAM_BYTES;
use sconce_shared::message::{
    Bulletin, Inbox, Message, ORDERS_PER_DATAGRAM, Order, Orders, Outbox, Packet, Request, Snapshot, Status, Steering,
    WireError,
};
use sconce_shared::{Actor, Angles, BodyId, Button, Command, Course, GridVec, LevelId, Stance, Tick};

#[test]
fn the_longest_orders_fit_a_datagram_and_more_are_refused() {
    let order = |n: u64| {
        let mut command = Command::looking(Angles::from_degrees(n as f64, n as f64)).holding(Button::Attack);
        command = if n.is_multiple_of(2) { command.holding(Button::Jump) } else { command };
        command.pressed = command.held;
        Order::Move(command.seeing(Tick(7 * n), 0.0))
    };
    let cheats = [Order::Place(GridVec::nearest(DVec3::MIN)), Order::Fly(true), Order::Fly(false)];
    let orders = (1..).map(order).take(ORDERS_PER_DATAGRAM - 3).chain(cheats).collect();
    let mut orders = Orders { level: LevelId(u32::MAX), receipt: Default::default(), first: u64::MAX, orders };
    assert!(orders.encode().len() <= MAX_DATAGRAM_BYTES);
    assert_eq!(Orders::decode(&orders.encode()).as_ref(), Ok(&orders));
    orders.orders.push(order(0));
    assert_eq!(Orders::decode(&orders.encode()), Err(WireError::Invalid("too many orders")));
}

fn course() -> impl Strategy<Value = Course> {
    let number = || prop_oneof![Just(0.0), (-99_999..99_999).prop_map(|steps| steps as f32 / 64.0), -1e30_f32..1e30];
    let vector = move || [number(), number(), number()].prop_map(Vec3::from);
    let stance = move || (vector(), vector()).prop_map(|(origin, angles)| Stance { origin, angles });
    (stance(), stance(), any::<([u64; 2], u32, [u32; 2], bool)>(), prop::option::of(vector())).prop_map(
        |(from, to, ([start, held], ticks, ramps, is_endless), pivot)| {
            let mut course = Course::new(Tick(start), from, to, ticks);
            (course.held_until, course.ramps, course.is_endless, course.pivot) = (Tick(held), ramps, is_endless, pivot);
            course
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn any_bytes_are_refused_or_survive_a_round_trip(bytes in prop::collection::vec(prop_oneof![0..3u8, any::<u8>()], 0..48)) {
        fn check<M: Message + PartialEq>(bytes: &[u8]) -> bool {
            M::decode(bytes).ok().is_none_or(|message| M::decode(&message.encode()) == Ok(message))
        }
        let mut inbox = Inbox::new(LevelId(0), Status::default());
        for prefix in (0..=bytes.len()).map(|length| &bytes[..length]) {
            prop_assert!(check::<Orders>(prefix) && check::<Request>(prefix) && check::<Bulletin>(prefix));
            if let Ok(Some(packet)) = inbox.take(prefix) {
                prop_assert!(packet.steerings.iter().all(|it| it.course.to.origin.is_finite()));
                prop_assert_eq!(inbox.take(prefix), Ok(None));
            }
        }
    }

    #[test]
    fn a_course_comes_through_exactly(course in course(), body: u32, since: u64, now: u64) {
        let steering = Steering { body: BodyId(body), since: Tick(since), course };
        let packet = Packet { snapshot: None, steerings: vec![steering] };
        let bytes = Outbox::new(LevelId(1), Status::default()).send(Tick(now), packet.clone());
        prop_assert_eq!(Inbox::new(LevelId(1), Status::default()).take(&bytes), Ok(Some(packet)));
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn whatever_is_lost_or_overtaken_each_snapshot_that_is_read_is_the_one_that_was_sent(seed: u64, loss in 0.0..0.9) {
        let (mut random, mut status) = (fastrand::Rng::with_seed(seed), Status::default());
        let (mut outbox, mut inbox) = (Outbox::new(LevelId(0), status), Inbox::new(LevelId(0), status));
        let (mut in_flight, mut read) = (Vec::new(), 0);
        for tick in (1..400).map(Tick) {
            (status.tick, status.health) = (tick, random.i32(..));
            let mut actor = |id| match random.u8(..4) {
                0 => None,
                1 => Some((id, *outbox.baseline().actor(id)?)),
                _ => Some((id, Actor::default().moved(tick, &status.pawn, DVec3::splat(random.f64() * 1e5)))),
            };
            let snapshot = Snapshot { status, actors: [0, 1, 9, u32::MAX].map(BodyId).into_iter().filter_map(&mut actor).collect() };
            let packet = Packet { snapshot: Some(snapshot), steerings: vec![] };
            in_flight.push((outbox.send(tick, packet.clone()), packet));
            while in_flight.len() > 4 {
                let (bytes, packet) = in_flight.remove(random.usize(..3));
                if random.f64() > loss && let Some(taken) = inbox.take(&bytes).unwrap() {
                    prop_assert_eq!(taken, packet);
                    read += 1;
                }
            }
            // Now and then, nothing gets back for longer than any baseline is kept.
            if random.f64() > loss && !(100..260).contains(&tick.0) {
                outbox.acknowledge(inbox.receipt());
            }
        }
        prop_assert!(f64::from(read) > 250.0 * (1.0 - loss));
    }
}
