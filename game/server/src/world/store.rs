//! A level's state as a save holds it, and the world that is built from that.
//!
//! Only what cannot be worked out is here. Collision, the physics world and the Lua machines are made anew, and the
//! same way whether the game has just been saved or just been loaded, so that both then run alike.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sconce_formats::printable;
use sconce_shared::{Member, Rules, Tick};
use serde::{Deserialize, Serialize};
use slotmap::SlotMap;

use super::contest::Contest;
use super::hands::Hands;
use super::pool::{MAX_ENTITIES, MAX_MONSTERS};
use super::{Progress, Setting, World};
use crate::classes::{Exit, Monster};
use crate::events::{Events, Happening};
use crate::physics::MAX_RIGIDS;
use crate::save::{self, SaveError};
use crate::script::{Sources, StoredScript};
use crate::{Entity, EntityId};

/// Millennia of play. Below it, no sum of ticks overflows.
const MAX_TICK: Tick = Tick(1 << 48);

/// The pool is borrowed for writing, and owned for reading. It keeps each slot's generation, so ids outlast a save.
#[derive(Serialize, Deserialize)]
struct Stored<'a, Pool> {
    census: [usize; 3],
    tick: Tick,
    entities: Pool,
    root: EntityId,
    next_index: u32,
    events: Cow<'a, Events>,
    random: u64,
    lights: BTreeMap<u32, f32>,
    exit: Option<Exit>,
    entrance: String,
    progress: Progress,
    players: BTreeMap<EntityId, Hands>,
    #[serde(default)]
    members: BTreeMap<EntityId, Member>,
    #[serde(default)]
    contest: Contest,
    scripts: BTreeMap<String, StoredScript>,
}

impl World {
    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>, SaveError> {
        puffin::profile_function!();
        save::encode(&Stored {
            census: self.setting.census,
            tick: self.tick,
            entities: &self.entities,
            root: self.root,
            next_index: self.next_index,
            events: Cow::Borrowed(&self.events),
            random: self.random.get_seed(),
            lights: self.lights.clone(),
            exit: self.exit.clone(),
            entrance: self.entrance.clone(),
            progress: self.progress,
            players: self.players.clone(),
            members: self.members.clone(),
            contest: self.contest.clone(),
            scripts: self.scripts.stored().map_err(SaveError::Unwritable)?,
        })
    }

    pub(crate) fn from_bytes(
        bytes: &[u8],
        setting: Arc<Setting>,
        rules: Rules,
        sources: &Sources,
    ) -> Result<Self, SaveError> {
        puffin::profile_function!();
        let mut stored: Stored<SlotMap<EntityId, Entity>> = save::decode(bytes)?;
        stored.check().map_err(|cause| SaveError::Damaged(cause.into()))?;
        stored.entities.values_mut().try_for_each(|it| setting.classes.revive(it)).map_err(SaveError::Damaged)?;
        if stored.entities.values().filter(|entity| entity.state::<Monster>().is_some()).count() > MAX_MONSTERS {
            return Err(SaveError::Damaged("it has too many monsters".into()));
        }
        if stored.census != setting.census {
            tracing::warn!(
                "{} has been edited since it was saved, and may not play as it did",
                printable(&setting.file)
            );
        }

        let Stored { tick, entities, root, next_index, lights, exit, entrance, progress, players, .. } = stored;
        let (events, random) = (stored.events.into_owned(), fastrand::Rng::with_seed(stored.random));
        let bodies =
            entities.values().filter_map(|Entity { common, .. }| Some((common.body_id(), common.body.clone()?)));
        let solids = setting.solids.with_bodies(bodies.collect::<BTreeMap<_, _>>(), tick);
        let empty = Self::empty(setting, rules, tick);
        let mut world = Self {
            entities,
            root,
            next_index,
            events,
            random,
            lights,
            exit,
            entrance,
            progress,
            players,
            solids,
            members: stored.members,
            contest: stored.contest,
            ..empty
        };
        world.entities.keys().collect::<Vec<_>>().into_iter().for_each(|id| world.enrol(id));
        let unlisted: Vec<_> = world.players.keys().copied().filter(|id| !world.members.contains_key(id)).collect();
        unlisted.into_iter().for_each(|id| world.enlist(id));
        world.bodies().iter().for_each(|(_, body)| world.name_files_of(body));
        world.rebuild_physics();
        world.restore_scripts(stored.scripts, sources);
        world.scripts.check_revival(sources)?;
        Ok(world)
    }

    /// For a level that the players come back to, before they do.
    pub(crate) fn revisit(&mut self) {
        let everything: Vec<_> = self.entities().map(|(id, _)| id).collect();
        everything.into_iter().for_each(|id| self.post(id, Happening::Revisit, None));
    }
}

impl Stored<'_, SlotMap<EntityId, Entity>> {
    /// All that the rest of the server takes for granted.
    fn check(&self) -> Result<(), &'static str> {
        let require = |holds: bool, fault| holds.then_some(()).ok_or(fault);
        let commons = || self.entities.values().map(Entity::common);
        let indices: BTreeSet<_> = commons().map(|common| common.index).filter(|&it| it < self.next_index).collect();
        let is_finite = commons().all(|common| {
            let is_placed = common.origin.is_finite() && common.angles.is_finite();
            is_placed
                && common.body.as_ref().is_none_or(|it| it.is_finite())
                && common.rigid.is_none_or(|it| it.is_sane())
        });
        let has_pawn = |&id: &EntityId| self.entities.get(id).is_some_and(|entity| entity.common.pawn.is_some());
        let is_timely = self.tick < MAX_TICK && commons().all(|common| common.pawn_tick < MAX_TICK);
        require(is_timely, "its clock is out of range")?;
        require(self.entities.len() <= 2 * MAX_ENTITIES, "it has too many entities")?;
        require(indices.len() == self.entities.len(), "two of its entities have one number")?;
        require(commons().filter(|it| it.rigid.is_some()).count() <= MAX_RIGIDS, "it has too many loose things")?;
        require(self.entities.contains_key(self.root) && !has_pawn(&self.root), "it has no worldspawn")?;
        require(
            self.players.keys().all(has_pawn) && self.members.keys().all(|id| self.players.contains_key(id)),
            "one of its players is missing",
        )?;
        require(is_finite && self.lights.values().all(|it| it.is_finite()), "it holds a number that is out of range")
    }
}
