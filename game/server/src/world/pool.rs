//! Making, finding and removing entities.

use std::collections::BTreeMap;

use glam::DVec3;
use sconce_formats::{Entity as Keys, printable};
use sconce_shared::BodyId;

use super::World;
use crate::classes::{FLARE_CLASS, Monster};
use crate::entity::Volume;
use crate::events::Happening;
use crate::{Common, Entity, EntityId};

/// Twice what a level's file may hold.
pub(super) const MAX_ENTITIES: usize = 1 << 17;
/// Each is thought of in every tick, and told to every client.
pub(super) const MAX_MONSTERS: usize = 512;

/// Entities that share a word, in any letter case. Those of one word are in order of index.
#[derive(Default)]
pub(super) struct Groups(BTreeMap<String, BTreeMap<u32, EntityId>>);

impl Groups {
    fn join(&mut self, word: &str, index: u32, id: EntityId) {
        if !word.is_empty() {
            self.0.entry(word.to_lowercase()).or_default().insert(index, id);
        }
    }

    fn leave(&mut self, word: &str, index: u32) {
        let word = word.to_lowercase();
        if self.0.get_mut(&word).is_some_and(|group| group.remove(&index).is_some() && group.is_empty()) {
            self.0.remove(&word);
        }
    }

    fn of(&self, word: &str) -> impl Iterator<Item = EntityId> + use<'_> {
        self.0.get(&word.to_lowercase()).into_iter().flat_map(|group| group.values().copied())
    }
}

impl World {
    /// Every entity, the oldest first.
    pub fn entities(&self) -> impl Iterator<Item = (EntityId, &Entity)> {
        self.owners.values().map(|&id| (id, &self.entities[id]))
    }

    /// An entity, unless it is gone.
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.entities.get(id)
    }

    /// The entities with a `targetname`, in any letter case.
    pub fn named(&self, name: &str) -> impl Iterator<Item = EntityId> + use<'_> {
        self.names.of(name)
    }

    pub(crate) fn team(&self, name: &str) -> impl Iterator<Item = EntityId> + use<'_> {
        self.teams.of(name)
    }

    pub(crate) fn owner(&self, body: BodyId) -> Option<EntityId> {
        self.owners.get(&body).copied()
    }

    /// Makes an entity as a level would. It starts when events next run. `None` if its class refuses, or the world is
    /// full.
    pub fn spawn(&mut self, keys: &Keys) -> Option<EntityId> {
        if self.entities.len() >= MAX_ENTITIES || keys.classname() == "worldspawn" {
            return None;
        }
        let index = self.take_index()?;
        self.make(index, keys).inspect(|&id| self.mount(id))
    }

    pub(super) fn take_index(&mut self) -> Option<u32> {
        let next = self.next_index.checked_add(1)?;
        Some(std::mem::replace(&mut self.next_index, next))
    }

    pub(super) fn make(&mut self, index: u32, keys: &Keys) -> Option<EntityId> {
        let entity = self.setting.classes.spawn(index, keys)?;
        if entity.state::<Monster>().is_some() && !self.admits_monster() {
            return None;
        }
        let id = self.entities.insert(entity);
        self.enrol(id);
        self.change_body(id, |_| {});
        self.post(id, Happening::Start, None);
        Some(id)
    }

    /// A contest has none, whether or not its level says so. The first that there is no room for is reported.
    fn admits_monster(&mut self) -> bool {
        let is_full = self.monsters.len() >= MAX_MONSTERS;
        if is_full && !std::mem::replace(&mut self.has_refused_a_monster, true) {
            tracing::warn!(
                "{}: its monsters past the limit of {MAX_MONSTERS} are left out",
                printable(&self.setting.file)
            );
        }
        !is_full && !self.setting.mode.is_contest()
    }

    /// Enters an entity in the tables by which it is found.
    pub(super) fn enrol(&mut self, id: EntityId) {
        let common = &self.entities[id].common;
        self.names.join(&common.targetname, common.index, id);
        self.teams.join(common.key("team"), common.index, id);
        self.owners.insert(common.body_id(), id);
        self.volumes.extend(common.volume.map(|volume| (common.index, (id, volume))));
        self.flares.extend((common.classname == FLARE_CLASS).then_some(id));
        if let Some(monster) = self.entities[id].state::<Monster>() {
            self.has_sentries |= monster.needs_light();
            self.monsters.insert(id);
            // Both are made now, behind the loading screen, and not when the first of them sees a player.
            self.setting.nav_mesh();
            self.rig(id);
        }
    }

    /// Fixes an entity that has `movewith` to the body that it names, as both are now.
    pub(super) fn mount(&mut self, id: EntityId) {
        let mount = self.named(self.entities[id].common.key("movewith")).next().filter(|&mount| mount != id);
        let Some(Common { body: Some(body), index, .. }) = mount.map(|mount| &self.entities[mount].common) else {
            return;
        };
        let mount = Some((BodyId(*index), body.course.stance(self.tick.0 as f64)));
        self.entities[id].common.mount = mount;
        self.change_body(id, |body| body.rides = mount);
    }

    pub(crate) fn set_volume(&mut self, id: EntityId, volume: Volume) {
        let common = &mut self.entities[id].common;
        common.volume = Some(volume);
        self.volumes.insert(common.index, (id, volume));
    }

    /// Has an entity touched by players within some units of its box, wherever that goes.
    pub(crate) fn feel_around(&mut self, id: EntityId, reach: f64, is_for_script: bool) {
        let common = &self.entities[id].common;
        let bounds = self.own_bounds(common).grown(DVec3::splat(reach));
        let (bounds, mount) = match common.body {
            Some(_) => (bounds, Some((common.body_id(), Default::default()))),
            None => (bounds.moved(common.origin.as_dvec3()), common.mount),
        };
        self.set_volume(id, Volume { bounds, mount, is_for_script });
    }

    /// Whether an entity is one that only the game removes: a player, or the level's own.
    pub(crate) fn is_lasting(&self, id: EntityId) -> bool {
        id == self.root || self.players.contains_key(&id)
    }

    /// No class may be running.
    pub(crate) fn remove(&mut self, id: EntityId) {
        let Some(Entity { common, .. }) = self.entities.remove(id) else { return };
        self.names.leave(&common.targetname, common.index);
        self.teams.leave(common.key("team"), common.index);
        self.owners.remove(&common.body_id());
        self.volumes.remove(&common.index);
        self.flares.remove(&id);
        self.monsters.remove(&id);
        self.presences.remove(&id);
        common.think.map(|ticket| self.events.cancel(ticket));
        self.remove_body(&common);
    }
}
