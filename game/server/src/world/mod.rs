//! One run of a level.

mod dispatch;
mod pawns;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use sconce_formats::Level;
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::message::Change;
use sconce_shared::{Body, BodyId, LevelId, Stance, Start, Tick};
use slotmap::SlotMap;

use crate::class::Classes;
use crate::classes::{Exit, PlayerStart};
use crate::events::{Events, Happening};
use crate::{Entity, EntityId};

/// About two seconds of falling.
const FALL_UNITS: f64 = 2048.0;
/// The spawn flag that leaves an entity out at medium skill, which is the one that is played.
const NOT_MEDIUM: u32 = 512;

/// A running level: its entities, and the solids that they move among.
#[derive(Debug)]
pub struct World {
    pub(crate) id: LevelId,
    pub(crate) file: String,
    pub(crate) tick: Tick,
    pub(crate) entities: SlotMap<EntityId, Entity>,
    pub(crate) solids: Solids,
    pub(crate) events: Events,
    /// The boxes in which entities are touched.
    pub(crate) volumes: Vec<(EntityId, Aabb)>,
    /// What clients have yet to be told, each for one pawn's or for all.
    pub(crate) news: Vec<(Option<EntityId>, Change)>,
    /// As in [`Change::Light`].
    pub(crate) lights: BTreeMap<u32, f32>,
    /// Where the players are to go next.
    pub(crate) exit: Option<Exit>,
    /// The name of the start that they came in by. May be empty.
    pub(crate) entrance: String,
    /// By `targetname` and by `team`, in lower case. Some may be gone.
    names: BTreeMap<String, Vec<EntityId>>,
    teams: BTreeMap<String, Vec<EntityId>>,
    owners: BTreeMap<BodyId, EntityId>,
    players: BTreeSet<EntityId>,
    has_cut_a_cycle: bool,
    /// Where players begin if the level has no start.
    middle: Vec3,
    /// A player who falls below this height has left the level, and is put back at its start.
    bottom: f64,
}

impl World {
    pub(crate) fn new(id: LevelId, level: &Level, classes: &Classes, tick: Tick) -> Self {
        puffin::profile_function!();
        let bounds = level.models.first().map(|world| world.bounds);
        let mut world = Self {
            id,
            file: level.file.clone(),
            tick,
            entities: SlotMap::with_key(),
            solids: Solids::new(&level.models, [], tick),
            events: Events::default(),
            volumes: Vec::new(),
            news: Vec::new(),
            lights: BTreeMap::new(),
            exit: None,
            entrance: String::new(),
            names: BTreeMap::new(),
            teams: BTreeMap::new(),
            owners: BTreeMap::new(),
            players: BTreeSet::new(),
            has_cut_a_cycle: false,
            middle: bounds.map_or(Vec3::ZERO, |bounds| bounds.center()),
            bottom: bounds.map_or(0.0, |bounds| bounds.min.z.into()) - FALL_UNITS,
        };
        let played = (0..).zip(&level.entities).filter(|(_, keys)| keys.spawnflags() & NOT_MEDIUM == 0);
        played.filter_map(|(index, keys)| classes.spawn(index, keys)).for_each(|entity| world.insert(entity));
        world.mount_riders();
        world.run_events();
        world.news.clear();
        world.solids.seek(tick, tick);
        world
    }

    fn insert(&mut self, entity: Entity) {
        let id = self.entities.insert(entity);
        let common = &self.entities[id].common;
        for (groups, name) in [(&mut self.names, &common.targetname), (&mut self.teams, &common.team)] {
            if !name.is_empty() {
                groups.entry(name.to_lowercase()).or_default().push(id);
            }
        }
        self.owners.insert(BodyId(common.index), id);
        self.change_body(id, |_| {});
        self.post(id, Happening::Start, None);
    }

    /// Fixes each body that has `movewith` to the one that it names, as both were built.
    fn mount_riders(&mut self) {
        let mounts = self.entities.iter().filter_map(|(id, rider)| {
            let mount = &self.entities[self.named(&rider.common.movewith).next().filter(|&it| it != id)?].common;
            Some((id, (BodyId(mount.index), mount.body.as_ref()?.course.from)))
        });
        for (id, mount) in mounts.collect::<Vec<_>>() {
            self.change_body(id, |body| body.rides = Some(mount));
        }
    }

    /// Every entity, in an order that is the same on every run.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, &Entity)> {
        self.entities.iter()
    }

    /// An entity, unless it is gone.
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.entities.get(id)
    }

    /// The entities with a `targetname`, in any letter case.
    pub fn named(&self, name: &str) -> impl Iterator<Item = EntityId> + use<'_> {
        self.living(self.names.get(&name.to_lowercase()))
    }

    pub(crate) fn team(&self, name: &str) -> impl Iterator<Item = EntityId> + use<'_> {
        self.living(self.teams.get(&name.to_lowercase()))
    }

    fn living<'a>(&'a self, group: Option<&'a Vec<EntityId>>) -> impl Iterator<Item = EntityId> + use<'a> {
        group.into_iter().flatten().copied().filter(|&id| self.entities.contains_key(id))
    }

    /// Where an entity is now, unless it is gone.
    pub fn stance(&self, id: EntityId) -> Option<Stance> {
        let (common, now) = (&self.entity(id)?.common, self.tick.0 as f64);
        let Some(body) = &common.body else { return Some(Stance { origin: common.origin, angles: common.angles }) };
        Some(Stance { origin: self.solids.bodies().pose(body, now).origin.as_vec3(), ..body.course.stance(now) })
    }

    /// What there is to run into.
    pub fn solids(&self) -> &Solids {
        &self.solids
    }

    pub(crate) fn change_body(&mut self, id: EntityId, change: impl FnOnce(&mut Body)) {
        let common = &mut self.entities[id].common;
        if let Some(body) = &mut common.body {
            change(body);
            self.solids.set_body(BodyId(common.index), self.tick, body.clone());
            self.news.push((None, Change::Body(BodyId(common.index), body.clone())));
        }
    }

    pub(crate) fn set_light(&mut self, index: u32, brightness: f32) {
        self.lights.insert(index, brightness);
        self.news.push((None, Change::Light(index, brightness)));
    }

    pub(crate) fn bodies(&self) -> Vec<(BodyId, Body)> {
        self.solids.bodies().at(f64::INFINITY).map(|(id, body)| (id, body.clone())).collect()
    }

    pub(crate) fn start(&self) -> Option<Start> {
        let start = |entity: &Entity| entity.state().map(|&PlayerStart(start)| start);
        let entrance = self.named(&self.entrance).find_map(|id| start(&self.entities[id]));
        entrance.or_else(|| Start::best(self.entities.values().filter_map(start)))
    }
}
