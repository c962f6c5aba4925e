//! Rapier's copy of a world.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose, QueryFilter, RigidBodyBuilder, RigidBodyHandle};
use sconce_formats::space::UNITS_PER_METRE;
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::movement::GRAVITY;
use sconce_shared::{Body, BodyId, Shape, TICK_SECONDS};

use super::rigid::MAX_SPEED;
use super::shapes::{self, BLOCKS, LOOSE, PLAYER, groups, groups_of};
use super::{Hull, Rigid, floating};
use crate::{Common, EntityId, World};

/// The world's brushes are added when something comes this near, so a large level costs only what is used of it.
const PREPARED_UNITS: f64 = 96.0;
/// A player's box is this much smaller here, so that one who only stands by or on a thing does not disturb it.
const PLAYER_SLACK: Vec3 = Vec3::new(1.0, 1.0, 4.0);
/// A mover that is this far into something has it trapped.
const PINCH_UNITS: f32 = 3.0;

pub(crate) struct Physics {
    rapier: PhysicsWorld,
    /// The entities whose bodies are not as they are here.
    changed: Vec<EntityId>,
    twins: BTreeMap<BodyId, Twin>,
    /// Those of them that tumble, and those that are on a course.
    tumblers: BTreeMap<BodyId, Tumbler>,
    movers: BTreeSet<BodyId>,
    players: BTreeMap<BodyId, (RigidBodyHandle, Aabb)>,
    /// Which of the world's brushes are here.
    brushes: BTreeSet<usize>,
    /// Something has changed that only a step will take in.
    is_stirred: bool,
}

struct Twin {
    entity: EntityId,
    handle: RigidBodyHandle,
    shape: Shape,
}

struct Tumbler {
    entity: EntityId,
    handle: RigidBodyHandle,
    /// Its own box, about its pivot.
    hull: Aabb,
    /// All of the world's brushes in this box are here.
    prepared: Option<Aabb>,
}

#[derive(Default)]
pub(super) struct Outcome {
    /// Each thing that was awake, as it will be a tick from now.
    pub moved: Vec<(EntityId, Rigid)>,
    /// A mover, and what it has trapped.
    pub pinches: Vec<(EntityId, EntityId)>,
}

impl Physics {
    pub(super) fn new(gravity_factor: f32) -> Self {
        let mut rapier = PhysicsWorld::new();
        rapier.gravity = Vec3::NEG_Z * GRAVITY as f32 * gravity_factor;
        let parameters = &mut rapier.integration_parameters;
        (parameters.dt, parameters.length_unit) = (TICK_SECONDS as f32, UNITS_PER_METRE);
        parameters.normalized_max_linear_velocity = MAX_SPEED / UNITS_PER_METRE;
        // A recycled contact keeps its lever arms as its bodies turn, so what rides a turntable would creep off it.
        parameters.contact_recycling = false;
        let (changed, twins, tumblers, movers, players, brushes) = Default::default();
        Self { rapier, changed, twins, tumblers, movers, players, brushes, is_stirred: true }
    }

    pub fn note_change(&mut self, id: EntityId) {
        self.changed.push(id);
    }

    pub(super) fn tumblers(&self) -> impl Iterator<Item = EntityId> {
        self.tumblers.values().map(|tumbler| tumbler.entity)
    }

    pub fn remove(&mut self, id: BodyId) {
        self.tumblers.remove(&id);
        self.movers.remove(&id);
        let handle = self.twins.remove(&id).map(|twin| twin.handle).or(self.players.remove(&id).map(|it| it.0));
        self.is_stirred |= handle.and_then(|handle| self.rapier.remove_body(handle)).is_some();
    }

    /// Takes in what has changed since the last step.
    pub(super) fn catch_up(&mut self, world: &World) {
        for id in std::mem::take(&mut self.changed) {
            if let Some(common @ Common { body: Some(body), .. }) = world.entity(id).map(|entity| &entity.common) {
                self.copy(id, common, body, world);
            }
        }
    }

