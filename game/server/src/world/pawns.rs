//! Players in the world: how they come and go, their orders, and what they run into on the way.

use std::collections::BTreeMap;

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::message::{Change, MAX_COMMAND_AGE_TICKS, MAX_LEAD_TICKS, Order};
use sconce_shared::movement::{Arms, Pawn, Stride};
use sconce_shared::{Angles, Command, GridVec, Member, Tick};

use super::World;
use super::shots::Shot;
use crate::EntityId;
use crate::classes::{FULL_HEALTH, Player};
use crate::entity::Volume;
use crate::events::{Happening, harms_at};
use crate::script::Call;

const LIQUID_DAMAGE: [(Contents, i32); 2] = [(Contents::LAVA, 3), (Contents::SLIME, 1)];

/// What a player takes with them to another run of a level.
pub(crate) struct Traveller {
    /// They are where they were, as the level is the same one, edited.
    pub pawn: Option<Pawn>,
    /// And so is the match.
    member: Option<Member>,
    health: i32,
    arms: Arms,
    inventory: BTreeMap<String, u32>,
}

impl Traveller {
    pub fn without_pawn(self) -> Self {
        Self { pawn: None, member: None, ..self }
    }
}

impl World {
    /// Adds a player's pawn at the level's start. It moves only when it is given an [`order`](Self::order).
    pub fn add_player(&mut self) -> EntityId {
        self.welcome(None)
    }

    pub(crate) fn welcome(&mut self, traveller: Option<Traveller>) -> EntityId {
        self.solids.seek(self.tick, self.tick);
        let kept = traveller.as_ref().and_then(|traveller| traveller.pawn);
        let mut pawn = kept.map(|pawn| pawn.moved_into(&self.solids)).unwrap_or_else(|| {
            let (origin, yaw) = self.starting_place(None);
            let mut pawn = Pawn::new(origin, Angles::from_degrees(0.0, yaw.into()), &self.solids);
            pawn.set_gravity(self.setting.gravity.into());
            pawn
        });
        if let Some(traveller) = &traveller {
            *pawn.arms_mut() = traveller.arms;
        }
        let mut entity = Player::entity(pawn, self.tick);
        entity.common.index = self.take_index().unwrap_or(u32::MAX);
        let mut member = None;
        if let Some(traveller) = traveller {
            (entity.common.health, entity.common.inventory, member) =
                (traveller.health, traveller.inventory, traveller.member);
        }
        let id = self.entities.insert(entity);
        self.enrol(id);
        self.players.insert(id, Default::default());
        self.holster(id, false);
        self.enlist(id);
        member.into_iter().for_each(|kept| self.change_member(id, |member| *member = kept));
        self.post(id, Happening::Script(Call::PlayerEnter), None);
        id
    }

    /// What a player would take from here.
    pub(crate) fn traveller(&self, id: EntityId) -> Option<Traveller> {
        let common = &self.entity(id)?.common;
        let (pawn, health) = if common.health > 0 { (common.pawn, common.health) } else { (None, FULL_HEALTH) };
        let arms = *common.pawn?.arms();
        Some(Traveller { pawn, member: self.member(id).cloned(), health, arms, inventory: common.inventory.clone() })
    }

    /// Removes a pawn. Other entities stay.
    pub fn remove_pawn(&mut self, id: EntityId) {
        self.empty_hands(id);
        if self.players.remove(&id).is_some() {
            self.announce(None, Change::Left(self.entities[id].common.body_id()));
            self.members.remove(&id);
            self.remove(id);
        }
    }

    /// An entity's pawn, if it has one.
    pub fn pawn(&self, id: EntityId) -> Option<Pawn> {
        self.entity(id)?.common.pawn
    }

    /// Every player.
    pub fn players(&self) -> impl Iterator<Item = (EntityId, Pawn)> {
        self.players.keys().filter_map(|&id| Some((id, self.pawn(id)?)))
    }

    /// Has a pawn carry out an order at once, whoever gives it. Anything that is not a pawn ignores it.
    pub fn order(&mut self, id: EntityId, order: &Order) {
        self.order_at(id, order, self.tick);
    }

