//! Rays, blasts and damage.

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::collision::Aabb;
use sconce_shared::{Body, BodyId};
use serde::{Deserialize, Serialize};

use super::World;
use crate::classes::ROCKET_CLASS;
use crate::events::{Event, Happening};
use crate::script::{Handle, Hook};
use crate::service::Call;
use crate::{EntityId, Me};

/// A blast reaches this much farther than it does damage at its middle.
const BLAST_MARGIN_UNITS: f64 = 40.0;
/// The impulse of a point of damage, in kilogram units a second: a barrel's blast throws a crate across a room.
pub(super) const IMPULSE_PER_DAMAGE: f32 = 160.0;
/// How fast a point of damage throws a player, in units a second.
const KNOCK_BACK: f64 = 5.0;
/// Of the harm of one's own rocket, so that a leap on its blast can be lived through.
const OWN_BLAST_SHARE: f64 = 0.5;
const MAX_BLAST_DAMAGE: f32 = 10_000.0;
/// Each blast looks at every entity, and casts a ray at each victim. These keep a heap of barrels from stalling a tick.
const BLASTS_PER_TICK: u64 = 8;
const MAX_BLAST_WAIT_TICKS: u64 = 400;
/// Players first, and then the nearest.
const MAX_VICTIMS: usize = 128;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Blast {
    at: DVec3,
    damage: f32,
    source: Option<EntityId>,
    /// It is a missile's, and so spares those whom its attacker's shots do.
    #[serde(default)]
    is_shot: bool,
}

/// Where a ray ended.
pub(crate) struct Hit {
    pub point: DVec3,
    pub normal: DVec3,
    /// `None` for the world.
    pub entity: Option<EntityId>,
}

impl World {
    /// What stops a ray, among the bodies as they are now. Players do not.
    pub(crate) fn cast(&mut self, from: DVec3, to: DVec3, ignored: Option<EntityId>) -> Option<Hit> {
        self.solids.seek(self.tick, self.tick);
        self.cast_as_seen(from, to, ignored)
    }

    /// The same, among them as they were last sought.
    pub(crate) fn cast_as_seen(&self, from: DVec3, to: DVec3, ignored: Option<EntityId>) -> Option<Hit> {
        let ignored = ignored.and_then(|id| self.entity(id)).map_or(BodyId(u32::MAX), |it| it.common.body_id());
        let sweep = self.solids.sweep_without(ignored, Aabb::cube(0.0), from, to, Contents::BLOCKS_SHOTS);
        Some(Hit { point: sweep.end, normal: sweep.normal?, entity: sweep.body.and_then(|body| self.owner(body)) })
    }

    /// The living players and monsters on a line, each with how much of the way they are.
    pub(crate) fn actors_on(&self, from: DVec3, to: DVec3) -> impl Iterator<Item = (EntityId, f64)> {
        self.living().filter_map(move |(id, pawn)| Some((id, pawn.hull().moved(pawn.origin()).entry(from, to)?)))
    }

    /// Harms and throws whatever a blast can see. Only the world shelters anything.
    pub(crate) fn explode(&mut self, at: DVec3, damage: f32, source: Option<EntityId>, attacker: Option<EntityId>) {
        let is_shot = source.and_then(|id| self.entity(id)).is_some_and(|it| it.common.classname == ROCKET_CLASS);
        let (blast, turn) =
            (Blast { at, damage, source, is_shot }, self.next_blast_turn.max(self.tick.0 * BLASTS_PER_TICK));
        match turn / BLASTS_PER_TICK - self.tick.0 {
            0 => self.set_off(blast, attacker),
            wait @ ..MAX_BLAST_WAIT_TICKS => {
                let event = Event { to: self.root, what: Happening::Blast(blast), activator: attacker };
                self.events.post(self.tick, wait as u32, event);
            }
            _ => return,
        }
        self.next_blast_turn = turn + 1;
    }

    pub(super) fn set_off(&mut self, Blast { at, damage, source, is_shot }: Blast, attacker: Option<EntityId>) {
        puffin::profile_function!();
        let damage = f64::from(damage.min(MAX_BLAST_DAMAGE));
        self.solids.seek(self.tick, self.tick);
        let felt = self.entities().filter(|(id, entity)| {
            let common = &entity.common;
            let is_hidden = matches!(common.body, Some(Body { is_present: false, .. }));
            let is_absent = is_hidden || (common.pawn.is_some() && !self.is_in_play(*id));
            (common.health > 0 || common.rigid.is_some()) && !is_absent && Some(*id) != source
        });
        let placed = felt.map(|(id, entity)| (id, entity.common.pawn.is_none(), self.bounds(&entity.common).center()));
        let reach = (damage + BLAST_MARGIN_UNITS).min(2.0 * (damage - 1.0));
        let mut near: Vec<_> = placed.filter(|(.., center)| center.distance(at) <= reach).collect();
        near.sort_by(|a, b| a.1.cmp(&b.1).then(a.2.distance_squared(at).total_cmp(&b.2.distance_squared(at))));
        near.truncate(MAX_VICTIMS);
        near.retain(|&(id, _, center)| !self.is_sheltered(at, center, id, source));
        for (id, _, center) in near {
            let (harm, away) = (damage - center.distance(at) / 2.0, (center - at).normalize_or(DVec3::Z));
            let share = match attacker.filter(|_| is_shot) {
                Some(attacker) if attacker == id => OWN_BLAST_SHARE,
                Some(attacker) if !self.can_harm(attacker, id) => 0.0,
                _ => 1.0,
            };
            self.post(id, Happening::Damage((harm * share) as i32), attacker);
            self.throw(id, |pawn| pawn.velocity() + away * harm * KNOCK_BACK);
            // From a little below, so that things leap and spin where they would only slide.
            let impulse = (away + DVec3::Z * 0.5).normalize_or_zero().as_vec3() * harm as f32 * IMPULSE_PER_DAMAGE;
            self.strike(id, impulse, at.as_vec3());
        }
    }

    /// Whether anything firm stands between a blast and the middle of its victim.
    fn is_sheltered(&self, from: DVec3, to: DVec3, victim: EntityId, source: Option<EntityId>) -> bool {
        let is_firm = |id: EntityId| id != victim && self.entities[id].common.rigid.is_none();
        self.cast_as_seen(from, to, source).is_some_and(|hit| hit.entity.is_none_or(is_firm))
    }

    pub(super) fn damage(&mut self, id: EntityId, damage: i32, attacker: Option<EntityId>) {
        let is_spared = self.pawn(id).is_some() && (!self.is_in_play(id) || self.contest.is_over());
        if damage <= 0 || self.entities[id].common.health <= 0 || is_spared {
            return;
        }
        let damage = self.ask_damage_hooks(id, damage, attacker);
        if damage <= 0 || self.entity(id).is_none_or(|entity| entity.common.health <= 0) {
            return;
        }
        let damage = self.absorb(id, damage);
        let common = &mut self.entities[id].common;
        common.health -= damage;
        let dies = common.health <= 0;
        if let Some(presence) = self.presences.get_mut(&id) {
            presence.actor.hurts = presence.actor.hurts.wrapping_add(1);
        }
        if self.members.contains_key(&id) {
            self.call_service(Call::Hurt(id, attacker));
        }
        let mut me = Me { world: self, id, activator: attacker };
        me.emit("damaged");
        if dies {
            me.emit("die");
        }
        self.react(id, &Happening::Damage(damage), attacker);
        if dies {
            self.run_hook(id, Hook::Die, attacker, attacker.map(Handle));
        }
    }
}
