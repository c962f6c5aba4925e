//! The legs of a route that are walked.

use glam::{DVec2, DVec3};
use sconce_formats::Contents;

use super::{Navigator, Scene, going, looking};
use crate::collision::Sweep;
use crate::movement::STAIR_HEIGHT;
use crate::navigation::BERTH_UNITS;
use crate::navigation::floor::Support;
use crate::navigation::link::{Way, Waypoint};
use crate::navigation::outline::nearest_on;
use crate::navigation::straight::Berth;
use crate::{BodyId, Button, Command, TICK_SECONDS};

/// A pawn is at a waypoint within this, or within what it covers in a tick.
const ARRIVAL_UNITS: f64 = 4.0;
/// A waypoint that is this much higher or lower is on another storey.
const STOREY_UNITS: f64 = 48.0;
/// A pawn that has had no straight way to its waypoint for this long has been pushed off its route.
const MAX_ASTRAY_TICKS: u32 = 8;
/// A pawn that lets go slides as far as it would run in this time.
const BRAKING_SECONDS: f64 = 0.16;
/// It need not slow for a ledge below this speed, and leans into a turn as if it were going at least this fast.
const CAREFUL_SPEED: f64 = 120.0;
/// To creep, it pushes only when it is slower than this. Each push adds up to 75.
pub(super) const CREEPING_SPEED: f64 = 20.0;
/// Once it has got nowhere for this long it may be missing a tight gap, so it goes slowly and dead straight.
const FUMBLING_TICKS: u64 = 24;
/// How hard it turns from a wall or a ledge that it brushes, as a tangent. It does so less within this of a waypoint.
const SHYNESS: f64 = 0.6;
const BOLD_UNITS: f64 = 64.0;
/// It waits this far from a lift's shaft, a door's arc or a fall.
const WAITING_UNITS: f64 = 24.0;

impl Navigator {
    /// Whether the pawn is done with a waypoint that it walks to.
    pub(super) fn has_walked(&self, scene: Scene, next: Waypoint, after: Waypoint) -> bool {
        let distance = scene.towards(next.at).length();
        let is_level = (next.at.z - scene.origin.z).abs() < STOREY_UNITS || scene.is_swimming;
        let is_at = is_level && distance <= scene.arrival_units();
        match after.way {
            Way::Walk | Way::Detour => {
                let is_turning = distance < 2.0 * scene.arrival_units();
                let berth = if is_turning || next.way == Way::Detour { Berth::Any } else { Berth::Wide };
                let is_clear = || next.way == Way::Walk || scene.probe(scene.towards(after.at)).normal.is_none();
                // Short of the very spot, there may be no straight way on through a tight gap.
                let is_past = scene.towards(next.at).dot(scene.pawn.velocity().truncate()) <= 0.0;
                (is_at && (is_past || next.way == Way::Detour))
                    || (is_clear() && scene.leads_to(&self.tolls(scene), after.at, berth))
            }
            Way::Lift(lift) => scene.stands_on(lift) || is_at,
            Way::Flight | Way::Teleport => is_at || scene.is_in_field(),
            Way::Drop(_) | Way::Creep(_) => {
                is_at || (distance < STOREY_UNITS && scene.origin.z < next.at.z - STAIR_HEIGHT)
            }
            Way::Jump(_) | Way::Ladder(_) => is_at,
        }
    }

    pub(super) fn walk(&mut self, scene: Scene, next: Waypoint) -> Command {
        if scene.is_settled() {
            let is_on_course = scene.leads_to(&self.tolls(scene), next.at, Berth::Any);
            self.astray_ticks = if is_on_course { 0 } else { self.astray_ticks.saturating_add(1) };
            if self.astray_ticks > MAX_ASTRAY_TICKS {
                self.go_astray(scene, next);
            }
        }
        let way = scene.towards(next.at);
        if self.has_arrived(scene) {
            return scene.wait();
        }
        if scene.is_swimming {
            return looking(next.at - scene.origin).holding(Button::Forward);
        }
        if self.awaited_lift(scene, way).is_some() {
            let is_under = scene.place.is_some_and(|here| scene.mesh.floors[here.floor].marks.support.is_some());
            return if is_under { going(-way) } else { looking(way.extend(0.0)) };
        }

        if let Some(command) = scene.dodge_doors(scene.stopping_step(way)) {
            return command;
        }

        if self.astray_ticks > 0 && self.would_fall(scene, way.clamp_length_max(WAITING_UNITS)) && next.way == Way::Walk
        {
            return looking(way.extend(0.0));
        }

        let is_shy = next.way == Way::Walk && self.astray_ticks == 0 && !self.is_fumbling();
        let shying = if is_shy { scene.shying(way) } else { DVec2::ZERO };
        // Friction alone would take fifty units to stop a runner's drift after a turn.
        let (ahead, velocity) =
            ((way.normalize_or_zero() + shying).normalize_or_zero(), scene.pawn.velocity().truncate());
        let leaning = ahead * velocity.length().max(CAREFUL_SPEED) - velocity.reject_from_normalized(ahead);

        let brakes = velocity.dot(leaning) > 0.0 && self.is_too_fast(scene, way);
        if brakes { looking(leaning.extend(0.0)) } else { going(leaning) }
    }

