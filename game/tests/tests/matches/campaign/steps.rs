//! How the autopilot takes each kind of step.

use glam::{DVec2, DVec3};
use sconce_formats::Contents;
use sconce_server::EntityId;
use sconce_shared::collision::Aabb;
use sconce_shared::movement::{GRAVITY, STANDING_EYE_HEIGHT};
use sconce_shared::{Button, Discharge, TICKS_PER_SECOND, Weapon};

use super::hands::Gesture;
use super::pilot::{Outcome, Pilot, Stop, fail};
use super::route::{Action, Step};

const PISTOL: usize = 0;
const FLARE_GUN: usize = 3;

/// How long the last step may take to end the level.
const ENDING_SECONDS: f64 = 20.0;
/// A little less than the use key reaches.
const REACH_UNITS: f64 = 38.0;
const ARRIVAL_UNITS: f64 = 12.0;
const MAX_SHOTS: usize = 30;

impl Pilot<'_> {
    /// The last must end the level, and no other may.
    pub fn take(&mut self, step: &Step, is_last: bool) -> Result<(), String> {
        let outcome = match &step.action {
            Action::Go(name) => self.find(name).and_then(|id| self.go(id)),
            Action::Use(name) => self.find(name).and_then(|id| self.work(id)),
            Action::Shoot(name) => self.find(name).and_then(|id| self.shoot(id)),
            Action::Flare(name) => self.find(name).and_then(|id| self.flare(id)),
            Action::Wait(seconds) => self.wait(*seconds),
        };
        match outcome.and_then(|()| self.wait(if is_last { ENDING_SECONDS } else { 0.0 })) {
            Err(Stop::Failure(why)) => Err(why),
            Err(Stop::End) if !is_last => Err("the level ended before the last step".into()),
            Ok(()) if is_last => Err("it is the last step, and the level did not end".into()),
            _ => Ok(()),
        }
    }

    fn find(&self, name: &str) -> Result<EntityId, Stop> {
        self.world().named(name).next().map_or_else(|| fail("nothing has that name, or it is gone"), Ok)
    }

    fn extent(&self, id: EntityId) -> Result<Aabb, Stop> {
        self.world().extent(id).map_or_else(|| fail("it is gone"), Ok)
    }

    fn wait(&mut self, seconds: f64) -> Outcome {
        (0..(seconds * f64::from(TICKS_PER_SECOND)) as u32).try_for_each(|_| self.idle())
    }

    fn go(&mut self, id: EntityId) -> Outcome {
        let (extent, hull) = (self.extent(id)?, self.pawn().hull());
        let class = self.world().entity(id).map(|it| it.common().classname.clone()).unwrap_or_default();
        let is_inside = |origin: DVec3| {
            extent.grown(DVec3::splat(if class.starts_with("func_") { 8.0 } else { -1.0 })).touches(hull.moved(origin))
        };
        if class == "func_plat" {
            let deck = extent.center().with_z(extent.max.z - hull.min.z);
            self.walk(deck, |pilot| (pilot.pawn().origin() - deck).truncate().length() < ARRIVAL_UNITS)
        } else if class.starts_with("trigger_") || class.starts_with("func_") {
            let shares = (0..27).map(|n| DVec3::from([n % 3, n / 3 % 3, n / 9].map(f64::from)) / 2.0);
            let places = shares.filter_map(|share| self.mesh.footing(extent.min + extent.size() * (0.1 + 0.8 * share)));
            let goal = self.handiest(places.filter(|&place| is_inside(place)), extent.center())?;
            self.walk(goal, |pilot| is_inside(pilot.pawn().origin()))
        } else {
            let Some(goal) = self.mesh.footing(extent.center()) else { return fail("there is no floor under it") };
            let is_item =
                self.is_present(id) && ["key_", "weapon_", "ammo_", "item_"].iter().any(|it| class.starts_with(it));
            self.walk(goal, |pilot| pilot.is_at(goal) || (is_item && !pilot.is_present(id)))
        }
    }

    fn work(&mut self, id: EntityId) -> Outcome {
        let extent = self.extent(id)?;
        let around = (-5..=5).flat_map(|x| (-5..=5).map(move |y| DVec2::new(x.into(), y.into()) / 5.0));
        let region = extent.grown(DVec3::splat(REACH_UNITS));
        let places = around
            .filter_map(|it| self.mesh.footing(region.center() + (it * region.size().truncate() / 2.0).extend(0.0)));
        let hull = self.pawn().hull().grown(DVec3::new(0.0, 0.0, -1.0));
        let serves = |&place: &DVec3| {
            let (eye, mark) = (place + DVec3::Z * STANDING_EYE_HEIGHT, mark_on(extent, place));
            let is_free = !self.world().solids().overlaps(hull, place, Contents::BLOCKS_PLAYERS);
            let is_apart = !extent.touches(Aabb::cube(ARRIVAL_UNITS).moved(eye));
            eye.distance(mark) < REACH_UNITS + ARRIVAL_UNITS && is_apart && is_free && self.is_in_view(eye, id, mark)
        };
        let goal = self.handiest(places.filter(serves), extent.center())?;
        self.walk(goal, |pilot| pilot.is_at(goal))?;

        // It edges closer until it is told that the key will work.
        for _ in 0..3 * TICKS_PER_SECOND {
            let gaze = |pilot: &Self| mark_on(extent, pilot.pawn().origin()) - pilot.pawn().eye();
            let is_still = self.pawn().is_at_rest();
            let is_far = is_still && self.game.player(0).state()["hint"].is_null() && gaze(self).length() > REACH_UNITS;
            self.act(Gesture { way: gaze(self).truncate() * f64::from(is_far), ..Gesture::looking(gaze(self)) })?;
            if is_still && !is_far && self.game.player(0).state()["hint"].is_string() {
                self.act(Gesture::looking(gaze(self)).holding(Button::Use))?;
                return self.wait(0.2);
            }
        }
        fail("the use key does nothing to it from here")
    }

    /// Until a shot no longer takes from its health.
    fn shoot(&mut self, id: EntityId) -> Outcome {
        let health = |pilot: &Self| pilot.world().entity(id).map_or(0, |it| it.common().health);
        for _ in 0..MAX_SHOTS {
            let (before, mark) = (health(self), self.extent(id)?.center());
            self.fire(PISTOL, id, |eye| mark - eye)?;
            if !(1..before).contains(&health(self)) {
                break;
            }
        }
        Ok(())
    }

    fn flare(&mut self, id: EntityId) -> Outcome {
        if !self.pawn().arms().can_fire(FLARE_GUN) {
            return fail("the player has no flare gun, or no flares");
        }
        let Discharge::Missile { speed, .. } = Weapon::FLARE_GUN.discharge else { return fail("flares do not fly") };
        let mark = self.extent(id)?.center();
        self.fire(FLARE_GUN, id, |eye| {
            let fall = |aim: DVec3| DVec3::Z * GRAVITY / 2.0 * (aim.length() / f64::from(speed)).powi(2);
            (0..8).fold(mark - eye, |aim, _| mark - eye + fall(aim))
        })?;
        self.wait(1.5)
    }

    /// Comes to a stop, and fires once at an entity. `aim` gives the way to look from an eye.
    fn fire(&mut self, slot: usize, id: EntityId, aim: impl Fn(DVec3) -> DVec3) -> Outcome {
        let spot = self.pawn().origin();
        while let Some(gesture) = self.attack() {
            self.act(gesture)?;
        }
        self.walk(spot, |pilot| pilot.is_at(spot))?;
        while self.pawn().arms().slot() != slot {
            self.act(self.firing(slot, DVec3::ZERO))?;
        }
        (0..TICKS_PER_SECOND).try_for_each(|_| self.act(Gesture::looking(aim(self.pawn().eye()))))?;
        if !self.is_in_view(self.pawn().eye(), id, self.extent(id)?.center()) {
            return fail("it cannot be seen from here");
        }
        self.act(self.firing(slot, aim(self.pawn().eye())))?;
        (0..4).try_for_each(|_| self.act(Gesture::default()))
    }

    fn is_at(&self, goal: DVec3) -> bool {
        let way = goal - self.pawn().origin();
        way.truncate().length() < ARRIVAL_UNITS && way.z.abs() < 2.0 * ARRIVAL_UNITS
    }

    /// Of the places that can be got to, the nearest to a point.
    fn handiest(&self, places: impl Iterator<Item = DVec3>, point: DVec3) -> Result<DVec3, Stop> {
        let mut places = Vec::from_iter(places);
        places.sort_by_key(|place| place.distance(point) as u32);
        let reached = places.iter().find(|&&place| self.mesh.distance(self.pawn().origin(), place).is_some());
        reached.or(places.first()).map_or_else(|| fail("there is nowhere to stand within reach of it"), |&it| Ok(it))
    }
}

/// The point of a box to look at from where a player stands: near to them, and well inside its edges.
fn mark_on(extent: Aabb, origin: DVec3) -> DVec3 {
    let core = extent.grown(-(extent.size() / 2.0).min(DVec3::splat(8.0)));
    (origin + DVec3::Z * STANDING_EYE_HEIGHT).max(core.min).min(core.max)
}
