//! One client, which is not trusted.

mod feed;
mod requests;
mod seat;
mod service;

use crate::world::Told;
use sconce_net::{Event, Link, MAX_QUEUED_DATAGRAMS};
use sconce_shared::message::{Arrival, Bulletin, Change, Message, Orders, Request, Status, WireError};
use sconce_shared::{ClientId, ClientSummary, Guise, Member, TICKS_PER_SECOND, Trust};

use self::feed::Feed;
use self::seat::Seat;
use crate::interest::{Interest, crowd};
use crate::service::Call;
use crate::world::News;
use crate::{EntityId, World};

/// How many datagrams a remote client may send for each tick, and at once. An honest one sends one or two.
const DATAGRAMS: Allowance = Allowance::new(8, 2 * MAX_QUEUED_DATAGRAMS as i32);
/// How often its round trip is told to everyone, and by how much that must have changed.
const PING_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
const PING_STEP_MS: u32 = 5;

pub(crate) struct Connection {
    pub id: ClientId,
    link: Box<dyn Link>,
    pub is_local: bool,
    /// A service has taken it for a program of its own.
    pub is_helper: bool,
    /// Its player as they last were, which is who they are in the next level.
    member: Member,
    /// Its pawn in the running level.
    pawn: Option<EntityId>,
    /// Once it has been sent that level.
    stay: Option<(Seat, Feed)>,
    datagrams: Allowance,
    requests: requests::Desk,
}

/// So much each tick, saved up to a limit.
#[derive(Clone, Copy)]
struct Allowance {
    per_tick: i32,
    most: i32,
    left: i32,
}

impl Allowance {
    const fn new(per_tick: i32, most: i32) -> Self {
        Self { per_tick, most, left: most }
    }

    fn earn(&mut self) {
        self.left = (self.left + self.per_tick).min(self.most);
    }

    /// Returns what is left, which may be a debt.
    fn spend(&mut self, amount: i32) -> i32 {
        self.left -= amount;
        self.left
    }
}

/// Why a client is dropped.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("it left")]
    Closed,
    #[error(transparent)]
    Wire(#[from] WireError),
    #[error("it sent too much")]
    Flood,
}

impl Connection {
    pub fn new(id: ClientId, link: Box<dyn Link>, trust: Trust) -> Self {
        let (member, requests) = Default::default();
        Self {
            id,
            link,
            is_local: trust == Trust::Local,
            is_helper: false,
            member,
            pawn: None,
            stay: None,
            datagrams: DATAGRAMS,
            requests,
        }
    }

    pub fn pawn(&self) -> Option<EntityId> {
        self.pawn
    }

    pub fn name(&self) -> &str {
        &self.member.name
    }

    /// Its pawn, once it is sent what that could see.
    pub fn viewer(&self) -> Option<EntityId> {
        self.stay.as_ref().and(self.pawn)
    }

    pub fn summary(&self, world: Option<&World>) -> ClientSummary {
        let member = world.zip(self.pawn).and_then(|(world, pawn)| world.member(pawn)).unwrap_or(&self.member);
        let is_loading =
            !self.is_helper && self.stay.as_ref().is_none_or(|(seat, _)| !self.is_local && !seat.has_begun());
        ClientSummary::new(self.id, member.clone(), is_loading)
    }

    /// Gives the client a pawn in a world that is new to it.
    pub fn enter(&mut self, world: &mut World, pawn: EntityId, is_edit: bool) {
        (self.pawn, self.stay) = (Some(pawn), None);
        if world.mailroom.is_some() {
            self.member = Member::default();
        }
        if !self.member.name.is_empty() {
            world.rename(pawn, &self.member.name);
        }
        if self.member.guise != Guise::default() {
            world.change_member(pawn, |member| member.guise = self.member.guise.clone());
        }
        if !self.member.team.is_empty() {
            world.choose_team(pawn, &self.member.team);
        }
        if self.member.is_spectator && world.setting.mode.is_contest() {
            world.spectate(pawn);
        }
        world.presence(pawn).is_paced = !self.is_local;
        if self.is_local {
            world.finish_arriving(pawn);
            self.begin_stay(world, pawn, is_edit);
        } else {
            world.presence(pawn).is_arriving = true;
            self.tell(&Bulletin::Invitation(world.id, world.setting.file.clone()));
        }
    }

    fn begin_stay(&mut self, world: &mut World, pawn: EntityId, is_edit: bool) {
        if !self.is_local {
            world.entities[pawn].common.pawn_tick = world.tick;
        }
        world.presence(pawn).told = Told::default();
        let seat = Seat::new(pawn, !self.is_local);
        let status = self.status(world, &seat);
        let lights = world.lights.iter().map(|(&index, &brightness)| Change::Light(index, brightness));
        let members =
            world.members.iter().map(|(&id, it)| Change::Member(world.entities[id].common.body_id(), it.clone()));
        self.tell(&Bulletin::Arrival(Box::new(Arrival {
            level: world.id,
            file: world.setting.file.clone(),
            actor: world.entities[pawn].common.body_id(),
            is_paced: !self.is_local,
            is_edit,
            bodies: world.bodies(),
            changes: lights
                .chain(members)
                .chain([Change::Hint(world.hint(pawn)), Change::Terms(world.terms())])
                .chain(world.setting.mode.is_crowded().then_some(Change::Crowded(crowd::NEAR_UNITS)))
                .chain(world.mailroom.is_some().then_some(Change::TakesCommands))
                .collect(),
            status,
        })));
        self.stay = Some((seat, Feed::new(world.id, status, self.is_local)));
        world.call_service(Call::Arrived(self.id, pawn));
    }

