//! The player's pawn as it will be once the server has caught up.

use std::collections::VecDeque;

use sconce_shared::Tick;
use sconce_shared::collision::Solids;
use sconce_shared::message::{MAX_PENDING_ORDERS, ORDERS_PER_DATAGRAM, Order, Orders, Snapshot};
use sconce_shared::movement::{Pawn, Stride};

pub(crate) struct Prediction {
    confirmed: Snapshot,
    /// The orders given since, each with the pawn that it leads to.
    pending: VecDeque<(Order, Pawn)>,
    /// The tick that the last of them was for.
    pawn_tick: Tick,
}

impl Prediction {
    pub fn new(confirmed: Snapshot) -> Self {
        Self { confirmed, pending: VecDeque::new(), pawn_tick: confirmed.pawn_tick }
    }

    /// The newest word from the server.
    pub fn confirmed(&self) -> &Snapshot {
        &self.confirmed
    }

    pub fn pawn(&self) -> Pawn {
        self.pending.back().map_or(self.confirmed.pawn, |&(_, pawn)| pawn)
    }

    /// Whether the server is so far behind that it would take no more orders.
    pub fn is_full(&self) -> bool {
        self.pending.len() >= MAX_PENDING_ORDERS
    }

    pub fn give(&mut self, order: Order, solids: &mut Solids) -> Stride {
        let mut pawn = self.pawn();
        let stride = obey(&mut pawn, &mut self.pawn_tick, &order, solids);
        self.pending.push_back((order, pawn));
        stride
    }

    /// The orders that are not known to have been carried out, as datagrams.
    pub fn unconfirmed(&self) -> Vec<Orders> {
        let orders: Vec<_> = self.pending.iter().take(MAX_PENDING_ORDERS).map(|&(order, _)| order).collect();
        let datagram = |(number, orders): (usize, &[Order])| Orders {
            level: self.confirmed.level,
            first: self.confirmed.orders_done.wrapping_add((number * ORDERS_PER_DATAGRAM) as u64),
            orders: orders.to_vec(),
        };
        orders.chunks(ORDERS_PER_DATAGRAM).enumerate().map(datagram).collect()
    }

    /// Takes the server's word, unless it is stale. True if that was not as predicted, and the rest was replayed.
    pub fn confirm(&mut self, snapshot: Snapshot, solids: &mut Solids) -> bool {
        let is_fresh = snapshot.level == self.confirmed.level && snapshot.tick > self.confirmed.tick;
        let newly_done = snapshot.orders_done.checked_sub(self.confirmed.orders_done);
        let Some(newly_done) = newly_done.filter(|&count| is_fresh && count <= self.pending.len() as u64) else {
            return false;
        };
        let predicted = self.pending.drain(..newly_done as usize).next_back().map_or(self.confirmed.pawn, |(_, p)| p);
        self.confirmed = snapshot;
        if self.pending.is_empty() {
            self.pawn_tick = snapshot.pawn_tick;
        }
        if predicted != snapshot.pawn {
            self.replay(solids);
        }
        predicted != snapshot.pawn
    }

    /// Works the pending orders out again, for when the pawn or the movers were not as was thought.
    pub fn replay(&mut self, solids: &mut Solids) {
        puffin::profile_function!();
        let mut pawn = self.confirmed.pawn;
        self.pawn_tick = self.confirmed.pawn_tick;
        for (order, outcome) in &mut self.pending {
            obey(&mut pawn, &mut self.pawn_tick, order, solids);
            *outcome = pawn;
        }
    }
}

fn obey(pawn: &mut Pawn, pawn_tick: &mut Tick, order: &Order, solids: &mut Solids) -> Stride {
    let from = *pawn_tick;
    if let Order::Move(command) = order {
        *pawn_tick = command.tick_near(from).max(from);
    }
    solids.seek(from, *pawn_tick);
    pawn.obey(order, solids)
}
