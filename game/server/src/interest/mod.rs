//! Which players each client may be told of.
//!
//! A friend is told of if the level's compiler says that they may be in sight, or else if they are near. A rival is
//! told of only if some part of them, or the floor around them where their shadow falls, could be seen from somewhere
//! that the viewer might be by the time that the news comes: directly, through anything that is not opaque, or in a
//! mirror. Whatever is in doubt is told, as it is worse to be shot by the unseen than to know too much.

pub(crate) mod crowd;
mod layout;
mod mirrors;
mod reach;
mod walls;

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3};
use sconce_formats::{Bounds, Outlook, Region};
use sconce_shared::collision::Aabb;
use sconce_shared::message::Change;
use sconce_shared::movement::{Field, GRAVITY, Pawn};
use sconce_shared::{SHOT_UNITS, Shape, TICK_SECONDS, Tick};

pub(crate) use self::layout::Layout;
use self::reach::{Reach, Span};
use self::walls::{Memory, Standing};
use crate::{EntityId, World};

/// How many pairs of players are looked at in a tick. With more, each is looked at less often, and more widely.
const PAIRS_PER_TICK: usize = 300;
const PERIOD_TICKS: [usize; 2] = [2, 16];
/// One who is in sight is told of for this long before they are looked for again.
const HOLD_TICKS: u64 = 16;
/// Beside the line's delay and the period: for jitter, and for a packet that is lost.
const MARGIN_TICKS: u64 = 2;
/// A worse line than this earns no wider a view.
const MAX_DELAY_TICKS: u64 = 16;
/// How far a player may go in a second from standing, and how fast they leave the ground.
const RUN_SPEED: f32 = 300.0;
const JUMP_SPEED: f32 = 270.0;
/// From the eye: to the corner of a player's box and a shadow beyond, to the top of that box, and to its bottom.
const FIGURE: Span = Span { around: 23.0 + 40.0, up: 10.0, down: 46.0 };
/// How far an eye rises and drops by standing and crouching.
const STOOP_UNITS: f32 = 24.0;
/// Of something that tumbles.
const TUMBLER_UNITS: f32 = 64.0;
const MAX_TELEPORTERS: usize = 2;

#[derive(Default)]
pub(crate) struct Interest {
    players: BTreeMap<EntityId, Whereabouts>,
    /// By viewer, and then by whom they might see.
    pairs: BTreeMap<EntityId, BTreeMap<EntityId, Pair>>,
    /// In place of those, in a crowd.
    neighbours: BTreeMap<EntityId, Vec<EntityId>>,
    /// By brush model.
    is_in_place: Vec<bool>,
    shut_portals: BTreeSet<u32>,
}

struct Whereabouts {
    pawn: Pawn,
    /// Where they might look from: around them, and beyond any teleporter that they are close to.
    vantages: Vec<Vantage>,
    /// Where they might be seen.
    figure: Reach,
    region: Region,
    /// They have been put somewhere, thrown or killed in this tick, so nothing that was known of them holds.
    is_new: bool,
}

struct Vantage {
    reach: Reach,
    outlook: Outlook,
}

#[derive(Default)]
struct Pair {
    is_known: bool,
    /// When to look again.
    due: Tick,
    memory: Memory,
}

/// What one client may know.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub viewer: EntityId,
    interest: &'a Interest,
}

