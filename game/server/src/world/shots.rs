//! The weapon, and the past that its shots are tested against.

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::message::Change;
use sconce_shared::movement::Pawn;
use sconce_shared::{Actor, BodyId, Rules, SHOT_UNITS, TICK_SECONDS, Tick, Track};

use super::harm::IMPULSE_PER_DAMAGE;
use super::{News, World};
use crate::EntityId;
use crate::events::Happening;
use crate::script::Call;

const SHOT_DAMAGE: i32 = 15;

/// A player as the others know them. None of it is saved.
#[derive(Default)]
pub(crate) struct Presence {
    /// They are filled in as the tick goes.
    pub actor: Actor,
    pub track: Track,
    /// Their client is still loading, so they can be neither seen nor harmed.
    pub is_arriving: bool,
    /// And scripts have yet to be told of them, so that they miss nothing that those say.
    pub is_unannounced: bool,
    /// They move once in each of the server's ticks, whichever tick their commands claim.
    pub is_paced: bool,
}

/// A trigger pulled.
#[derive(Clone, Copy)]
pub(super) struct Shot {
    pub eye: DVec3,
    /// The moments at which the shooter saw the other players, and the movers.
    pub view_ticks: f64,
    pub body_tick: Tick,
}

impl World {
    pub(crate) fn presence(&mut self, id: EntityId) -> &mut Presence {
        self.presences.entry(id).or_default()
    }

    /// Whether a player is there to be seen and shot.
    pub(crate) fn is_in_play(&self, id: EntityId) -> bool {
        self.member(id).is_some_and(|member| !member.is_spectator)
            && self.presences.get(&id).is_none_or(|presence| !presence.is_arriving)
    }

    /// For a player whose client has begun to play.
    pub(crate) fn finish_arriving(&mut self, id: EntityId) {
        let presence = self.presence(id);
        presence.is_arriving = false;
        if std::mem::take(&mut presence.is_unannounced) {
            self.post(id, Happening::Script(Call::PlayerEnter), None);
        }
    }

    /// How fast what a player stands on is carrying them.
    pub(crate) fn riding_velocity(&self, id: EntityId) -> DVec3 {
        let (Some(Presence { actor, .. }), now) = (self.presences.get(&id), self.tick.0 as f64) else {
            return DVec3::ZERO;
        };
        let [here, next] = [now, now + 1.0].map(|ticks| actor.figure(self.solids.bodies(), ticks).origin);
        (next - here) / TICK_SECONDS
    }

    /// The body that a pawn stands on at a tick, if that has moved since or is going to.
    pub(super) fn mount_of(&self, pawn: &Pawn, tick: Tick) -> Option<BodyId> {
        let below = Some(pawn.origin() - DVec3::Z).filter(|_| pawn.on_ground())?;
        let id = self.solids.sweep(pawn.hull(), pawn.origin(), below, Contents::BLOCKS_PLAYERS).body?;
        let body = self.solids.bodies().get(id, f64::INFINITY)?;
        (body.rides.is_some() || body.course.end().is_none_or(|end| end > tick)).then_some(id)
    }

    /// Notes where each player is at the end of the tick.
    pub(super) fn track_players(&mut self) {
        for (id, pawn) in self.players().collect::<Vec<_>>() {
            let (bodies, presence) = (self.solids.bodies(), self.presences.entry(id).or_default());
            // A pawn lives among the movers of a while ago, so one that rides is brought up to date with them.
            let pose_at = |Tick(tick)| Some(bodies.pose(bodies.get(presence.actor.mount?, tick as f64)?, tick as f64));
            let journey = pose_at(self.entities[id].common.pawn_tick).zip(pose_at(self.tick));
            let origin = journey.map_or(pawn.origin(), |(then, now)| now.carry(&then, pawn.origin()));
            presence.actor = presence.actor.moved(self.tick, &pawn, origin);
            presence.track.add(presence.actor);
        }
    }

    pub(super) fn shoot(&mut self, shooter: EntityId, shot: Shot, gaze: DVec3) {
        let actor = &mut self.presence(shooter).actor;
        actor.shots = actor.shots.wrapping_add(1);
        self.news.push(News { reader: None, source: Some(shooter), change: Change::Gunshot(shot.eye.as_vec3()) });

        let most_ticks = f64::from(self.rules.rewind_ms.min(Rules::MAX_REWIND_MS)) / 1000.0 / TICK_SECONDS;
        let oldest = self.tick.0 as f64 - most_ticks;
        let shot = Shot { view_ticks: shot.view_ticks.max(oldest), ..shot };
        if self.presence(shooter).is_paced && (shot.body_tick.0 as f64) < oldest {
            self.solids.seek(Tick(oldest as u64), Tick(oldest as u64));
        }

        let far = shot.eye + gaze * SHOT_UNITS;
        let hit = self.cast_as_seen(shot.eye, far, None);
        if let Some(victim) = self.rival_in_line(shooter, shot, hit.as_ref().map_or(far, |hit| hit.point)) {
            self.post(victim, Happening::Damage(SHOT_DAMAGE), Some(shooter));
            self.announce(Some(shooter), Change::Hit);
        } else if let Some(hit) = hit
            && let Some(victim) = hit.entity
        {
            self.post(victim, Happening::Damage(SHOT_DAMAGE), Some(shooter));
            self.strike(victim, gaze.as_vec3() * SHOT_DAMAGE as f32 * IMPULSE_PER_DAMAGE, hit.point.as_vec3());
        }
    }

    /// The nearest, as the shooter saw them. One who has since died or been teleported is not there to be hit.
    fn rival_in_line(&self, shooter: EntityId, shot: Shot, end: DVec3) -> Option<EntityId> {
        let rivals =
            self.players().filter(|&(id, pawn)| !pawn.is_dead() && self.is_in_play(id) && self.are_rivals(shooter, id));
        let met = rivals.filter_map(|(id, pawn)| {
            let figure = self.presences.get(&id)?.track.figure(
                shot.view_ticks,
                self.solids.bodies(),
                shot.body_tick.0 as f64,
            )?;
            Some((id, figure.bounds().entry(shot.eye, end).filter(|_| !pawn.teleported_since(&figure.pawn))?))
        });
        met.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}
