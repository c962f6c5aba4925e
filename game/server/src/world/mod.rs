//! One run of a level.

mod bodies;
mod dispatch;
mod hands;
mod harm;
mod pawns;
mod pool;
mod progress;
mod store;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;
use sconce_formats::{Files, Level, MemoryFiles};
use sconce_shared::collision::Solids;
use sconce_shared::message::Change;
use sconce_shared::{BodyId, LevelId, Rules, Start, Tick};
use slotmap::SlotMap;

pub(crate) use harm::Blast;
pub(crate) use pawns::Traveller;
pub(crate) use progress::{Progress, Tally, Unit};

use crate::classes::{Exit, PlayerStart};
use crate::entity::Volume;
use crate::events::Events;
use crate::physics::Physics;
use crate::registry::Classes;
use crate::script::{Hook, Scripts};
use crate::{Entity, EntityId};

/// About two seconds of falling.
const FALL_UNITS: f64 = 2048.0;
/// The spawn flags that leave an entity out: at each skill, in deathmatch, and in co-op.
const NOT_AT_SKILL: [u32; 3] = [256, 512, 1024];
const NOT_IN_DEATHMATCH: u32 = 2048;
const NOT_IN_COOP: u32 = 4096;

/// How many effects, sounds and messages a tick may have: more than a client shows at once.
const MAX_FLEETING_NEWS: usize = 256;

/// What never changes while a level runs, and so is never saved.
pub(crate) struct Setting {
    /// The level's file.
    pub file: String,
    pub files: Arc<dyn Files>,
    pub classes: Arc<Classes>,
    /// How many entities, models and brushes the level has. If a save has others, the level has been edited.
    census: [usize; 3],
    /// How many times the usual.
    pub gravity: f32,
    /// Where players begin if the level has no start.
    middle: Vec3,
    /// What falls below this height has left the level.
    pub bottom: f64,
    /// With no bodies.
    solids: Solids,
}

impl Setting {
    pub fn new(level: &Level, files: Arc<dyn Files>, classes: Arc<Classes>) -> Arc<Self> {
        let bounds = level.models.first().map(|world| world.bounds).unwrap_or_default();
        let brushes = level.models.iter().map(|model| model.brushes.len()).sum();
        let gravity = level.entities.first().and_then(|world| world.number("gravity")).filter(|&it| it > 0.0);
        Arc::new(Self {
            file: level.file.clone(),
            files,
            classes,
            census: [level.entities.len(), level.models.len(), brushes],
            gravity: gravity.map_or(1.0, |it| (it / sconce_shared::movement::GRAVITY as f32).min(100.0)),
            middle: bounds.center(),
            bottom: f64::from(bounds.min.z) - FALL_UNITS,
            solids: Solids::new(&level.models, [], Tick::default()),
        })
    }
}

impl Default for Setting {
    fn default() -> Self {
        let (file, classes, census, middle, solids) = Default::default();
        Self { file, files: Arc::new(MemoryFiles::new()), classes, census, gravity: 1.0, middle, bottom: 0.0, solids }
    }
}

/// A running level: its entities, and the solids that they move among.
pub struct World {
    pub(crate) id: LevelId,
    pub(crate) setting: Arc<Setting>,
    pub(crate) rules: Rules,
    pub(crate) tick: Tick,
    pub(crate) entities: SlotMap<EntityId, Entity>,
    /// The `worldspawn`, which is never removed. It stands for the level.
    pub(crate) root: EntityId,
    next_index: u32,
    pub(crate) events: Events,
    pub(crate) random: fastrand::Rng,
    /// As in [`Change::Light`].
    pub(crate) lights: BTreeMap<u32, f32>,
    /// Where the players are to go next.
    pub(crate) exit: Option<Exit>,
    /// The name of the start that they came in by. May be empty.
    pub(crate) entrance: String,
    pub(crate) progress: Progress,
    pub(crate) unit: Unit,
    players: BTreeMap<EntityId, hands::Hands>,
    pub(crate) scripts: Scripts,