    fn is_fumbling(&self) -> bool {
        self.progress.idle_ticks(self.now) > FUMBLING_TICKS
    }

    fn is_too_fast(&self, scene: Scene, way: DVec2) -> bool {
        let velocity = scene.pawn.velocity().truncate();
        let creeps = self.route.get(1).is_some_and(|after| matches!(after.way, Way::Creep(_)) || self.is_fumbling());
        (creeps && velocity.length() > CREEPING_SPEED + way.length() / BRAKING_SECONDS / 2.0)
            || (velocity.length() > CAREFUL_SPEED && self.would_fall(scene, velocity * BRAKING_SECONDS))
    }

    pub(super) fn has_arrived(&self, scene: Scene) -> bool {
        let is_at = |end: &Waypoint| {
            scene.towards(end.at).length() <= 2.0 * ARRIVAL_UNITS && (end.at.z - scene.origin.z).abs() < STOREY_UNITS
        };
        self.route.len() == 1 && self.route.iter().all(is_at)
    }

    /// The lift whose shaft is just ahead, if it is not there to be stepped on.
    pub(super) fn awaited_lift(&self, scene: Scene, way: DVec2) -> Option<BodyId> {
        let (here, tolls) = (scene.place?, self.tolls(scene));

        let ahead = scene.mesh.walk(&tolls, here, here.at.truncate() + scene.stopping_step(way), Berth::Any);
        let deck = &scene.mesh.floors[ahead?.floor];
        let Some(Support::LoweredLift(lift)) = deck.marks.support else { return None };
        (!tolls.is_there(deck) && !scene.stands_on(lift)).then_some(lift)
    }

    /// Whether a slide would end off the mesh, with no wall to stop it.
    fn would_fall(&self, scene: Scene, slide: DVec2) -> bool {
        let Some(here) = scene.place.filter(|_| scene.pawn.on_ground()) else { return false };
        scene.mesh.walk(&self.tolls(scene), here, here.at.truncate() + slide, Berth::Any).is_none()
            && scene.probe(slide).normal.is_none()
    }
}

impl Scene<'_> {
    fn arrival_units(self) -> f64 {
        ARRIVAL_UNITS.max(self.pawn.velocity().truncate().length() * TICK_SECONDS)
    }

    /// As much of a way as it would cover if it stopped now, and the room to wait in.
    fn stopping_step(self, way: DVec2) -> DVec2 {
        way.clamp_length_max(WAITING_UNITS + self.pawn.velocity().length() * BRAKING_SECONDS)
    }

    /// A sideways push from the nearest limit on each side. A taut route is clear of them only where it crosses a seam.
    fn shying(self, way: DVec2) -> DVec2 {
        let (Some(place), left) = (self.place, way.normalize_or_zero().perp()) else { return DVec2::ZERO };
        let (floor, here) = (&self.mesh.floors[place.floor], self.origin.truncate());
        let is_level =
            |[a, b]: &&[DVec3; 2]| (a.z.min(b.z) - BERTH_UNITS..a.z.max(b.z) + BERTH_UNITS).contains(&place.at.z);
        let pushes = floor.limits.iter().filter(is_level).map(|limit| {
            let (away, distance) = (here - nearest_on(limit.map(DVec3::truncate), here)).normalize_and_length();
            away.dot(left) * (1.0 - distance / BERTH_UNITS).max(0.0)
        });
        let (rightwards, leftwards) = pushes.fold((0.0, 0.0), |(least, most), push| (push.min(least), push.max(most)));
        left * (rightwards + leftwards) * SHYNESS * (way.length() / BOLD_UNITS).min(1.0)
    }

    /// What the pawn would run into on a straight way, but for what it can step over.
    pub(super) fn probe(self, way: DVec2) -> Sweep {
        let mut hull = self.pawn.hull();
        hull.min.z += STAIR_HEIGHT;
        self.solids.sweep(hull, self.origin, self.origin + way.extend(0.0), Contents::BLOCKS_PLAYERS)
    }

    pub(super) fn stands_on(self, body: BodyId) -> bool {
        let below = self.origin - DVec3::Z * STAIR_HEIGHT;
        self.solids.sweep(self.pawn.hull(), self.origin, below, Contents::BLOCKS_PLAYERS).body == Some(body)
    }

    pub(super) fn is_in_field(self) -> bool {
        self.solids.fields_around(self.pawn.hull(), self.origin).next().is_some()
    }
}
