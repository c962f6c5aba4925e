//! Following a route, one command at a time.

mod detour;
mod doors;
mod leap;

mod trouble;
mod walk;

use std::collections::VecDeque;

use glam::{DVec2, DVec3};
use sconce_formats::Contents;
use serde::{Deserialize, Serialize};

use super::link::{Way, Waypoint};
use super::search::search;
use super::straight::Berth;
use super::tolls::{Shunned, Tolls};
use super::{NavMesh, Place};
use crate::collision::{Aabb, Solids};
use crate::movement::{Pawn, STAIR_HEIGHT};
use crate::{Angles, Button, Command, Tick};
use doors::{DOOR_UNITS, doors_within};
use trouble::Progress;

/// The least time between two searches. One that goes through many floors adds a tick for each so many.
const REST_TICKS: u64 = 10;
const FLOORS_PER_TICK: usize = 64;
/// After one that finds no way, the rest is this many times as long.
const FAILURE_RESTS: u64 = 4;
/// A route is stale when its goal has moved by this share of its distance, and by at least this far.
const STALE_SHARE: f64 = 0.25;
const STALE_UNITS: f64 = 24.0;
/// No pawn moves this far in a tick by itself.
const TELEPORT_UNITS: f64 = 128.0;

/// A damaged save may have any time, and that must leave room to add to.
const MAX_TICKS: u64 = u64::MAX / 2;

/// Takes one pawn to a goal. It counts time in calls of [`steer`](Self::steer).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Navigator {
    now: u64,
    /// The level's own time, or earlier. It is set right whenever a door sets off nearby, which is when it matters.
    level_tick: Tick,
    /// The last stays until there is another route. It is empty if there is no way.
    route: VecDeque<Waypoint>,
    /// The goal that the route is for, unless a new one is due.
    planned_for: Option<DVec3>,
    rests_until: u64,
    next_detour: u64,
    /// Each with the tick at which it is forgiven.
    shunned: Vec<(Shunned, u64)>,
    last_origin: DVec3,
    /// For how many ticks the next waypoint has not been straight ahead.
    astray_ticks: u32,
    /// The pawn has left the ground on this leg.
    has_flown: bool,
    /// Where the last leap began, and when it ended.
    last_leap: Option<(DVec3, u64)>,
    progress: Progress,
    is_postponed: bool,
    #[serde(skip)]
    effort: usize,
}

/// A pawn and all that is around it, in one tick.
#[derive(Clone, Copy)]
struct Scene<'a> {
    mesh: &'a NavMesh,
    solids: &'a Solids,
    pawn: &'a Pawn,
    origin: DVec3,
    /// What it is on or over.
    place: Option<Place>,
    is_swimming: bool,
    level_tick: Tick,
}

impl Navigator {
    /// What the pawn should do in this tick, or `None` if there is no way. It only looks, while it waits for a lift,
    /// slows for a ledge or has arrived.
    pub fn steer(&mut self, mesh: &NavMesh, solids: &Solids, pawn: &Pawn, goal: DVec3) -> Option<Command> {
        let origin = pawn.origin();
        let is_swimming = solids.overlaps(Aabb::cube(0.0), origin, Contents::LIQUID);
        let departures = doors_within(mesh, origin, DOOR_UNITS)
            .filter_map(|door| Some(solids.bodies().get(door, f64::INFINITY)?.course.start));
        self.level_tick = departures.fold(self.level_tick.after(1), Tick::max);
        let scene = Scene {
            mesh,
            solids,
            pawn,
            origin,
            place: mesh.place_of(origin),
            is_swimming,
            level_tick: self.level_tick,
        };
        (self.now, self.effort) = (self.now.min(MAX_TICKS) + 1, 0);
        let may_search = !std::mem::take(&mut self.is_postponed);
        self.shunned.retain(|&(_, until)| until > self.now);
        if std::mem::replace(&mut self.last_origin, origin).distance(origin) > TELEPORT_UNITS {
            self.forget_route();
        }

        self.pass_waypoints(scene);
        if self.route.front().is_none_or(|next| next.way == Way::Walk) {
            self.plan(scene, goal, may_search);
        }
        let Some(&next) = self.route.front() else {
            self.progress.note(origin, self.now);
            return self.planned_for.is_none().then(|| scene.wait());
        };
        let command = if next.is_on_foot() { self.walk(scene, next) } else { self.leap(scene, next) };
        Some(self.mind_progress(scene, next, command))
    }

