//! Where entities are, and changes to their bodies. Collision, physics and clients all hear of those from here.

use glam::{DVec3, Vec3};
use sconce_shared::collision::Aabb;
use sconce_shared::message::Change;
use sconce_shared::{Body, BodyId, Course, Pose, Shape, Stance, Tick};

use super::World;
use crate::entity::{Mount, Volume};
use crate::{Common, EntityId};

/// A mover that is in something's way tries again after this many ticks, and so does harm ten times a second.
const STALL_TICKS: u64 = 3;

impl World {
    /// Where an entity is now, unless it is gone.
    pub fn stance(&self, id: EntityId) -> Option<Stance> {
        let (common, now) = (&self.entity(id)?.common, self.tick.0 as f64);
        if common.pawn.is_some() {
            return Some(Stance { origin: common.origin, angles: common.angles });
        }
        let own = common.body.as_ref().map_or(common.angles, |body| body.course.stance(now).angles);
        let pose = self.pose(common);
        Some(match (&common.body, common.mount) {
            (None, None) => Stance { origin: common.origin, angles: own },
            (Some(_), None) => Stance { origin: pose.origin.as_vec3(), angles: own },
            (_, Some(_)) => pose.stance(),
        })
    }

    /// The box around it now, unless it is gone.
    pub fn extent(&self, id: EntityId) -> Option<Aabb> {
        Some(self.bounds(&self.entity(id)?.common))
    }

    pub(crate) fn pose(&self, common: &Common) -> Pose {
        let built = || Stance { origin: common.origin, angles: common.angles }.pose();
        match (&common.body, common.mount.and_then(|mount| self.journey(mount))) {
            _ if common.pawn.is_some() => built(),
            (Some(body), _) => self.solids.bodies().pose(body, self.tick.0 as f64),
            (None, Some([boarded, now])) => now.carry_pose(&boarded, built()),
            (None, None) => built(),
        }
    }

    /// Where a mount was when it was boarded, and where it is now.
    pub(super) fn journey(&self, (id, boarded): Mount) -> Option<[Pose; 2]> {
        let (bodies, now) = (self.solids.bodies(), self.tick.0 as f64);
        Some([boarded.pose(), bodies.pose(bodies.get(id, now)?, now)])
    }

    /// The box around an entity's brushes or hull, relative to its origin.
    pub(crate) fn own_bounds(&self, common: &Common) -> Aabb {
        match (&common.body, common.pawn, common.model) {
            (Some(Body { shape: Shape::Model { hull: Some([min, max]), .. }, .. }), ..) => {
                Aabb { min: min.as_dvec3(), max: max.as_dvec3() }
            }
            (_, Some(pawn), _) => pawn.hull(),
            (.., Some(model)) => self.solids.bounds_of(model),
            _ => Aabb::cube(0.0),
        }
    }

    /// The same in the world, as it is now.
    pub(crate) fn bounds(&self, common: &Common) -> Aabb {
        let (own, pose) = (self.own_bounds(common), self.pose(common));
        // The angles of a pawn or a trigger do not turn its box.
        if common.body.is_some() && common.pawn.is_none() { own.turned(pose.rotation) } else { own }.moved(pose.origin)
    }

    /// Every body, as it has last been set.
    pub(crate) fn bodies(&self) -> Vec<(BodyId, Body)> {
        self.solids.bodies().at(f64::INFINITY).map(|(id, body)| (id, body.clone())).collect()
    }

    pub(crate) fn change_body(&mut self, id: EntityId, change: impl FnOnce(&mut Body)) {
        if let Some(mut body) = self.entities[id].common.body.clone() {
            change(&mut body);
            self.set_body(id, body);
        }
    }

    /// A body with a number that is not finite is ignored.
    pub(crate) fn set_body(&mut self, id: EntityId, body: Body) {
        if !body.is_finite() {
            return;
        }
        self.name_files_of(&body);
        let common = &mut self.entities[id].common;
        self.solids.set_body(common.body_id(), self.tick, body.clone());
        self.news.push(Change::Body(common.body_id(), body.clone()).into());
        common.body = Some(body);
        self.tell_physics(id);
    }

    pub(crate) fn steer(&mut self, id: EntityId, course: Course) {
        let common = &mut self.entities[id].common;
        let (body_id, is_rigid) = (common.body_id(), common.rigid.is_some());
        let change = Change::Course(body_id, course);
        let Some(body) = common.body.as_mut().filter(|_| change.is_finite()) else { return };
        body.course = course;
        self.solids.set_body(body_id, self.tick, body.clone());
        self.news.push(change.into());
        if !is_rigid {
            self.tell_physics(id);
        }
    }

    pub(super) fn remove_body(&mut self, common: &Common) {
        if let Some(physics) = &mut self.physics {
            physics.remove(common.body_id());
        }
        if common.body.is_some() {
            self.solids.remove_body(common.body_id());
            self.news.push(Change::Gone(common.body_id()).into());
        }
    }

    /// Puts a mover back where it was just before the tick `pinched`, and holds it there for a moment. Its think waits
    /// as long. One that has changed course since then, or has arrived, is left alone.
    pub(super) fn stall(&mut self, id: EntityId, pinched: Tick) {
        let common = &mut self.entities[id].common;
        let Some(mut course) = common.body.as_ref().map(|body| body.course) else { return };
        if course.start.max(course.held_until) >= pinched || course.end().is_some_and(|end| end <= self.tick) {
            return;
        }
        course.held_until = self.tick.after(STALL_TICKS);
        let lost_ticks = (course.held_until.0 + 1).saturating_sub(pinched.0);
        course.start = course.start.after(lost_ticks);
        common.think = common.think.and_then(|ticket| self.events.postpone(ticket, lost_ticks as u32));
        self.steer(id, course);
    }

    /// Puts any entity somewhere, at rest. The box in which it is touched goes with it.
    pub(crate) fn place(&mut self, id: EntityId, to: Stance) {
        let common = &mut self.entities[id].common;
        if common.pawn.is_some() {
            return self.teleport(id, to.origin.as_dvec3(), to.angles.y);
        }
        if common.rigid.is_some() {
            return self.place_rigid(id, to);
        }
        if common.body.is_none() {
            common.angles = to.angles;
        }
        let moved: DVec3 = (to.origin - std::mem::replace(&mut common.origin, to.origin)).as_dvec3();
        let own_body = Some(common.body_id());
        if let Some(volume) = common.volume.filter(|volume| volume.mount.map(|(body, _)| body) != own_body) {
            self.set_volume(id, Volume { bounds: volume.bounds.moved(moved), ..volume });
        }
        self.steer(id, Course::at(to));
    }

    /// Sets the velocity of a player, or of something that tumbles.
    pub(crate) fn launch(&mut self, id: EntityId, velocity: Vec3) {
        if velocity.is_finite() {
            self.throw(id, |_| velocity.as_dvec3());
            self.change_rigid(id, |rigid| rigid.velocity = velocity);
        }
    }
}
