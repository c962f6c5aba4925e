//! The player's pawn as it will be once the server has caught up.

use std::collections::VecDeque;

use sconce_shared::collision::Solids;
use sconce_shared::message::{MAX_PENDING_ORDERS, ORDERS_PER_DATAGRAM, Order, Orders, Receipt, Status};
use sconce_shared::movement::{Pawn, Stride};
use sconce_shared::{Angles, LevelId, Tick};

pub(super) struct Prediction {
    confirmed: Status,
    /// The orders given since, each with the pawn that it leads to.
    pending: VecDeque<(Order, Pawn)>,
    /// The tick that the last of them was for.
    pawn_tick: Tick,
}

impl Prediction {
    pub fn new(confirmed: Status) -> Self {
        Self { confirmed, pending: VecDeque::new(), pawn_tick: confirmed.pawn_tick }
    }

    /// The newest word from the server.
    pub fn confirmed(&self) -> &Status {
        &self.confirmed
    }

    pub fn pawn(&self) -> Pawn {
        self.pending.back().map_or(self.confirmed.pawn, |&(_, pawn)| pawn)
    }

    /// How many orders there have been, those that the server made up among them.
    pub fn orders_given(&self) -> u64 {
        self.confirmed.orders_done.saturating_add(self.pending.len() as u64)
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

    /// The orders that are not known to have come, as datagrams. There is always one, for the sake of the receipt.
    pub fn unheard(&self, level: LevelId, receipt: Receipt) -> Vec<Orders> {
        let heard = usize::try_from(self.confirmed.spare_orders).unwrap_or_default().min(self.pending.len());
        let orders: Vec<_> =
            self.pending.iter().take(MAX_PENDING_ORDERS).skip(heard).map(|&(order, _)| order).collect();
        let datagram = |(number, orders): (usize, &[Order])| {
            let first = self.confirmed.orders_done.wrapping_add((heard + number * ORDERS_PER_DATAGRAM) as u64);
            Orders { level, receipt, first, orders: orders.to_vec() }
        };
        let runs = orders.chunks(ORDERS_PER_DATAGRAM).chain(orders.is_empty().then_some(&[][..]));
        runs.enumerate().map(datagram).collect()
    }

    /// Takes newer word from the server. If that was not as predicted, it returns what was, and the rest must be replayed.
    pub fn confirm(&mut self, status: Status) -> Option<Pawn> {
        let newly_done = status.orders_done.saturating_sub(self.confirmed.orders_done).min(self.pending.len() as u64);
        let predicted = self.pending.drain(..newly_done as usize).next_back().map_or(self.confirmed.pawn, |(_, it)| it);
        self.confirmed = status;
        if self.pending.is_empty() {
            self.pawn_tick = status.pawn_tick;
        }
        (predicted != status.pawn).then_some(predicted)
    }

    /// Works the pending orders out again, for when the pawn or the movers were not as was thought. If that leads
    /// through a teleporter that was not `foreseen`, it returns the way that that turns the player.
    pub fn replay(&mut self, foreseen: &Pawn, solids: &mut Solids) -> Option<Angles> {
        puffin::profile_function!();
        let (mut pawn, mut turned) = (self.confirmed.pawn, None);
        self.pawn_tick = self.confirmed.pawn_tick;
        for (order, outcome) in &mut self.pending {
            let stride = obey(&mut pawn, &mut self.pawn_tick, order, solids);
            (*outcome, turned) = (pawn, stride.teleporter.map(|_| pawn.angles()).or(turned));
        }
        turned.filter(|_| pawn.teleported_since(foreseen))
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