impl Interest {
    pub fn of(&self, viewer: EntityId) -> View<'_> {
        View { viewer, interest: self }
    }

    /// At the end of a tick.
    pub fn update(&mut self, world: &World, viewers: &BTreeSet<EntityId>) {
        puffin::profile_function!();
        if world.setting.mode.is_crowded() {
            return self.update_crowd(world, viewers);
        }
        let (layout, count) = (&world.setting.layout, world.members.len());
        let period = (viewers.len() * count).div_ceil(PAIRS_PER_TICK).clamp(PERIOD_TICKS[0], PERIOD_TICKS[1]) as u64;
        let has_wall_moved = self.note_walls(world, period);
        let walls = Standing { walls: &layout.walls, is_in_place: &self.is_in_place };

        // Among many, where each might be is worked out less often too, and so must hold for longer.
        let stride = (period / 3).max(PERIOD_TICKS[0] as u64);
        let lasting = period + stride - PERIOD_TICKS[0] as u64;
        self.players.retain(|id, _| world.members.contains_key(id));
        for (turn, (id, pawn)) in (world.tick.0..).zip(world.players()) {
            let is_thrown = world.presences.get(&id).is_some_and(|presence| presence.thrown_at == Some(world.tick));
            let is_new = is_thrown
                || self
                    .players
                    .get(&id)
                    .is_none_or(|known| pawn.teleported_since(&known.pawn) || pawn.is_dead() != known.pawn.is_dead());
            if is_new || turn.is_multiple_of(stride) {
                self.players.insert(id, Whereabouts::new(world, id, pawn, lasting, walls, &self.shut_portals));
            }
            self.players.entry(id).and_modify(|known| known.is_new = is_new);
        }

        let figures: Vec<_> = self.players.iter().filter(|(id, _)| world.is_in_play(**id)).collect();
        self.pairs.retain(|id, _| viewers.contains(id));
        for (turn, (&id, viewer)) in (0..).zip(self.players.iter().filter(|(id, _)| viewers.contains(id))) {
            let pairs = self.pairs.entry(id).or_default();
            pairs.retain(|other, _| figures.binary_search_by_key(&other, |&(id, _)| id).is_ok());
            for &(&other_id, other) in figures.iter().filter(|(other, _)| **other != id) {
                let pair = pairs.entry(other_id).or_default();
                let is_unveiled = has_wall_moved && !pair.is_known && walls.have_fallen(&pair.memory);
                if world.tick >= pair.due || viewer.is_new || other.is_new || is_unveiled {
                    // A spectator could be anyone's friend.
                    let is_secret =
                        world.setting.mode.is_contest() && (world.are_rivals(id, other_id) || !world.is_in_play(id));
                    pair.is_known = match is_secret {
                        true => viewer.could_see(other, layout, walls, &mut pair.memory),
                        false => viewer.takes_in(layout, other.figure.eye(), &other.region),
                    };
                    // Viewers take turns, so that no tick has all the work.
                    let held = world.tick.after(if pair.is_known { HOLD_TICKS } else { 0 });
                    pair.due = held.after(period - (held.0 + turn) % period);
                }
            }
        }
    }

    fn update_crowd(&mut self, world: &World, viewers: &BTreeSet<EntityId>) {
        self.neighbours.retain(|id, _| viewers.contains(id));
        for (turn, &viewer) in (world.tick.0..).zip(viewers) {
            let known = self.neighbours.entry(viewer).or_default();
            if turn.is_multiple_of(crowd::LOOK_TICKS) {
                *known = crowd::nearest(world, viewer, known);
            }
        }
    }

    /// True if a wall may have gone.
    fn note_walls(&mut self, world: &World, period: u64) -> bool {
        let has_brushes = |id| {
            world.solids.bodies().get(id, f64::INFINITY).is_none_or(|it| matches!(it.shape, Shape::Brushes { .. }))
        };
        let has_moved = world.news.iter().any(|news| match news.change {
            Change::Body(id, _) | Change::Course(id, _) | Change::Gone(id) => has_brushes(id),
            _ => false,
        });
        // One that comes home makes no news.
        if has_moved || self.is_in_place.is_empty() || world.tick.0.is_multiple_of(4 * period) {
            self.is_in_place = world.setting.layout.models_in_place(world);
            self.shut_portals = world.setting.layout.shut_portals(&self.is_in_place);
        }
        has_moved
    }
}

impl View<'_> {
    /// The players that it may be told of.
    pub fn known(self) -> impl Iterator<Item = EntityId> {
        let pairs = self.interest.pairs.get(&self.viewer).into_iter().flatten();
        let neighbours = self.interest.neighbours.get(&self.viewer).into_iter().flatten();
        pairs.filter(|(_, pair)| pair.is_known).map(|(id, _)| id).chain(neighbours).copied()
    }

    pub fn knows_of(self, player: EntityId) -> bool {
        self.interest.pairs.get(&self.viewer).and_then(|pairs| pairs.get(&player)).is_some_and(|pair| pair.is_known)
            || self.interest.neighbours.get(&self.viewer).is_some_and(|known| known.binary_search(&player).is_ok())
    }

    /// Whether a monster, or something that tumbles, may be in sight.
    pub fn takes_in(self, world: &World, place: Vec3) -> bool {
        let (layout, bounds) =
            (&world.setting.layout, Bounds { min: place - TUMBLER_UNITS, max: place + TUMBLER_UNITS });
        let region = layout.visibility.as_ref().map(|visibility| visibility.region(bounds)).unwrap_or_default();
        self.interest.players.get(&self.viewer).is_none_or(|viewer| viewer.takes_in(layout, place, &region))
    }
}

