//! Players and monsters as others know them, now and in the recent past.

use std::sync::Arc;

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::animation::{Deed, PLAYER_MODEL, Rig};
use sconce_shared::movement::Pawn;
use sconce_shared::{Actor, Body, BodyId, Figure, Shape, TICK_SECONDS, Tick, Track};

use super::World;
use super::belongings::Told;
use crate::EntityId;
use crate::events::Happening;
use crate::script::Call;

/// None of it is saved.
#[derive(Default)]
pub(crate) struct Presence {
    /// They are filled in as the tick goes.
    pub actor: Actor,
    pub track: Track,
    /// A monster has its weapon raised. A player always has.
    pub is_aiming: bool,
    /// Their client is still loading, so they can be neither seen nor harmed.
    pub is_arriving: bool,
    /// The level's service has put them in play.
    pub is_admitted: bool,
    /// And scripts have yet to be told of them, so that they miss nothing that those say.
    pub is_unannounced: bool,
    /// They move once in each of the server's ticks, whichever tick their commands claim.
    pub is_paced: bool,
    /// When something last threw them, which nobody could have foreseen.
    pub thrown_at: Option<Tick>,
    pub told: Told,
    /// Whether they were lit, the last time that a sentry looked.
    pub lit: Option<(Tick, bool)>,
}

impl World {
    pub(crate) fn presence(&mut self, id: EntityId) -> &mut Presence {
        self.presences.entry(id).or_default()
    }

    /// Whether a player or a monster is there to be seen and shot.
    pub(crate) fn is_in_play(&self, id: EntityId) -> bool {
        if self.monsters.contains(&id) {
            return self.entities[id].common.body.as_ref().is_some_and(|body| body.is_present);
        }
        let is_present =
            |presence: &Presence| !presence.is_arriving && (presence.is_admitted || self.mailroom.is_none());
        self.member(id).is_some_and(|member| !member.is_spectator)
            && self.presences.get(&id).map_or(self.mailroom.is_none(), is_present)
    }

    /// Every monster that has appeared, living or dead.
    pub fn monsters(&self) -> impl Iterator<Item = (EntityId, Pawn)> {
        self.monsters.iter().filter(|&&id| self.is_in_play(id)).filter_map(|&id| Some((id, self.pawn(id)?)))
    }

    /// Every player and monster that is alive and in play.
    pub(crate) fn living(&self) -> impl Iterator<Item = (EntityId, Pawn)> {
        self.players().filter(|&(id, _)| self.is_in_play(id)).chain(self.monsters()).filter(|(_, pawn)| !pawn.is_dead())
    }

    /// That of a player or a monster.
    pub fn rig(&self, id: EntityId) -> Arc<Rig> {
        let file = match self.entity(id).and_then(|entity| entity.common.body.as_ref()) {
            Some(Body { shape: Shape::Character { file }, .. }) => file,
            _ => PLAYER_MODEL,
        };
        self.setting.rigs.get(&*self.setting.files, file)
    }

    /// A player or a monster as it stands now.
    pub fn figure(&self, id: EntityId) -> Option<Figure> {
        let common = &self.entity(id)?.common;
        Some(Figure::of(common.pawn?).carried(&common.carriage, self.tick))
    }

    pub(crate) fn begin_deed(&mut self, id: EntityId, deed: Deed) {
        self.entities[id].common.carriage.begin(deed, self.tick);
    }

    /// For a player whose client has begun to play.
    pub(crate) fn finish_arriving(&mut self, id: EntityId) {
        let presence = self.presence(id);
        presence.is_arriving = false;
        if std::mem::take(&mut presence.is_unannounced) {
            self.post(id, Happening::Script(Call::PlayerEnter), None);
        }
    }

    /// How fast what a pawn stands on is carrying it.
    pub(crate) fn riding_velocity(&self, id: EntityId) -> DVec3 {
        let (Some(Presence { actor, .. }), now) = (self.presences.get(&id), self.tick.0 as f64) else {
            return DVec3::ZERO;
        };
        let [here, next] = [now, now + 1.0].map(|ticks| actor.figure(self.solids.bodies(), ticks).origin);
        (next - here) / TICK_SECONDS
    }

    /// The body that a pawn stands on at a tick, if that has moved since or is going to.
    pub(crate) fn mount_of(&self, pawn: &Pawn, tick: Tick) -> Option<BodyId> {
        let below = Some(pawn.origin() - DVec3::Z).filter(|_| pawn.on_ground())?;
        let id = self.solids.sweep(pawn.hull(), pawn.origin(), below, Contents::BLOCKS_PLAYERS).body?;
        let body = self.solids.bodies().get(id, f64::INFINITY)?;
        (body.rides.is_some() || body.course.end().is_none_or(|end| end > tick)).then_some(id)
    }

    /// Moves the limbs of each on by a tick, and notes how each is at the end of it.
    pub(super) fn track_actors(&mut self) {
        puffin::profile_function!();
        for (id, pawn) in self.players().chain(self.monsters()).collect::<Vec<_>>() {
            let (rig, is_player) = (self.rig(id), self.members.contains_key(&id));
            let (presence, common) = (self.presences.entry(id).or_default(), &mut self.entities[id].common);
            common.carriage.follow(&rig, &pawn, is_player && !pawn.arms().is_holstered() || presence.is_aiming);
            presence.actor.carriage = common.carriage;

            // A pawn lives among the movers of a while ago, so one that rides is brought up to date with them.
            let bodies = self.solids.bodies();
            let pose_at = |Tick(tick)| Some(bodies.pose(bodies.get(presence.actor.mount?, tick as f64)?, tick as f64));
            let journey = pose_at(common.pawn_tick).zip(pose_at(self.tick));
            let origin = journey.map_or(pawn.origin(), |(then, now)| now.carry(&then, pawn.origin()));
            presence.actor = presence.actor.moved(self.tick, &pawn, origin);
            // Only shots look back.
            if self.setting.mode.is_armed() {
                presence.track.add(presence.actor);
            }
        }
    }
}