    fn copy(&mut self, entity: EntityId, common: &Common, body: &Body, world: &World) {
        let (id, rigid) = (common.body_id(), common.rigid.as_ref());
        let is_wanted = body.is_present && (rigid.is_some() || body.solidity.blocks());
        let is_same = |twin: &Twin| twin.shape == body.shape && self.tumblers.contains_key(&id) == rigid.is_some();
        self.is_stirred = true;
        if !is_wanted || !self.twins.get(&id).is_some_and(is_same) {
            self.remove(id);
            if is_wanted {
                self.insert(entity, common, body, world);
            }
        } else if let Some(rigid) = rigid {
            let twin = &mut self.rapier.bodies[self.twins[&id].handle];
            twin.set_position(Pose::from_parts(rigid.center, rigid.rotation), true);
            twin.set_linvel(rigid.velocity, true);
            twin.set_angvel(rigid.spin, true);
            self.rapier.colliders[twin.colliders()[0]].set_collision_groups(groups_of(Some(rigid)));
        } else {
            // A mover may have been put somewhere, and must not hurl what is between there and where it was.
            let (twin, pose) = (&mut self.rapier.bodies[self.twins[&id].handle], pose_at(world, body, 0));
            if twin.position().translation.distance(pose.translation) > 0.5 {
                twin.set_position(pose, true);
            }
        }
        // Water has no twin, but must wake what floats on it.
        if rigid.is_none() && body.solidity.blocks() {
            self.movers.insert(id);
        }
    }

    fn insert(&mut self, entity: EntityId, common: &Common, body: &Body, world: &World) {
        let Some(collider) = shapes::of_body(body, common.rigid.as_ref(), &world.solids) else { return };
        let builder = match &common.rigid {
            Some(rigid) => RigidBodyBuilder::dynamic()
                .pose(Pose::from_parts(rigid.center, rigid.rotation))
                .linvel(rigid.velocity)
                .angvel(rigid.spin)
                // Stands in for rolling friction, without which a barrel on its side never stops.
                .angular_damping(if rigid.hull == Hull::Cylinder { 1.5 } else { 0.3 })
                .sleeping(rigid.is_asleep),
            None => RigidBodyBuilder::kinematic_position_based().pose(pose_at(world, body, 0)),
        };
        let collider = collider.collision_groups(groups_of(common.rigid.as_ref()));
        let (handle, _) = self.rapier.insert(builder.user_data(common.index.into()), collider);
        self.twins.insert(common.body_id(), Twin { entity, handle, shape: body.shape.clone() });
        if let Some(rigid) = &common.rigid {
            let hull = world.own_bounds(common).moved(-rigid.pivot.as_dvec3());
            let mut tumbler = Tumbler { entity, handle, hull, prepared: None };
            tumbler.prepare(rigid, &mut self.rapier, &mut self.brushes, &world.solids);
            self.tumblers.insert(common.body_id(), tumbler);
        }
    }

    pub(super) fn step(&mut self, world: &World, fluids: &Solids) -> Outcome {
        self.catch_up(world);
        self.steer_movers(world);
        self.place_players(world);
        let rigid_of = |tumbler: &Tumbler| world.entities[tumbler.entity].common.rigid;
        for (tumbler, rigid) in self.tumblers.values_mut().filter_map(|it| rigid_of(it).map(|rigid| (it, rigid))) {
            if !self.rapier.bodies[tumbler.handle].is_sleeping() {
                self.is_stirred = true;
                let bounds = tumbler.prepare(&rigid, &mut self.rapier, &mut self.brushes, &world.solids);
                let (size, gravity) = (tumbler.hull.size().as_vec3(), -self.rapier.gravity.z);
                floating::float(&mut self.rapier.bodies[tumbler.handle], rigid.density, size, bounds, gravity, fluids);
            }
        }
        if !std::mem::take(&mut self.is_stirred) {
            return Outcome::default();
        }
        {
            puffin::profile_scope!("rapier");
            self.rapier.step();
        }

        let moved = self.tumblers.values().filter_map(|tumbler| {
            let (twin, before) = (&self.rapier.bodies[tumbler.handle], rigid_of(tumbler)?);
            let (center, rotation, is_asleep) = (twin.translation(), *twin.rotation(), twin.is_sleeping());
            let after = Rigid { center, rotation, velocity: twin.linvel(), spin: twin.angvel(), is_asleep, ..before };
            (!before.is_asleep || !is_asleep).then(|| (tumbler.entity, after.within_limits()))
        });
        Outcome { moved: moved.collect(), pinches: self.pinches(world) }
    }

    /// Also wakes whatever is near them: rapier would not for water, or for a belt that starts.
    fn steer_movers(&mut self, world: &World) {
        let has_sleepers = self.tumblers.values().any(|tumbler| self.rapier.bodies[tumbler.handle].is_sleeping());
        self.movers.retain(|id| {
            let common = world.owner(*id).map(|entity| &world.entities[entity].common);
            let Some(common @ Common { body: Some(body), .. }) = common else { return false };
            if let Some(twin) = self.twins.get(id) {
                self.rapier.bodies[twin.handle].set_next_kinematic_position(pose_at(world, body, 1));
            }
            if has_sleepers && (body.rides.is_none() || pose_at(world, body, 0) != pose_at(world, body, 1)) {
                wake_within(&mut self.rapier, world.bounds(common).grown(DVec3::splat(2.0)));
            }
            self.is_stirred = true;
            body.rides.is_some() || body.course.end().is_none_or(|end| end > world.tick)
        });
    }

