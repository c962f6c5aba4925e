//! What a player's weapon does. Rays are tested against the past that their shooter saw.

use std::collections::BTreeMap;

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::animation::{Deed, Wound};
use sconce_shared::collision::Aabb;
use sconce_shared::message::Change;
use sconce_shared::movement::Arms;
use sconce_shared::{Angles, Discharge, Figure, Rules, SHOT_UNITS, TICK_SECONDS, Tick};

use super::harm::IMPULSE_PER_DAMAGE;
use super::{News, World};
use crate::EntityId;
use crate::classes::{Launch, hear_shot};
use crate::events::Happening;

const HEAD_FACTOR: i32 = 2;
/// A missile leaves from about where the muzzle is seen to be: ahead of the eye, to its right, and above it.
const MUZZLE: DVec3 = DVec3::new(16.0, 5.0, -5.0);

/// A trigger pulled.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub eye: DVec3,
    /// The moments at which the shooter saw the other actors, and the movers.
    pub view_ticks: f64,
    pub body_tick: Tick,
}

impl World {
    /// Whether one's shots can harm another. Only players are ever spared.
    pub(crate) fn can_harm(&self, attacker: EntityId, victim: EntityId) -> bool {
        let are_players = self.members.contains_key(&attacker) && self.members.contains_key(&victim);
        attacker != victim && (!are_players || self.are_rivals(attacker, victim))
    }

    pub(super) fn shoot(&mut self, shooter: EntityId, arms: &Arms, shot: Shot, aim: Angles) {
        let weapon = arms.weapon();
        let actor = &mut self.presence(shooter).actor;
        actor.shots = actor.shots.wrapping_add(1);
        self.begin_deed(shooter, Deed::Fire);
        self.news.push(News {
            reader: None,
            source: Some(shooter),
            change: Change::Gunshot(arms.slot() as u8, shot.eye.as_vec3()),
        });
        hear_shot(self, shooter, shot.eye);
        match weapon.discharge {
            Discharge::Rays { damage, .. } => self.fire_rays(shooter, shot, weapon.rays(aim), damage),
            Discharge::Missile { class, speed } => {
                let (from, way) = self.line_of_fire(shot.eye, aim.gaze());
                Launch::new(class, from, way).with("speed", speed).by(self, shooter);
            }
            _ => {}
        }
    }

    /// Where a missile starts, and the way from there to what is under the crosshair.
    fn line_of_fire(&self, eye: DVec3, gaze: DVec3) -> (DVec3, DVec3) {
        let right = gaze.cross(DVec3::Z).normalize_or_zero();
        let muzzle = eye + gaze * MUZZLE.x + right * MUZZLE.y + right.cross(gaze) * MUZZLE.z;
        let from = self.solids.sweep(Aabb::cube(1.0), eye, muzzle, Contents::BLOCKS_SHOTS).end;
        let far = eye + gaze * SHOT_UNITS;
        let mark = self.cast_as_seen(eye, far, None).map_or(far, |hit| hit.point);
        (from, if mark.distance(eye) > 4.0 * MUZZLE.x { (mark - from).normalize() } else { gaze })
    }

    fn fire_rays(&mut self, shooter: EntityId, shot: Shot, rays: impl Iterator<Item = DVec3>, damage: i32) {
        let most_ticks = f64::from(self.rules.rewind_ms.min(Rules::MAX_REWIND_MS)) / 1000.0 / TICK_SECONDS;
        let oldest = self.tick.0 as f64 - most_ticks;
        let shot = Shot { view_ticks: shot.view_ticks.max(oldest), ..shot };
        if self.presence(shooter).is_paced && (shot.body_tick.0 as f64) < oldest {
            self.solids.seek(Tick(oldest as u64), Tick(oldest as u64));
        }

        // Each victim is harmed once, so that a volley is one blow to its armour, its scripts and its nerve.
        let (targets, mut harm, mut has_hit) = (self.targets_as_seen(shooter, shot), BTreeMap::<_, i32>::new(), false);
        for way in rays {
            let far = shot.eye + way * SHOT_UNITS;
            let hit = self.cast_as_seen(shot.eye, far, None);
            if let Some((victim, wound)) =
                self.first_wound(&targets, shot.eye, hit.as_ref().map_or(far, |hit| hit.point))
            {
                *harm.entry(victim).or_default() += damage * if wound.is_in_head { HEAD_FACTOR } else { 1 };
                has_hit = true;
            } else if let Some((victim, point)) = hit.and_then(|hit| Some((hit.entity?, hit.point))) {
                *harm.entry(victim).or_default() += damage;
                self.strike(victim, way.as_vec3() * damage as f32 * IMPULSE_PER_DAMAGE, point.as_vec3());
            }
        }
        harm.into_iter().for_each(|(victim, damage)| self.post(victim, Happening::Damage(damage), Some(shooter)));
        if has_hit {
            self.announce(Some(shooter), Change::Hit);
        }
    }

    /// One who has since died or been teleported is not there to be hit.
    fn targets_as_seen(&self, shooter: EntityId, shot: Shot) -> Vec<(EntityId, Figure)> {
        let seen = self.living().filter(|&(id, _)| self.can_harm(shooter, id)).filter_map(|(id, pawn)| {
            let track = &self.presences.get(&id)?.track;
            let figure = track.figure(shot.view_ticks, self.solids.bodies(), shot.body_tick.0 as f64)?;
            (!pawn.teleported_since(&figure.pawn)).then_some((id, figure))
        });
        seen.collect()
    }

    fn first_wound(&self, targets: &[(EntityId, Figure)], from: DVec3, to: DVec3) -> Option<(EntityId, Wound)> {
        let wounds = targets.iter().filter_map(|(id, figure)| Some((*id, self.rig(*id).wound(figure, from, to)?)));
        wounds.min_by(|a, b| a.1.share.total_cmp(&b.1.share))
    }
}