    /// What has been said since the last tick, for a client that will have no next one in this world.
    pub fn send_last_words(&mut self, world: &World) {
        let is_said = |news: &&News| news.reader == self.viewer() && matches!(news.change, Change::Said { .. });
        let words: Vec<_> = world.news.iter().filter(is_said).map(|news| news.change.clone()).collect();
        if !words.is_empty() {
            self.tell(&Bulletin::Changes(world.tick, words));
        }
    }

    pub fn tell(&mut self, bulletin: &Bulletin) {
        self.link.send_reliable(&bulletin.encode());
    }

    /// Reads what the client sent, and carries out as much as it has time for. False if the connection is over.
    /// `is_new_tick` is whether one has begun since the last call.
    pub fn serve(&mut self, mut world: Option<&mut World>, is_new_tick: bool) -> bool {
        if is_new_tick {
            self.datagrams.earn();
            self.requests.earn();
        }
        match self.receive(world.as_deref_mut()) {
            Ok(()) => {
                if let (Some((seat, _)), Some(world)) = (&mut self.stay, world) {
                    let may_cheat = self.is_local || world.rules.cheats;
                    seat.round_trip = self.link.round_trip();
                    seat.carry_out(world, may_cheat, is_new_tick);
                    seat.take_presses()
                        .for_each(|(buttons, tick)| world.call_service(Call::Pressed(self.id, buttons, tick)));
                    if is_new_tick && world.tick.0.is_multiple_of(TICKS_PER_SECOND.into()) {
                        world.call_service(Call::Lead(self.id, seat.take_least_lead()));
                    }
                }
                return true;
            }
            Err(Fault::Closed) => {}
            Err(fault) => {
                tracing::warn!("dropped client {}: {fault}", self.id.0);
                self.tell(&Bulletin::Farewell(format!("it dropped this client: {fault}")));
            }
        }
        self.leave(world);
        false
    }

    pub fn leave(&mut self, world: Option<&mut World>) {
        let Some(world) = world else { return };
        world.call_service(Call::Left(self.id, self.pawn.and_then(|pawn| world.pawn(pawn))));
        if let Some(pawn) = self.pawn.take() {
            if let Some(member) = world.member(pawn).filter(|_| self.requests.is_introduced) {
                world.give_notice(format!("{} left", member.name));
            }
            world.remove_pawn(pawn);
        }
    }

    /// Reads a bounded number of events, so that a flood cannot hold up the tick.
    fn receive(&mut self, mut world: Option<&mut World>) -> Result<(), Fault> {
        for _ in 0..MAX_QUEUED_DATAGRAMS {
            match self.link.poll() {
                None => break,
                Some(Event::Datagram(bytes)) => {
                    let orders = Orders::decode(&bytes)?;
                    if !self.is_local && self.datagrams.spend(1) < 0 {
                        return Err(Fault::Flood);
                    }
                    if let Some((seat, feed)) = &mut self.stay
                        && world.as_ref().is_some_and(|world| world.id == orders.level)
                    {
                        feed.acknowledge(orders.receipt);
                        seat.accept(orders);
                    }
                }
                Some(Event::Reliable(bytes)) => self.consider(Request::decode(&bytes)?, world.as_deref_mut())?,
                Some(_) => return Err(Fault::Closed),
            }
        }
        Ok(())
    }

    /// Lets everyone know how good its line is, now and then.
    pub fn update_ping(&self, world: &mut World) {
        let Some(pawn) = self.pawn.filter(|_| (world.tick.0 + self.id.0).is_multiple_of(PING_TICKS)) else { return };
        let ping_ms = self.link.round_trip().as_millis().min(9999) as u32;
        if world.member(pawn).is_some_and(|member| member.ping_ms.abs_diff(ping_ms) >= PING_STEP_MS) {
            world.change_member(pawn, |member| member.ping_ms = ping_ms);
        }
    }

    /// Tells the client what it may know of the tick.
    pub fn report(&mut self, world: &World, interest: &Interest) {
        if let Some(member) = self.pawn.and_then(|pawn| world.member(pawn)).filter(|&member| *member != self.member) {
            self.member = member.clone();
        }
        let Some(status) = self.stay.as_ref().map(|(seat, _)| self.status(world, seat)) else { return };
        if let Some((seat, feed)) = &mut self.stay {
            feed.report(world, interest.of(seat.pawn), status, &mut *self.link);
        }
    }

    fn status(&self, world: &World, seat: &Seat) -> Status {
        let common = &world.entities[seat.pawn].common;
        Status {
            tick: world.tick,
            orders_done: seat.orders_done,
            spare_orders: seat.spare_orders(),
            pawn: common.pawn.unwrap_or_default(),
            pawn_tick: common.pawn_tick,
            health: common.health,
            may_cheat: self.is_local || world.rules.cheats,
        }
    }
}
