//! One run of a level.

mod actors;
mod belongings;
mod bodies;
mod contest;
mod dispatch;
mod hands;
mod harm;
mod lighting;
mod members;
mod pawns;
mod pool;
mod progress;
mod shots;
mod store;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, LazyLock};

use glam::{DVec3, Vec3};
use sconce_formats::{Entity as Keys, Files, Level, MemoryFiles};
use sconce_shared::animation::Rigs;
use sconce_shared::collision::Solids;
use sconce_shared::message::Change;
use sconce_shared::navigation::NavMesh;
use sconce_shared::{Body, BodyId, LevelId, Member, Rules, Shape, Sound, Start, Tick};
use slotmap::SlotMap;

pub(crate) use belongings::Told;
pub(crate) use harm::{Blast, Hit};
pub(crate) use pawns::Traveller;
pub(crate) use progress::{Progress, Tally, Unit};

use crate::classes::{Exit, PlayerStart};
use crate::entity::Volume;
use crate::events::Events;
use crate::interest::Layout;
use crate::mode::Single;
use crate::physics::Physics;
use crate::registry::Classes;
use crate::script::{Hook, Scripts};
use crate::service::Mailroom;
use crate::{Entity, EntityId, Mode};

/// About two seconds of falling.
const FALL_UNITS: f64 = 2048.0;

/// How many effects, sounds and messages a tick may have: more than a client shows at once.
const MAX_FLEETING_NEWS: usize = 256;

const MAX_NAMED_FILES: usize = 4096;

/// What never changes while a level runs, and so is never saved.
pub(crate) struct Setting {
    /// The level's file.
    pub file: String,
    pub files: Arc<dyn Files>,
    pub classes: Arc<Classes>,
    pub mode: Arc<dyn Mode>,
    pub layout: Layout,
    lighting: lighting::Lighting,
    rigs: Rigs,
    /// Built when there is first a monster, or a spawner of them.
    nav_mesh: LazyLock<NavMesh, Box<dyn FnOnce() -> NavMesh + Send>>,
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
    pub fn new(
        level: &Level,
        files: Arc<dyn Files>,
        classes: Arc<Classes>,
        mode: Arc<dyn Mode>,
        skill: u8,
    ) -> Arc<Self> {
        let (mut played, left_out) = (level.clone(), mode.left_out(skill));
        played
            .entities
            .iter_mut()
            .skip(1)
            .filter(|keys| keys.spawnflags() & left_out != 0)
            .for_each(|keys| *keys = Keys::default());
        let bounds = level.models.first().map(|world| world.bounds).unwrap_or_default();
        let brushes = level.models.iter().map(|model| model.brushes.len()).sum();
        let gravity = level.entities.first().and_then(|world| world.number("gravity")).filter(|&it| it > 0.0);
        Arc::new(Self {
            file: level.file.clone(),
            layout: Layout::new(level, &*files, mode.is_contest()),
            lighting: lighting::Lighting::new(level),
            rigs: Rigs::default(),
            nav_mesh: LazyLock::new(Box::new(move || NavMesh::new(&played))),
            files,
            classes,
            mode,
            census: [level.entities.len(), level.models.len(), brushes],
            gravity: gravity.map_or(1.0, |it| (it / sconce_shared::movement::GRAVITY as f32).min(100.0)),
            middle: bounds.center(),
            bottom: f64::from(bounds.min.z) - FALL_UNITS,
            solids: Solids::new(&level.models, [], Tick::default()),
        })
    }

    pub fn nav_mesh(&self) -> &NavMesh {
        &self.nav_mesh
    }
}

impl Default for Setting {
    fn default() -> Self {
        let (file, classes, layout, lighting, rigs, census, middle, solids) = Default::default();
        Self {
            file,
            files: Arc::new(MemoryFiles::new()),
            classes,
            mode: Arc::new(Single),
            layout,
            lighting,
            rigs,
            nav_mesh: LazyLock::new(Box::new(NavMesh::default)),
            census,
            gravity: 1.0,
            middle,
            bottom: 0.0,
            solids,
        }
    }
}

/// Something that clients have yet to be told.
pub(crate) struct News {
    /// The one pawn whose client is, unless all are.
    pub reader: Option<EntityId>,
    /// The player whose place it would give away.
    pub source: Option<EntityId>,
    pub change: Change,
}