    /// The same, among the movers as they were at a tick. A pawn never goes back in time, or lags far behind.
    pub(crate) fn order_at(&mut self, id: EntityId, order: &Order, tick: Tick) {
        let Some(mut pawn) = self.pawn(id) else { return };
        let from = self.entities[id].common.pawn_tick;
        let oldest = Tick(self.tick.0.saturating_sub(MAX_COMMAND_AGE_TICKS.into()));
        let to = match order {
            Order::Move(_) => tick.clamp(oldest, self.tick.after(MAX_LEAD_TICKS)).max(from),
            _ => from,
        };
        self.solids.seek(from, to);
        let stride = pawn.obey(order, &self.solids);
        self.entities[id].common.set_pawn(pawn);
        self.entities[id].common.pawn_tick = to;

        let Order::Move(command) = order else { return };
        let mount = self.mount_of(&pawn, to);
        let actor = &mut self.presence(id).actor;
        actor.obey(command);
        actor.mount = mount;
        if pawn.is_dead() || !self.is_in_play(id) {
            return;
        }
        let view_ticks = command.for_tick(to).view_ticks_near(to);
        self.use_hands(id, &pawn, command, stride.shot_from.map(|eye| Shot { eye, view_ticks, body_tick: from }));
        if let Some(teleporter) = stride.teleporter.and_then(|body| self.owner(body)) {
            self.post(teleporter, Happening::Touch, Some(id));
        }
        if !pawn.is_flying() {
            self.touch(id, &pawn);
            self.suffer(id, &pawn, stride, to);
            if pawn.origin().z < self.setting.bottom && self.monsters.contains(&id) {
                self.post(id, Happening::Damage(i32::MAX), None);
            } else if pawn.origin().z < self.setting.bottom {
                let (origin, _) = self.starting_place(Some(id));
                self.order(id, &Order::Place(GridVec::nearest(origin)));
            }
        }
    }

    pub(crate) fn change_pawn(&mut self, id: EntityId, change: impl FnOnce(&mut Pawn)) {
        if let Some(mut pawn) = self.pawn(id) {
            change(&mut pawn);
            self.entities[id].common.set_pawn(pawn);
        }
    }

    /// Sets a pawn's velocity.
    pub(crate) fn throw(&mut self, id: EntityId, velocity: impl FnOnce(&Pawn) -> DVec3) {
        if self.pawn(id).is_some() {
            self.change_pawn(id, |pawn| pawn.launch(velocity(pawn)));
            self.presence(id).thrown_at = Some(self.tick);
        }
    }

    pub(crate) fn teleport(&mut self, id: EntityId, origin: DVec3, yaw: f32) {
        self.order(id, &Order::Place(GridVec::nearest(origin)));
        self.announce(Some(id), Change::Face(yaw));
        if self.monsters.contains(&id) {
            self.order(id, &Order::Move(Command::looking(Angles::from_degrees(0.0, yaw.into()))));
        }
    }

    fn touch(&mut self, id: EntityId, pawn: &Pawn) {
        let is_inside = |volume: &Volume| {
            let journey = volume.mount.and_then(|mount| self.journey(mount));
            let origin = journey.map_or(pawn.origin(), |[boarded, now]| boarded.carry(&now, pawn.origin()));
            volume.bounds.touches(pawn.hull().moved(origin))
        };
        let touched: Vec<_> = self.volumes.values().filter(|(_, volume)| is_inside(volume)).copied().collect();
        for (owner, Volume { is_for_script, .. }) in touched {
            match (is_for_script, self.monsters.contains(&id)) {
                (true, true) => {}
                (true, false) => self.post(owner, Happening::Script(Call::Touch), Some(id)),
                (false, true) => self.post(owner, Happening::MonsterTouch, Some(id)),
                (false, false) => self.post(owner, Happening::Touch, Some(id)),
            }
        }
    }

    fn suffer(&mut self, id: EntityId, pawn: &Pawn, stride: Stride, tick: Tick) {
        let harms = harms_at(if self.presence(id).is_paced { self.tick } else { tick });
        if let Some(pinch) = stride.pinch.filter(|pinch| pinch.is_new || harms)
            && let Some(owner) = self.owner(pinch.body)
            && let Some(body) = &self.entities[owner].common.body
            // A mover that has changed course since then has already given way.
            && body.course.start.max(body.course.held_until) < tick
        {
            self.post(owner, Happening::Blocked(tick), Some(id));
        }

        let mut damage = fall_damage(stride.landing_speed);
        if harms {
            let liquids = self.solids.contents_in(pawn.hull().moved(pawn.origin()), Contents::LAVA | Contents::SLIME);
            damage += LIQUID_DAMAGE.iter().find(|(liquid, _)| liquids.contains(*liquid)).map_or(0, |&(_, it)| it);
        }
        if damage > 0 {
            self.post(id, Happening::Damage(damage), None);
        }
    }
}

/// Nothing for a drop of 187 units, and 8 more for each 100 beyond.
fn fall_damage(speed: f64) -> i32 {
    ((speed * speed / 10_000.0 - 30.0) / 2.0).ceil().clamp(0.0, 10_000.0) as i32
}