    /// Whether it is in the middle of a drop, a climb or a ride, which any other move would spoil.
    pub fn is_committed(&self) -> bool {
        self.route.front().is_some_and(|next| !next.is_on_foot())
    }

    /// How many floors the last call of [`steer`](Self::steer) searched.
    pub fn effort(&self) -> usize {
        self.effort
    }

    /// Keeps the next call of [`steer`](Self::steer) from searching, so that a crowd can share a budget.
    pub fn postpone(&mut self) {
        self.is_postponed = true;
    }

    /// Searches, if the route is stale and it has rested.
    fn plan(&mut self, scene: Scene, goal: DVec3, may_search: bool) {
        let leeway = (scene.origin.distance(goal) * STALE_SHARE).max(STALE_UNITS);
        let is_stale = self.route.is_empty() || self.planned_for.is_none_or(|last| last.distance(goal) > leeway);
        let is_on_last_leg = self.route.len() == 1 && self.planned_for != Some(goal);
        let is_in_flight = !scene.is_settled() && !self.route.is_empty();
        let is_due = is_stale && may_search && self.now >= self.rests_until && !is_in_flight;
        if !is_due && !is_on_last_leg {
            return;
        }

        let (ends, tolls) = (scene.place.zip(scene.mesh.place_of(goal)), self.tolls(scene));
        if let Some((_, end)) = ends.filter(|(_, end)| is_on_last_leg && scene.leads_to(&tolls, end.at, Berth::Wide)) {
            (self.route[0].at, self.planned_for) = (end.at, Some(goal));
        } else if is_due {
            let found = ends.map(|(start, end)| search(scene.mesh, &tolls, start, end));
            self.effort = found.as_ref().map_or(0, |found| found.effort);
            let rest = REST_TICKS + (self.effort / FLOORS_PER_TICK) as u64;
            let is_whole = found.as_ref().is_none_or(|found| found.is_whole);
            self.rests_until = self.now + if is_whole { rest } else { rest * FAILURE_RESTS };
            self.route = found.and_then(|found| found.waypoints).unwrap_or_default().into();
            (self.planned_for, self.astray_ticks) = (Some(goal), 0);
            if self.route.is_empty() {
                // The only way deserves another try.
                self.shunned.retain(|(shunned, _)| !matches!(shunned, Shunned::Spot(_)));
            }
            self.pass_waypoints(scene);
        }
    }

    fn pass_waypoints(&mut self, scene: Scene) {
        while let (Some(&next), Some(&after)) = (self.route.front(), self.route.get(1))
            && if next.is_on_foot() { self.has_walked(scene, next, after) } else { self.has_leapt(scene, next) }
        {
            self.route.pop_front();
            (self.has_flown, self.astray_ticks) = (false, 0);
            match (next.is_on_foot(), after.is_on_foot()) {
                (true, false) => self.last_leap = Some((next.at, self.now)),
                (false, _) => self.last_leap = self.last_leap.map(|(from, _)| (from, self.now)),
                _ => {}
            }
        }
    }

    /// There will be a new one in the next tick.
    fn forget_route(&mut self) {
        self.route.clear();
        (self.planned_for, self.rests_until, self.has_flown) = (None, 0, false);
    }

    fn tolls<'a>(&'a self, scene: Scene<'a>) -> Tolls<'a> {
        Tolls { solids: Some(scene.solids), shunned: &self.shunned }
    }
}

impl Scene<'_> {
    /// Whether the pawn can go where it likes.
    fn is_settled(self) -> bool {
        self.pawn.on_ground() || self.is_swimming
    }

    /// Whether the mesh goes straight from the pawn to a point.
    fn leads_to(self, tolls: &Tolls, to: DVec3, berth: Berth) -> bool {
        let end = self.place.and_then(|from| self.mesh.walk(tolls, from, to.truncate(), berth));
        end.is_some_and(|end| (end.at.z - to.z).abs() <= STAIR_HEIGHT + 1.0)
    }

    fn towards(self, point: DVec3) -> DVec2 {
        (point - self.origin).truncate()
    }

    fn wait(self) -> Command {
        Command::looking(Angles::from_degrees(0.0, self.pawn.angles().yaw_degrees()))
    }
}

fn looking(way: DVec3) -> Command {
    let [pitch, yaw] = [libm::atan2(-way.z, way.truncate().length()), libm::atan2(way.y, way.x)];
    Command::looking(Angles::from_degrees(pitch.to_degrees(), yaw.to_degrees()))
}

fn going(way: DVec2) -> Command {
    looking(way.extend(0.0)).holding(Button::Forward)
}
