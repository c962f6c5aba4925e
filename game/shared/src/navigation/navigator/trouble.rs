//! Noticing that a pawn is getting nowhere, and what it does about that: wait, go round, struggle, and find another way.

use std::collections::BTreeSet;

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::doors::{DOOR_UNITS, doors_within};
use super::{Navigator, Scene, going};
use crate::navigation::link::{Way, Waypoint};
use crate::navigation::tolls::{SPOT_RADIUS, Shunned};
use crate::{Button, Command, TICKS_PER_SECOND};

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// Going this far along, or this far up or down, is progress. A jump on the spot is not.
const HEADWAY: DVec2 = DVec2::new(24.0, 52.0);
/// How far ahead it notices a body.
const NOTICE_UNITS: f64 = 32.0;
/// It looks for a way round after this long without progress.
const STALL_TICKS: u64 = SECOND * 3 / 4;
/// How long it goes without progress before it gives up: on foot or in a leap, at a door, and at a lift or a door that moves.
const PATIENCE_TICKS: u64 = 2 * SECOND;
const DOOR_PATIENCE_TICKS: u64 = 3 * SECOND;
const MOVER_PATIENCE_TICKS: u64 = 12 * SECOND;
/// How long it then shuns a spot, and a door, a lift or a leap. A door that it sees open is forgiven at once.
const SHORT_SHUN_TICKS: u64 = 10 * SECOND;
const LONG_SHUN_TICKS: u64 = 30 * SECOND;
/// How long it struggles to get free.
const STRUGGLE_TICKS: u64 = SECOND / 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Progress {
    /// Where it last made any, and when.
    at: DVec3,
    since: u64,

    struggles_until: u64,
    struggle: DVec2,
}

impl Progress {
    pub fn idle_ticks(&self, now: u64) -> u64 {
        now.saturating_sub(self.since)
    }

    pub fn note(&mut self, at: DVec3, now: u64) {
        (self.at, self.since) = (at, now);
    }
}

impl Navigator {
    /// The command that the route calls for, or one that gets the pawn free.
    pub(super) fn mind_progress(&mut self, scene: Scene, next: Waypoint, command: Command) -> Command {
        let moved = scene.origin - self.progress.at;
        if moved.truncate().length() > HEADWAY.x || moved.z.abs() > HEADWAY.y || self.has_arrived(scene) {
            self.progress.note(scene.origin, self.now);
        }
        if self.now < self.progress.struggles_until {
            return going(self.progress.struggle);
        }

        let (way, idle_ticks) = (scene.towards(next.at), self.progress.idle_ticks(self.now));
        let lift = match next.way {
            Way::Lift(lift) => Some(lift),
            Way::Walk | Way::Detour => self.awaited_lift(scene, way),
            _ => None,
        };
        if let Some(lift) = lift {
            if idle_ticks > MOVER_PATIENCE_TICKS {
                self.give_up(Shunned::Body(lift), LONG_SHUN_TICKS);
            }
            return command;
        }

        let obstacle = scene.probe(way.clamp_length_max(NOTICE_UNITS)).body;
        let door = obstacle.filter(|&body| doors_within(scene.mesh, scene.origin, DOOR_UNITS).any(|door| door == body));
        let is_blocked =
            obstacle.is_some_and(|body| door.is_none() || !scene.is_moving(body)) || idle_ticks >= STALL_TICKS;
        if is_blocked && next.is_on_foot() {
            self.go_round(scene);
        }
        let door_patience = |door| if scene.is_moving(door) { MOVER_PATIENCE_TICKS } else { DOOR_PATIENCE_TICKS };
        match door {
            Some(door) if idle_ticks > door_patience(door) => {
                // Where the leaves of a double door meet, it may be pushing at one on its way through the other.
                let leaves = BTreeSet::from_iter(doors_within(scene.mesh, scene.origin, NOTICE_UNITS).chain([door]));
                leaves.into_iter().for_each(|leaf| self.give_up(Shunned::Body(leaf), LONG_SHUN_TICKS));
            }
            None if idle_ticks > PATIENCE_TICKS => return self.struggle(scene, next),
            _ => {}
        }
        command
    }

    /// A pawn that has only caught a corner steps round it: a new route would lead to the same one. Any other has a new
    /// route found. A leap that it has only just made is to blame, and is not made again for a while.
    pub(super) fn go_astray(&mut self, scene: Scene, next: Waypoint) {
        let is_caught = next.way == Way::Walk
            && scene.probe(scene.towards(next.at).clamp_length_max(NOTICE_UNITS)).normal.is_some();
        if is_caught && self.go_round(scene).is_some() {
            self.astray_ticks = 0;
            return;
        }
        let blamed = self.last_leap.take().filter(|&(_, ended)| self.now.saturating_sub(ended) < PATIENCE_TICKS);
        self.shunned.extend(blamed.map(|(from, _)| (Shunned::Spot(from), self.now + LONG_SHUN_TICKS)));
        self.planned_for = None;
    }

    /// Hops aside, by turns to the left and to the right, and shuns the spot ahead.
    fn struggle(&mut self, scene: Scene, next: Waypoint) -> Command {
        let ahead = scene.towards(next.at).normalize_or(DVec2::X);
        self.give_up(Shunned::Spot(scene.origin + (ahead * SPOT_RADIUS / 2.0).extend(0.0)), SHORT_SHUN_TICKS);
        let side = if ahead.perp().dot(self.progress.struggle) > 0.0 { -ahead.perp() } else { ahead.perp() };
        let mut ways = [side, -side, -ahead].into_iter();
        let way = ways.find(|&way| scene.mesh.is_open(scene.origin, way * NOTICE_UNITS)).unwrap_or(side);
        (self.progress.struggle, self.progress.struggles_until) = (way, self.now + STRUGGLE_TICKS);
        going(way).holding(Button::Jump)
    }

    fn give_up(&mut self, what: Shunned, ticks: u64) {
        self.shunned.push((what, self.now + ticks));
        self.progress.since = self.now;
        self.forget_route();
    }
}
