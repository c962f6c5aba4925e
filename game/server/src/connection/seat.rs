//! A client's orders, on their way to its pawn. However it sends them, it moves for one tick in each tick.
//!
//! A remote client is *paced*: each tick takes one command from its queue, and if there is none, the last is repeated
//! and the missing one is dropped when it comes. So its pawn moves evenly in everyone's sight, whatever its line does.
//!
//! A local client is waited for. Ticks that it has not used are kept for a while, so that it loses nothing when a
//! stall has its commands come all at once.

use std::collections::VecDeque;
use std::time::Duration;

use sconce_shared::message::{MAX_LATE_TICKS, MAX_PENDING_ORDERS, Order, Orders};
use sconce_shared::{Button, Buttons, Command, TICK, TICKS_PER_SECOND, Tick};

use crate::{EntityId, World};

/// A paced client's first command waits this long, so that the next have time to come before it has learnt its line.
const HEAD_START_TICKS: u32 = 3;
/// How many times its last command is repeated. After that its pawn stands still.
const MAX_REPEATS: u32 = 10;
/// How long ago the movers may be that it moves among: beyond its round trip, for jitter and buffers, and in all.
const MAX_PACED_AGE_TICKS: [u64; 2] = [TICKS_PER_SECOND as u64 / 2, TICKS_PER_SECOND as u64];

pub(super) struct Seat {
    pub pawn: EntityId,
    pub orders_done: u64,
    pub round_trip: Duration,
    is_paced: bool,
    /// Received, and not yet carried out.
    queue: VecDeque<Order>,
    /// The number of the order after the newest that has come.
    orders_heard: u64,
    /// Ticks of movement earned and not yet used.
    credit_ticks: u32,
    /// Ticks since the pawn last had a command from the client, or since the first came.
    silent_ticks: u32,
    last: Option<Command>,
    /// What came too late, and would be missed: presses, and cheats.
    late_presses: Buttons,
    late_shot: Option<Command>,
    late_cheats: Vec<Order>,
    /// What has come since each was last taken: the presses with their ticks, and the fewest orders to spare.
    presses: Vec<(Buttons, Tick)>,
    least_lead: i32,
}

impl Seat {
    pub fn new(pawn: EntityId, is_paced: bool) -> Self {
        let (orders_done, queue, orders_heard, credit_ticks, silent_ticks, last, late_presses, late_cheats) =
            Default::default();
        Self {
            pawn,
            orders_done,
            round_trip: Duration::ZERO,
            late_shot: None,
            presses: Vec::new(),
            least_lead: 0,
            is_paced,
            queue,
            orders_heard,
            credit_ticks,
            silent_ticks,
            last,
            late_presses,
            late_cheats,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.last.is_some()
    }

    pub fn spare_orders(&self) -> i32 {
        self.orders_heard.wrapping_sub(self.orders_done).cast_signed().max(i32::MIN.into()) as i32
    }

    pub fn take_presses(&mut self) -> impl Iterator<Item = (Buttons, Tick)> + use<> {
        std::mem::take(&mut self.presses).into_iter()
    }

    pub fn take_least_lead(&mut self) -> i32 {
        let lead = self.spare_orders();
        std::mem::replace(&mut self.least_lead, lead)
    }

    /// Takes the orders that are new. Those that leave a gap or do not fit will be sent again.
    pub fn accept(&mut self, Orders { first, orders, .. }: Orders) {
        if first > self.orders_heard.max(self.orders_done) {
            return;
        }
        for (number, order) in (first..).zip(orders) {
            match order {
                _ if number < self.orders_heard || self.queue.len() == MAX_PENDING_ORDERS => continue,
                _ if number >= self.orders_done => self.queue.push_back(order),
                // A press from before a long silence would only surprise.
                Order::Move(_) if number + u64::from(MAX_REPEATS) < self.orders_done => {}
                Order::Move(command) => {
                    self.late_presses = self.late_presses.union(command.pressed);
                    self.late_shot = self.late_shot.or(command.pressed.contains(Button::Attack).then_some(command));
                }
                cheat => self.late_cheats.push(cheat),
            }
            self.orders_heard = number + 1;
        }
    }

    pub fn carry_out(&mut self, world: &mut World, may_cheat: bool, is_new_tick: bool) {
        self.least_lead = self.least_lead.min(self.spare_orders());
        self.late_cheats.drain(..).filter(|_| may_cheat).for_each(|cheat| world.order(self.pawn, &cheat));
        // One that has yet to speak is still loading.
        if is_new_tick && (self.orders_heard > 0 || !self.is_paced) {
            self.silent_ticks = self.silent_ticks.saturating_add(1);
            if !self.is_paced || self.has_begun() || self.silent_ticks > HEAD_START_TICKS {
                self.credit_ticks = (self.credit_ticks + 1).min(MAX_LATE_TICKS);
            }
        }

        while let Some(&order) = self.queue.front() {
            if let Order::Move(command) = order {
                // Standing still gains nothing, so it may go unpaid. That is how a local client is caught up.
                let stands_still = || command.is_idle() && world.pawn(self.pawn).is_some_and(|pawn| pawn.is_at_rest());
                if self.credit_ticks == 0 && (self.is_paced || !stands_still()) {
                    return;
                }
                self.silent_ticks = 0;
                self.advance(world, command);
            } else {
                may_cheat.then(|| world.order(self.pawn, &order));
                self.orders_done += 1;
            }
            self.queue.pop_front();
        }

        let idle = || Command::looking(world.pawn(self.pawn).unwrap_or_default().angles()).for_tick(world.tick);
        if self.is_paced && self.credit_ticks > 0 {
            let repeat = self.last.filter(|_| self.silent_ticks <= MAX_REPEATS).map(Command::repeated);
            let after_last = world.entities[self.pawn].common.pawn_tick.after(1);
            self.advance(world, repeat.unwrap_or_else(|| idle().for_tick(after_last)));
        } else if is_new_tick && !self.is_paced && self.has_begun() && self.silent_ticks > MAX_LATE_TICKS {
            // It must not hang in the air.
            world.order(self.pawn, &Order::Move(idle()));
        }
    }

    fn advance(&mut self, world: &mut World, mut command: Command) {
        command.pressed = command.pressed.union(std::mem::take(&mut self.late_presses));
        if let Some(shot) = self.late_shot.take() {
            command = command.seeing(command.tick_near(world.tick), shot.view_ticks_near(world.tick));
            command.angles = shot.angles;
        }
        let age = (self.round_trip.div_duration_f64(TICK) as u64)
            .saturating_add(MAX_PACED_AGE_TICKS[0])
            .min(MAX_PACED_AGE_TICKS[1]);
        let oldest = Tick(if self.is_paced { world.tick.0.saturating_sub(age) } else { 0 });
        if command.pressed != Buttons::default() {
            self.presses.push((command.pressed, world.tick));
        }
        world.finish_arriving(self.pawn);
        world.order_at(self.pawn, &Order::Move(command), command.tick_near(world.tick).max(oldest));
        self.credit_ticks = self.credit_ticks.saturating_sub(1);
        (self.orders_done, self.last) = (self.orders_done + 1, Some(command));
    }
}
