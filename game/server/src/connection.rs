//! One client, which is not trusted.
//!
//! Each tick of the server earns a client one tick of movement. Unused ticks are kept for a while, so that a client
//! that stalls loses nothing when its commands come all at once; but none can ever have moved for longer than it has
//! been in the level.

use std::collections::VecDeque;

use sconce_net::{Event, Link, MAX_QUEUED_DATAGRAMS};
use sconce_shared::Command;
use sconce_shared::message::{
    Arrival, Bulletin, Change, MAX_LATE_TICKS, MAX_PENDING_ORDERS, Message, Order, Orders, Snapshot,
};

use crate::{EntityId, World};

pub(crate) struct Connection {
    link: Box<dyn Link>,
    cheats: bool,
    seat: Option<Seat>,
}

/// A client's part in the running level.
struct Seat {
    pawn: EntityId,
    /// Received, and not yet carried out.
    queue: VecDeque<Order>,
    orders_done: u64,
    /// Ticks of movement earned and not yet used.
    credit_ticks: u32,
    /// Ticks since the pawn last had a command.
    silent_ticks: u32,
}

impl Connection {
    pub fn new(link: Box<dyn Link>, cheats: bool) -> Self {
        Self { link, cheats, seat: None }
    }

    pub fn pawn(&self) -> Option<EntityId> {
        self.seat.as_ref().map(|seat| seat.pawn)
    }

    /// Gives the client a pawn in a world that is new to it.
    pub fn enter(&mut self, world: &World, pawn: EntityId, is_edit: bool) {
        self.seat = Some(Seat { pawn, queue: VecDeque::new(), orders_done: 0, credit_ticks: 0, silent_ticks: 0 });
        if let Some(snapshot) = self.snapshot(world) {
            let (file, lights) = (world.setting.file.clone(), world.lights.clone().into_iter().collect());
            let (bodies, hint) = (world.bodies(), world.hint(pawn));
            let arrival = Arrival { file, cheats: self.cheats, is_edit, bodies, lights, hint, snapshot };
            self.link.send_reliable(&Bulletin::Arrival(arrival).encode());
        }
    }

    /// Lets one tick of the server pass.
    pub fn earn_tick(&mut self, world: &mut World) {
        let Some(seat) = &mut self.seat else { return };
        seat.credit_ticks = (seat.credit_ticks + 1).min(MAX_LATE_TICKS);
        seat.silent_ticks = seat.silent_ticks.saturating_add(1);
        // A client that has fallen silent must not hang in the air. One that has yet to speak is still loading.
        if seat.silent_ticks > MAX_LATE_TICKS
            && seat.orders_done > 0
            && let Some(pawn) = world.pawn(seat.pawn)
        {
            world.order(seat.pawn, &Order::Move(Command::looking(pawn.angles())));
        }
    }

    /// Reads what the client sent, and carries out as much as it has time for. False if the connection is over.
    pub fn serve(&mut self, mut world: Option<&mut World>) -> bool {
        let open = self.receive(world.as_deref());
        if let (Some(seat), Some(world)) = (&mut self.seat, &mut world) {
            if open { seat.carry_out(world, self.cheats) } else { world.remove_pawn(seat.pawn) }
        }
        open
    }

    /// Tells the client what has changed during the tick, and how things stand.
    pub fn report(&mut self, world: &World) {
        let Some(seat) = &self.seat else { return };
        let news = world.news.iter().filter(|(reader, _)| reader.is_none_or(|pawn| pawn == seat.pawn));
        let changes: Vec<Change> = news.map(|(_, change)| change.clone()).collect();
        if !changes.is_empty() {
            self.link.send_reliable(&Bulletin::Changes(world.tick, changes).encode());
        }
        if let Some(snapshot) = self.snapshot(world) {
            self.link.send_datagram(&snapshot.encode());
        }
    }

    /// Reads a bounded number of events, so that a flood cannot hold up the tick.
    fn receive(&mut self, world: Option<&World>) -> bool {
        for event in std::iter::from_fn(|| self.link.poll()).take(MAX_QUEUED_DATAGRAMS) {
            let Event::Datagram(bytes) = event else { return false };
            match (Orders::decode(&bytes), &mut self.seat, world) {
                (Ok(orders), Some(seat), Some(world)) if orders.level == world.id => seat.accept(orders),
                (Ok(_), ..) => {}
                (Err(error), ..) => {
                    tracing::warn!("dropped a client: {error}");
                    return false;
                }
            }
        }
        true
    }

    fn snapshot(&self, world: &World) -> Option<Snapshot> {
        let seat = self.seat.as_ref()?;
        let common = world.entity(seat.pawn)?.common();
        let (level, tick, orders_done) = (world.id, world.tick, seat.orders_done);
        Some(Snapshot {
            level,
            tick,
            orders_done,
            pawn: common.pawn?,
            pawn_tick: common.pawn_tick,
            health: common.health,
        })
    }
}

impl Seat {
    /// Queues the orders that come next. Those that leave a gap or do not fit will be sent again.
    fn accept(&mut self, Orders { first, orders, .. }: Orders) {
        let received = self.orders_done + self.queue.len() as u64;
        let Some(repeats) = received.checked_sub(first) else { return };
        let room = MAX_PENDING_ORDERS - self.queue.len();
        self.queue.extend(orders.into_iter().skip(repeats as usize).take(room));
    }

    fn carry_out(&mut self, world: &mut World, cheats: bool) {
        while let Some(&order) = self.queue.front() {
            if let Order::Move(command) = order {
                // Standing still gains nothing, so it may go unpaid. That is how a client that got ahead is caught up.
                let stands_still = command.is_idle() && world.pawn(self.pawn).is_some_and(|pawn| pawn.is_at_rest());
                if self.credit_ticks == 0 && !stands_still {
                    return;
                }
                self.credit_ticks = self.credit_ticks.saturating_sub(1);
                self.silent_ticks = 0;
                world.order_at(self.pawn, &order, command.tick_near(world.tick));
            } else if cheats {
                world.order(self.pawn, &order);
            }
            self.queue.pop_front();
            self.orders_done += 1;
        }
    }
}