    /// A player is put in each new place with no speed, so that they hold things off but never hurl them.
    fn place_players(&mut self, world: &World) {
        for (entity, pawn) in world.players() {
            let (id, hull) = (world.entities[entity].common.body_id(), pawn.hull());
            if pawn.is_flying() || self.players.get(&id).is_some_and(|&(_, last)| last != hull) {
                self.remove(id);
            }
            if pawn.is_flying() {
                continue;
            }
            let place = Pose::from_translation(pawn.origin().as_vec3());
            let &mut (handle, _) = self.players.entry(id).or_insert_with(|| {
                let (min, max) = (hull.min.as_vec3() + PLAYER_SLACK, hull.max.as_vec3() - PLAYER_SLACK.with_z(0.0));
                let (pose, shape) = shapes::cuboid(min, max);
                let collider = ColliderBuilder::new(shape).position(pose).collision_groups(groups(PLAYER, LOOSE));
                (self.rapier.insert(RigidBodyBuilder::kinematic_velocity_based().pose(place), collider).0, hull)
            });
            if *self.rapier.bodies[handle].position() != place {
                self.rapier.bodies[handle].set_position(place, true);
                self.is_stirred = true;
            }
        }
    }

    fn pinches(&self, world: &World) -> Vec<(EntityId, EntityId)> {
        let mut pinches = Vec::new();
        for mover in self.movers.iter().filter_map(|id| self.twins.get(id)) {
            let own = self.rapier.bodies[mover.handle].colliders()[0];
            for pair in self.rapier.contact_pairs_with(own) {
                let other = if pair.collider1 == own { pair.collider2 } else { pair.collider1 };
                if pair.find_deepest_contact().is_some_and(|(_, contact)| contact.dist < -PINCH_UNITS)
                    && let Some(handle) = self.rapier.colliders[other].parent()
                    && let Some(victim) = self.tumblers.get(&BodyId(self.rapier.bodies[handle].user_data as u32))
                    && world.entities[victim.entity].common.rigid.is_some_and(|rigid| rigid.hull != Hull::Splinter)
                    // What only lies in its way is being thrown clear. What is trapped cannot keep up with it.
                    && self.rapier.contact_pairs_with(other).filter(|pair| is_deep(pair)).count() > 1
                {
                    pinches.push((mover.entity, victim.entity));
                }
            }
        }
        pinches
    }
}

impl Tumbler {
    /// Makes sure of the world's brushes as far as it can go in a step, and returns the box around it.
    fn prepare(
        &mut self,
        rigid: &Rigid,
        rapier: &mut PhysicsWorld,
        here: &mut BTreeSet<usize>,
        solids: &Solids,
    ) -> Aabb {
        let bounds = self.hull.turned(rigid.rotation.as_dquat()).moved(rigid.center.as_dvec3());
        let reach = bounds.grown(rigid.velocity.abs().as_dvec3() * TICK_SECONDS + PREPARED_UNITS / 3.0);
        if self.prepared.is_none_or(|prepared| prepared.union(reach) != prepared) {
            let prepared = *self.prepared.insert(reach.grown(DVec3::splat(PREPARED_UNITS)));
            solids.visit_world(prepared, BLOCKS, |index, brush| {
                if let Some(collider) = here.insert(index).then(|| shapes::of_brush(brush)).flatten() {
                    rapier.insert_collider(collider, None);
                }
            });
        }
        bounds
    }
}

fn is_deep(pair: &rapier3d::prelude::ContactPair) -> bool {
    pair.find_deepest_contact().is_some_and(|(_, contact)| contact.dist < -PINCH_UNITS / 3.0)
}

fn pose_at(world: &World, body: &Body, ticks_ahead: u64) -> Pose {
    let pose = world.solids.bodies().pose(body, world.tick.after(ticks_ahead).0 as f64);
    Pose::from_parts(pose.origin.as_vec3(), pose.rotation.as_quat())
}

fn wake_within(rapier: &mut PhysicsWorld, region: Aabb) {
    let region = rapier3d::prelude::Aabb::new(region.min.as_vec3(), region.max.as_vec3());
    let near = rapier.intersect_aabb_conservative(region, QueryFilter::only_dynamic());
    for handle in near.filter_map(|(_, collider)| collider.parent()).collect::<Vec<_>>() {
        if rapier.bodies[handle].is_sleeping() {
            rapier.wake_up(handle, true);
        }
    }
}