    // The rest is worked out from those.
    pub(crate) solids: Solids,
    /// Made when something first tumbles.
    pub(crate) physics: Option<Box<Physics>>,
    /// By `targetname` and by `team`, in lower case, and then in order of index.
    names: pool::Groups,
    teams: pool::Groups,
    owners: BTreeMap<BodyId, EntityId>,
    volumes: BTreeMap<u32, (EntityId, Volume)>,
    /// What clients have yet to be told, each for one pawn's or for all.
    pub(crate) news: Vec<(Option<EntityId>, Change)>,
    fleeting_news: usize,
    /// Blasts take turns. This is the next one that is free, counted from the start of the level.
    next_blast_turn: u64,
    has_cut_a_cycle: bool,
    pub(crate) has_refused_a_rigid: bool,
}

impl std::fmt::Debug for World {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("World")
            .field("file", &self.setting.file)
            .field("tick", &self.tick)
            .finish_non_exhaustive()
    }
}

impl World {
    /// One with no entities.
    pub(crate) fn empty(setting: Arc<Setting>, rules: Rules, tick: Tick) -> Self {
        let (id, entities, root, events, lights, entrance, progress, unit, players, scripts) = Default::default();
        let (names, teams, owners, volumes, news) = Default::default();
        let (solids, random) = (setting.solids.with_bodies([], tick), fastrand::Rng::with_seed(0));
        Self {
            id,
            setting,
            rules,
            tick,
            entities,
            root,
            next_index: 0,
            events,
            random,
            lights,
            exit: None,
            entrance,
            progress,
            unit,
            players,
            scripts,
            solids,
            physics: None,
            names,
            teams,
            owners,
            volumes,
            news,
            fleeting_news: 0,
            next_blast_turn: 0,
            has_cut_a_cycle: false,
            has_refused_a_rigid: false,
        }
    }

    /// Fills an empty world from its level, and starts it.
    pub(crate) fn populate(&mut self, level: &Level) {
        puffin::profile_function!();
        let skill = NOT_AT_SKILL[usize::from(self.rules.skill).min(2)];
        let left_out = match self.rules.mode.as_str() {
            "deathmatch" => NOT_IN_DEATHMATCH,
            "coop" => NOT_IN_COOP | skill,
            _ => skill,
        };
        self.next_index = level.entities.len() as u32;
        let played =
            (0..).zip(&level.entities).filter(|&(index, keys)| index == 0 || keys.spawnflags() & left_out == 0);
        let made: Vec<_> = played.filter_map(|(index, keys)| self.make(index, keys)).collect();
        self.root = made.first().copied().unwrap_or_default();
        made.into_iter().for_each(|id| self.mount(id));
        self.start_scripts();
        self.run_events();
        self.news.clear();
    }

    /// All of a tick that follows the players' moves.
    pub(crate) fn step(&mut self) {
        self.run_level_hook(Hook::LevelThink, ());
        self.run_events();
        self.step_physics();
        self.run_events();
        self.scripts.end_tick();
        self.fleeting_news = 0;
    }

    /// What there is to run into.
    pub fn solids(&self) -> &Solids {
        &self.solids
    }

    /// Tells one player's client, or all of them. What a client would refuse is left unsaid.
    pub(crate) fn announce(&mut self, player: Option<EntityId>, change: Change) {
        let is_fleeting = matches!(change, Change::Cue(_) | Change::Sound(..) | Change::Message(_));
        self.fleeting_news += usize::from(is_fleeting);
        if change.is_finite() && (!is_fleeting || self.fleeting_news <= MAX_FLEETING_NEWS) {
            self.news.push((player, change));
        }
    }

    pub(crate) fn tell(&mut self, player: Option<EntityId>, words: &str) {
        if !words.is_empty() {
            self.announce(player, Change::Message(words.into()));
        }
    }

    pub(crate) fn set_light(&mut self, index: u32, brightness: f32) {
        self.lights.insert(index, brightness);
        self.announce(None, Change::Light(index, brightness));
    }

    pub(crate) fn start(&self) -> Option<Start> {
        let start = |entity: &Entity| entity.state().map(|&PlayerStart(start)| start);
        let entrance = self.named(&self.entrance).find_map(|id| start(&self.entities[id]));
        entrance.or_else(|| Start::best(self.entities.values().filter_map(start)))
    }
}
