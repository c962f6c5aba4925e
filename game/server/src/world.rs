//! One run of a level.

use glam::Vec3;
use sconce_formats::Level;
use sconce_shared::collision::Solids;
use sconce_shared::message::Order;
use sconce_shared::movement::Pawn;
use sconce_shared::{Angles, Body, GridVec, LevelId, Start, Tick};
use slotmap::SlotMap;

use crate::class::Classes;
use crate::classes::{Player, PlayerStart};
use crate::{Entity, EntityId};

/// About two seconds of falling.
const FALL_UNITS: f64 = 2048.0;

/// A running level: its entities, and the solids that they move among.
#[derive(Debug)]
pub struct World {
    pub(crate) id: LevelId,
    pub(crate) file: String,
    pub(crate) tick: Tick,
    entities: SlotMap<EntityId, Entity>,
    solids: Solids,
    /// Where players begin if the level has no start.
    middle: Vec3,
    /// A player who falls below this height has left the level, and is put back at its start.
    bottom: f64,
}

impl World {
    pub(crate) fn new(id: LevelId, level: &Level, classes: &Classes) -> Self {
        puffin::profile_function!();
        let mut entities = SlotMap::with_key();
        for entity in level.entities.iter().filter_map(|keys| classes.spawn(keys)) {
            entities.insert(entity);
        }
        let solids = Solids::new(&level.models, &bodies(&entities));
        let middle = level.models.first().map_or(Vec3::ZERO, |world| world.bounds.center());
        let lowest = level.models.first().map_or(0.0, |world| world.bounds.min.z);
        let bottom = f64::from(lowest) - FALL_UNITS;
        Self { id, file: level.file.clone(), tick: Tick::default(), entities, solids, middle, bottom }
    }

    /// Every entity, in an order that is the same on every run.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, &Entity)> {
        self.entities.iter()
    }

    /// An entity, unless it is gone.
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.entities.get(id)
    }

    /// What there is to run into.
    pub fn solids(&self) -> &Solids {
        &self.solids
    }

    /// Adds a player's pawn at the level's start. It moves only when it is given an [`order`](Self::order).
    pub fn add_player(&mut self) -> EntityId {
        let (origin, yaw) = self.start().map_or((self.middle, 0.0), |start| (start.origin, start.yaw));
        let pawn = Pawn::new(origin.as_dvec3(), Angles::from_degrees(0.0, yaw.into()), &self.solids);
        self.entities.insert(Player::entity(pawn))
    }

    /// Adds a player's pawn as it was in another run of the level.
    pub(crate) fn adopt_player(&mut self, pawn: Pawn) -> EntityId {
        self.entities.insert(Player::entity(pawn.moved_into(&self.solids)))
    }

    /// Removes a pawn. Other entities stay.
    pub fn remove_pawn(&mut self, id: EntityId) {
        if self.pawn(id).is_some() {
            self.entities.remove(id);
        }
    }

    /// An entity's pawn, if it has one.
    pub fn pawn(&self, id: EntityId) -> Option<Pawn> {
        self.entity(id)?.common.pawn
    }

    /// Has a pawn carry out an order at once, whoever gives it. Anything that is not a pawn ignores it.
    pub fn order(&mut self, id: EntityId, order: &Order) {
        if let Some(mut pawn) = self.pawn(id) {
            pawn.obey(order, &self.solids);
            if !pawn.is_flying() && pawn.origin().z < self.bottom {
                let origin = self.start().map_or(self.middle, |start| start.origin);
                pawn.obey(&Order::Place(GridVec::nearest(origin.as_dvec3())), &self.solids);
            }
            self.entities[id].common.set_pawn(pawn);
        }
    }

    pub(crate) fn bodies(&self) -> Vec<Body> {
        bodies(&self.entities)
    }

    pub(crate) fn start(&self) -> Option<Start> {
        Start::best(self.entities.values().filter_map(Entity::state).map(|&PlayerStart(start)| start))
    }
}

fn bodies(entities: &SlotMap<EntityId, Entity>) -> Vec<Body> {
    entities.values().filter_map(|entity| entity.common.body()).collect()
}
