//! What a player does to what is before them: they use it, carry it, push it and shoot it.

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::message::Change;
use sconce_shared::movement::{Pawn, wished_way};
use sconce_shared::{BodyId, Button, Command, Hint, Solidity};
use serde::{Deserialize, Serialize};

use super::World;
use super::shots::Shot;
use crate::events::Happening;
use crate::{EntityId, Usage};

const USE_UNITS: f64 = 48.0;
/// A player reaches farther for what lies on the floor.
const LIFTING_UNITS: f64 = 80.0;

/// A player pushes what is this near, in the way that they are going.
const PUSHING_UNITS: f64 = 4.0;
/// No faster than a player gathers speed in a tick, so that they follow it smoothly.
const PUSHING_SPEED: f32 = 85.0;
/// What is heavier than this, in kilograms, is pushed more slowly.
const LIGHT_MASS: f32 = 100.0;

/// What is carried is this far from the eye, beside its own reach, and this far below the line of sight.
const ARM_UNITS: f64 = 30.0;
const DROOP_UNITS: f64 = 16.0;
/// It is dropped if something keeps it this far from there.
const SLIP_UNITS: f64 = 96.0;
const THROWING_SPEED: f64 = 400.0;
/// The most of its own speed that it keeps when it is put down, so that a flick of the view is no cannon.
const PARTING_SPEED: f32 = 150.0;

/// What a player is in the middle of.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Hands {
    /// What they are holding the use key at.
    holding: Option<EntityId>,
    carrying: Option<EntityId>,
    /// What their client was last told.
    hint: Option<Hint>,
}

impl World {
    /// For a player who has just moved, among the bodies as they saw them.
    pub(super) fn use_hands(&mut self, id: EntityId, pawn: &Pawn, command: &Command, shot: Option<Shot>) {
        let Some(mut hands) = self.players.get_mut(&id).map(std::mem::take) else { return };
        let (eye, gaze) = (pawn.eye(), pawn.angles().gaze());
        let [uses, shoots] = [Button::Use, Button::Attack].map(|button| command.pressed.contains(button));
        let faced = self.usable(eye, gaze);
        if let Some(held) = hands.holding.take_if(|held| faced != Some(*held) || !command.held.contains(Button::Use)) {
            self.post(held, Happening::LetGo, Some(id));
        }

        if let Some(load) = hands.carrying {
            let is_kept = !uses && !shoots && self.bear(load, eye, gaze, pawn);
            if !is_kept {
                hands.carrying = None;
                self.put_down(load, shoots.then(|| pawn.velocity() + gaze * THROWING_SPEED));
            }
        } else {
            if let Some(thing) = faced.filter(|_| uses) {
                self.post(thing, Happening::Use, Some(id));
                hands.holding = Some(thing).filter(|&it| self.entities[it].common.usage == Some(Usage::Hold));
                hands.carrying = Some(thing).filter(|&it| self.pick_up(it));
            }
            if let Some(shot) = shot {
                self.shoot(id, pawn.arms(), shot, command.angles);
            }
        }
        self.holster(id, hands.carrying.is_some());
        self.push(pawn, command);

        let hint = hands.carrying.map(|_| Hint::new("drop", false)).or_else(|| self.hint_of(faced?));
        if hint != hands.hint {
            self.announce(Some(id), Change::Hint(hint.clone()));
        }
        self.players.insert(id, Hands { hint, ..hands });
    }

    /// What a player would do with the use key, as of their last move.
    pub(crate) fn hint(&self, id: EntityId) -> Option<Hint> {
        self.players.get(&id)?.hint.clone()
    }

    /// The bodies that are being carried, and by whom.
    pub(crate) fn loads(&self) -> impl Iterator<Item = (BodyId, EntityId)> {
        self.players.iter().filter_map(|(&id, hands)| Some((self.entity(hands.carrying?)?.common.body_id(), id)))
    }

