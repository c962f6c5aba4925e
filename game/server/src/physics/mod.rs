//! What tumbles, simulated by rapier.
//!
//! An entity's [`Rigid`] is the truth, and is all that is saved. The physics world is a cache of those and of what they
//! can hit, and can be made anew at any time. Players and movers are not simulated: they are copied in, and give way
//! to nothing.
//!
//! The step at the end of a tick finds where each thing will be at the end of the next, and gives it a course to there.
//! So a client knows of a move before it plays the tick in which it happens, as it does for a door.

mod floating;
mod rigid;
mod scene;
mod shapes;

use glam::{DVec3, Vec3};
use sconce_formats::Contents;
use sconce_shared::{Course, Stance};

pub(crate) use rigid::{Hull, Rigid};
pub(crate) use scene::Physics;

use crate::events::Happening;
use crate::{EntityId, World};

/// With more, a tick would be too long even if few of them touched.
pub(crate) const MAX_RIGIDS: usize = 4096;
/// Things that are inside one another cost as the square of their number, so no more than this may share a place.
const MAX_CROWD: usize = 32;
/// What was falling faster than this, in units a second, and no longer is, has landed.
const LANDING_SPEED: f32 = 200.0;

impl World {
    /// Lets an entity's body tumble, from where it is. False if there is no room for another, and then it stays put.
    pub(crate) fn loosen(&mut self, id: EntityId, mut rigid: Rigid) -> bool {
        let common = &self.entities[id].common;
        let (own, pose) = (self.own_bounds(common), self.pose(common));
        rigid.pivot = own.center().as_vec3();
        rigid.set_pose(pose);
        if common.body.is_none() || !rigid.is_sane() || !self.has_room_for(id, &rigid) {
            return false;
        }
        let common = &mut self.entities[id].common;
        (common.rigid, common.mount) = (Some(rigid), None);
        self.change_body(id, |body| body.rides = None);
        self.rebuild_physics();
        true
    }

    /// Once a level.
    pub(crate) fn warn_of_crowd(&mut self, id: EntityId) {
        if !std::mem::replace(&mut self.has_refused_a_rigid, true) {
            let (file, label) = (sconce_formats::printable(&self.setting.file), self.entities[id].common.label());
            tracing::warn!(
                "{file}: {label} is fixed in place: {MAX_RIGIDS} things may be loose, and {MAX_CROWD} in a heap"
            );
        }
    }

    fn has_room_for(&self, id: EntityId, rigid: &Rigid) -> bool {
        let others = self.physics.iter().flat_map(|physics| physics.tumblers()).filter(|&other| other != id);
        let reach = self.own_bounds(&self.entities[id].common).size().min_element() as f32;
        let is_close = |other: &Rigid| other.center.distance(rigid.center) < reach;
        let (count, crowd) = others.fold((0, 0), |(count, crowd), other| {
            (count + 1, crowd + usize::from(self.entities[other].common.rigid.as_ref().is_some_and(is_close)))
        });
        count < MAX_RIGIDS && crowd < MAX_CROWD
    }

    /// Makes the physics world if one is needed, and brings it up to date.
    pub(crate) fn rebuild_physics(&mut self) {
        if self.physics.is_none() && self.entities.values().any(|entity| entity.common.rigid.is_some()) {
            let mut physics = Box::new(Physics::new(self.setting.gravity));
            self.entities().filter(|(_, it)| it.common.body.is_some()).for_each(|(id, _)| physics.note_change(id));
            self.physics = Some(physics);
        }
        self.with_physics(Physics::catch_up);
    }

    fn with_physics<T>(&mut self, work: impl FnOnce(&mut Physics, &Self) -> T) -> Option<T> {
        let mut physics = self.physics.take()?;
        let outcome = work(&mut physics, self);
        self.physics = Some(physics);
        Some(outcome)
    }

    /// Changes an entity's rigid body, if it has one, and wakes it.
    pub(crate) fn change_rigid(&mut self, id: EntityId, change: impl FnOnce(&mut Rigid)) {
        let Some(rigid) = self.entities.get_mut(id).and_then(|entity| entity.common.rigid.as_mut()) else { return };
        let mut changed = Rigid { is_asleep: false, ..*rigid };
        change(&mut changed);
        *rigid = Some(changed.within_limits()).filter(Rigid::is_sane).unwrap_or(*rigid);
        self.tell_physics(id);
    }

    /// An entity's body is not as the physics world has it.
    pub(crate) fn tell_physics(&mut self, id: EntityId) {
        if let Some(physics) = &mut self.physics {
            physics.note_change(id);
        }
    }

    /// Gives it an impulse, along a line through a point.
    pub(crate) fn strike(&mut self, id: EntityId, impulse: Vec3, point: Vec3) {
        let Some(size) = self.entity(id).map(|entity| self.own_bounds(&entity.common).size().as_vec3()) else { return };
        self.change_rigid(id, |rigid| rigid.strike(impulse, point, size));
    }

    /// Puts it somewhere, at rest, unless that place is crowded.
    pub(crate) fn place_rigid(&mut self, id: EntityId, to: Stance) {
        let Some(mut placed) = self.entities[id].common.rigid else { return };
        placed.set_pose(to.pose());
        if self.has_room_for(id, &placed) {
            self.change_rigid(id, |it| {
                *it = Rigid { velocity: Vec3::ZERO, spin: Vec3::ZERO, is_asleep: false, ..placed }
            });
            self.steer(id, Course::at(to));
        }
    }

    pub(crate) fn step_physics(&mut self) {
        puffin::profile_function!();
        if self.physics.is_none() {
            return;
        }
        self.solids.seek(self.tick, self.tick);
        let fluids = self.solids.only(Contents::LIQUID | Contents::CURRENT);
        let outcome = self.with_physics(|physics, world| physics.step(world, &fluids)).unwrap_or_default();
        for (id, after) in outcome.moved {
            self.follow(id, after);
        }
        for (mover, victim) in outcome.pinches {
            self.post(mover, Happening::Blocked(self.tick), Some(victim));
        }
    }

    /// Takes a step's word for where something is going.
    fn follow(&mut self, id: EntityId, after: Rigid) {
        let common = &mut self.entities[id].common;
        let Some((before, body)) = common.rigid.replace(after).zip(common.body.as_ref()) else { return };
        if !after.is_sane() || f64::from(after.center.z) < self.setting.bottom {
            return self.remove(id);
        }
        let mut course = Course::new(self.tick, body.course.stance(self.tick.0 as f64), after.stance().stepped(), 1);
        course.pivot = Some(after.pivot);
        self.steer(id, course);

        if before.velocity.z < -LANDING_SPEED && after.velocity.z > before.velocity.z / 2.0 {
            let reach = self.bounds(&self.entities[id].common).grown(DVec3::new(-1.0, -1.0, 16.0));
            let beneath = self.players().filter(|(_, pawn)| {
                pawn.origin().z < after.center.z.into() && pawn.hull().moved(pawn.origin()).touches(reach)
            });
            for player in beneath.map(|(player, _)| player).collect::<Vec<_>>() {
                self.post(id, Happening::Touch, Some(player));
            }
        }
    }
}