impl From<Change> for News {
    fn from(change: Change) -> Self {
        Self { reader: None, source: None, change }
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
    pub(crate) members: BTreeMap<EntityId, Member>,
    pub(crate) contest: contest::Contest,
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
    pub(crate) monsters: BTreeSet<EntityId>,
    /// Where the living were as the monsters began to think in this tick.
    pub(crate) crowd: Vec<(EntityId, DVec3)>,
    /// By all of them, in this tick.
    pub(crate) floors_searched: usize,
    flares: BTreeSet<EntityId>,
    /// It has had a monster that needs light to see by.
    has_sentries: bool,
    pub(crate) presences: BTreeMap<EntityId, actors::Presence>,
    /// Pawns from a save that no client has yet taken.
    pub(crate) vacant: VecDeque<EntityId>,
    pub(crate) news: Vec<News>,
    /// There is one if the level has a service.
    pub(crate) mailroom: Option<Mailroom>,
    /// The models and sounds that clients have been told of.
    pub(crate) named_files: BTreeSet<String>,
    fleeting_news: usize,
    /// Blasts take turns. This is the next one that is free, counted from the start of the level.
    next_blast_turn: u64,
    has_cut_a_cycle: bool,
    has_refused_a_monster: bool,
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
        let (names, teams, owners, volumes, news, members, contest, presences) = Default::default();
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
            members,
            contest,
            presences,
            monsters: BTreeSet::new(),
            crowd: Vec::new(),
            floors_searched: 0,
            mailroom: None,
            flares: BTreeSet::new(),
            has_sentries: false,
            named_files: BTreeSet::new(),
            vacant: VecDeque::new(),
            fleeting_news: 0,
            next_blast_turn: 0,
            has_cut_a_cycle: false,
            has_refused_a_monster: false,
            has_refused_a_rigid: false,
        }
    }

    /// Fills an empty world from its level, and starts it.
    pub(crate) fn populate(&mut self, level: &Level) {
        puffin::profile_function!();
        let left_out = self.setting.mode.left_out(self.rules.skill);
        self.next_index = level.entities.len() as u32;
        let played =
            (0..).zip(&level.entities).filter(|&(index, keys)| index == 0 || keys.spawnflags() & left_out == 0);
        let made: Vec<_> = played.filter_map(|(index, keys)| self.make(index, keys)).collect();
        self.root = made.first().copied().unwrap_or_default();
        made.into_iter().for_each(|id| self.mount(id));
        Body::decorations(level).for_each(|(_, body)| self.name_files_of(&body));
        let may_spawn =
            level.entities.iter().any(|keys| keys.get("target").is_some_and(|it| it.starts_with("monster_")));
        if may_spawn && !self.setting.mode.is_contest() {
            self.setting.nav_mesh();
        }
        self.start_scripts();
        self.run_events();
        self.news.clear();
    }

    /// All of a tick that follows the players' moves.
    pub(crate) fn step(&mut self) {
        if !self.monsters.is_empty() {
            self.crowd = self.living().map(|(id, pawn)| (id, pawn.origin())).collect();
        }
        self.run_level_hook(Hook::LevelThink, ());
        self.run_events();
        self.step_physics();
        self.run_events();
        self.judge();
    }

    /// The rest of it, once any service has had its turn.
    pub(crate) fn end_step(&mut self) {
        self.track_actors();
        self.tell_belongings();
        self.scripts.end_tick();
        (self.fleeting_news, self.floors_searched) = (0, 0);
    }

    /// The present tick.
    pub fn now(&self) -> Tick {
        self.tick
    }

    /// What there is to run into.
    pub fn solids(&self) -> &Solids {
        &self.solids
    }

    /// Tells one player's client, or all of them. What a client would refuse is left unsaid.
    pub(crate) fn announce(&mut self, player: Option<EntityId>, change: Change) {
        self.publish(News { reader: player, source: None, change });
    }

    pub(crate) fn publish(&mut self, news: News) {
        let change = &news.change;
        if let Change::Sound(sound, _) = change {
            self.name_file(&sound.file);
        }
        let is_fleeting = matches!(change, Change::Cue(_) | Change::Sound(..) | Change::Message(_));
        self.fleeting_news += usize::from(is_fleeting);
        if change.is_finite() && (!is_fleeting || self.fleeting_news <= MAX_FLEETING_NEWS) {
            self.news.push(news);
        }
    }

    fn name_file(&mut self, file: &str) {
        if self.named_files.len() < MAX_NAMED_FILES && !self.named_files.contains(file) {
            self.named_files.insert(file.into());
        }
    }

    fn name_files_of(&mut self, body: &Body) {
        if let Shape::Model { file, .. } | Shape::Character { file } | Shape::Sound(Sound { file, .. }) = &body.shape {
            self.name_file(file);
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