    /// For a player who dies or leaves.
    pub(crate) fn empty_hands(&mut self, id: EntityId) {
        let Some(hands) = self.players.get_mut(&id) else { return };
        let (held, load) = (hands.holding.take(), hands.carrying.take());
        if hands.hint.take().is_some() {
            self.announce(Some(id), Change::Hint(None));
        }
        self.holster(id, false);
        held.into_iter().for_each(|held| self.post(held, Happening::LetGo, Some(id)));
        load.into_iter().for_each(|load| self.put_down(load, None));
    }

    /// In a mode with no weapons, they stay put away.
    pub(super) fn holster(&mut self, id: EntityId, is_wanted: bool) {
        let is_holstered = is_wanted || !self.setting.mode.is_armed();
        self.change_pawn(id, |pawn| pawn.arms_mut().holster(is_holstered));
    }

    /// The entity before an eye that the use key would work.
    fn usable(&self, eye: DVec3, gaze: DVec3) -> Option<EntityId> {
        let hit = self.cast_as_seen(eye, eye + gaze * LIFTING_UNITS, None)?;
        let common = &self.entities[hit.entity?].common;
        let is_in_reach = common.rigid.is_some() || hit.point.distance(eye) <= USE_UNITS;
        hit.entity.filter(|_| is_in_reach && common.usage.is_some())
    }

    fn hint_of(&self, id: EntityId) -> Option<Hint> {
        let entity = &self.entities[id];
        let verb = if entity.common.hint.is_empty() { entity.state.as_ref()?.verb() } else { &entity.common.hint };
        Some(Hint::new(&format!("{verb:.100}"), entity.common.usage == Some(Usage::Hold)))
    }

    fn push(&mut self, pawn: &Pawn, command: &Command) {
        let way = wished_way(command);
        if self.physics.is_none() || way == DVec3::ZERO || pawn.is_flying() {
            return;
        }
        let (from, to) = (pawn.origin(), pawn.origin() + way * PUSHING_UNITS);
        let met = self.solids.sweep(pawn.hull(), from, to, Contents::BLOCKS_PLAYERS);
        if let Some((id, normal)) = met.body.and_then(|body| self.owner(body)).zip(met.normal)
            && normal.z.abs() < 0.7
        {
            // Mostly the way that they go, so that a thing can be steered, and only as hard as they lean on it.
            let (effort, way) = (-normal.dot(way) as f32, (way * 2.0 - normal).with_z(0.0).normalize().as_vec3());
            self.change_rigid(id, |rigid| {
                let speed = PUSHING_SPEED * effort * (LIGHT_MASS / rigid.mass).min(1.0);
                rigid.velocity += way * (speed - rigid.velocity.dot(way)).max(0.0);
            });
        }
    }

    /// While it is carried it blocks no player, so that nobody can stand on what they hold.
    fn pick_up(&mut self, id: EntityId) -> bool {
        let is_lifted = self.entities[id].common.rigid.as_ref().is_some_and(|it| it.is_portable && !it.is_carried);
        if is_lifted {
            self.change_rigid(id, |rigid| rigid.is_carried = true);
            self.change_body(id, |body| body.solidity = Solidity::None);
        }
        is_lifted
    }

    /// Draws a load towards its place. False if it is gone or stuck.
    fn bear(&mut self, load: EntityId, eye: DVec3, gaze: DVec3, pawn: &Pawn) -> bool {
        let Some(common) = self.entity(load).map(|entity| &entity.common) else { return false };
        let reach = self.own_bounds(common).size().length() / 2.0;
        let place = eye + gaze * (ARM_UNITS + reach) - DVec3::Z * DROOP_UNITS;
        let is_near = common.rigid.as_ref().is_some_and(|it| it.center.as_dvec3().distance(place) < SLIP_UNITS + reach);
        self.change_rigid(load, |rigid| rigid.draw_towards(place.as_vec3(), pawn.angles().yaw_degrees() as f32));
        is_near
    }

    fn put_down(&mut self, load: EntityId, thrown: Option<DVec3>) {
        if self.entity(load).is_some() {
            self.change_rigid(load, |rigid| {
                rigid.is_carried = false;
                rigid.velocity = thrown.map_or(rigid.velocity.clamp_length_max(PARTING_SPEED), |it| it.as_vec3());
            });
            self.change_body(load, |body| body.solidity = Solidity::Loose);
        }
    }
}