impl Whereabouts {
    fn new(world: &World, id: EntityId, pawn: Pawn, period: u64, walls: Standing, shut: &BTreeSet<u32>) -> Self {
        let visibility = world.setting.layout.visibility.as_ref();
        // A client shows its own player ahead of where the server has them, by as much as its commands lag.
        let delay = world.tick.0.saturating_sub(world.entities[id].common.pawn_tick.0).min(MAX_DELAY_TICKS);
        // A rider is shown to others that far ahead too.
        let ride = world.riding_velocity(id).as_vec3() * ((delay + period + MARGIN_TICKS) as f64 * TICK_SECONDS) as f32;
        let [seeing, seen] = [delay, 0].map(|delay| travel(&pawn, delay + period + MARGIN_TICKS).stretched(ride));
        let seen = Span { around: seen.around + FIGURE.around, up: seen.up + FIGURE.up, down: seen.down + FIGURE.down };
        let reach = Reach::new(pawn.eye().as_vec3(), seeing.union(seen), walls);

        let near: Aabb = pawn.hull().grown(DVec3::new(
            seeing.around.into(),
            seeing.around.into(),
            seeing.up.max(seeing.down).into(),
        ));
        let exits = world.solids.fields_around(near, pawn.origin()).filter_map(|(_, field)| match field {
            Field::Teleport(origin, _) => Some(Reach::new(origin + Vec3::Z * pawn.eye_height() as f32, seeing, walls)),
            _ => None,
        });
        let region_of = |reach: &Reach| visibility.map(|it| it.region(reach.bounds())).unwrap_or_default();
        let pull = if pawn.on_ground() || pawn.is_flying() { DVec3::ZERO } else { DVec3::NEG_Z * GRAVITY };
        let drift = |ticks: u64| {
            let seconds = ticks as f64 * TICK_SECONDS;
            ((pawn.velocity() + pull * seconds / 2.0) * seconds).as_vec3()
        };
        // The golden ratio spreads these evenly, whichever ticks they are taken in.
        let share = (world.tick.0 as f64 * 0.618_034).fract() as f32;
        let vantages = [reach.within(seeing).drifting(drift(delay + period + MARGIN_TICKS) + ride, share, walls)]
            .into_iter()
            .chain(exits.take(MAX_TELEPORTERS))
            .map(|reach| Vantage {
                outlook: visibility.map(|it| it.outlook(&region_of(&reach), shut)).unwrap_or_default(),
                reach,
            });
        let figure = reach.within(seen).drifting(drift(period + MARGIN_TICKS), share, walls);
        Self { pawn, vantages: vantages.collect(), figure, region: region_of(&figure), is_new: false }
    }

    fn takes_in(&self, layout: &Layout, place: Vec3, region: &Region) -> bool {
        self.vantages.iter().any(|Vantage { reach, outlook }| match layout.visibility {
            Some(_) => outlook.takes_in(region) && outlook.leads_to(region),
            None => reach.eye().distance(place) < SHOT_UNITS as f32,
        })
    }

    /// A shut portal does not count, as its door may be of glass. If it is not, it is among the walls.
    fn could_see(&self, other: &Self, layout: &Layout, walls: Standing, memory: &mut Memory) -> bool {
        self.vantages.iter().any(|Vantage { reach, outlook }| {
            let is_charted = layout.visibility.is_none() || outlook.takes_in(&other.region);
            let slack = [reach, &other.figure].map(|it| it.bounds()).map(|it| it.max.distance(it.min) / 2.0);
            let slack = slack[0].max(slack[1]);
            (is_charted && reach.could_see(&other.figure, walls, memory))
                || layout.mirrors.iter().filter_map(|it| it.meeting([reach.eye(), other.figure.eye()], slack)).any(
                    |place| {
                        let glass = Reach::new(place, Span { around: slack, up: slack, down: slack }, walls);
                        reach.could_see(&glass, walls, memory) && glass.could_see(&other.figure, walls, memory)
                    },
                )
        })
    }
}

/// How far a pawn's eye may go in some ticks.
fn travel(pawn: &Pawn, ticks: u64) -> Span {
    let (seconds, velocity, gravity) =
        ((ticks as f64 * TICK_SECONDS) as f32, pawn.velocity().as_vec3(), GRAVITY as f32);
    let around = velocity.truncate().length().max(RUN_SPEED) * seconds;
    if pawn.is_flying() {
        return Span { around, up: around, down: around };
    }
    let rising = velocity.z.max(JUMP_SPEED);
    let rising_seconds = seconds.min(rising / gravity);
    let up = (rising - gravity * rising_seconds / 2.0) * rising_seconds;
    let down = if pawn.on_ground() { 0.0 } else { (gravity * seconds / 2.0 - velocity.z).max(0.0) * seconds };
    let is_stooped = pawn.eye_height() < 0.0;
    Span {
        around,
        up: up + if is_stooped { STOOP_UNITS } else { 0.0 },
        down: down + if is_stooped { 0.0 } else { STOOP_UNITS },
    }
}
