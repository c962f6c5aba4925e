//! What a monster sees and hears.

use glam::DVec3;
use sconce_shared::movement::Pawn;

use super::{Duty, Monster, Quarry};
use crate::events::{Happening, ticks};
use crate::{EntityId, Me, Signal, World};

/// What a shot sends to the monsters within earshot.
pub(super) const HEARD: &str = "monster.heard";
/// How far a shot is heard: through walls, and in the open.
const EARSHOT_UNITS: [f64; 2] = [320.0, 1200.0];
/// Monsters take turns to look, each once in this many ticks.
const GLANCE_TICKS: u64 = 4;
const SIGHT_UNITS: f64 = 1600.0;
/// One that suspects nothing sees 70 degrees to each side.
const VIEW_COSINE: f64 = 0.34;
/// Whatever the light, it sees this far ahead, and feels what is this near behind it.
const GLOOM_UNITS: f64 = 128.0;
const TOUCH_UNITS: f64 = 48.0;
/// How long it goes on looking for someone whom it has lost.
const PATIENCE_SECONDS: f32 = 12.0;
/// For this long it still knows where they are, so that it follows them around a corner and not only to it.
const HUNCH_SECONDS: f32 = 1.5;

pub(crate) fn hear_shot(world: &mut World, shooter: EntityId, place: DVec3) {
    let hears = |pawn: &Pawn| match pawn.eye().distance(place) {
        units if units < EARSHOT_UNITS[0] => true,
        units => units < EARSHOT_UNITS[1] && world.is_in_sight(place, pawn.eye()),
    };
    let hearers: Vec<_> = world.monsters().filter(|(_, pawn)| hears(pawn)).collect();
    hearers.into_iter().for_each(|(id, _)| world.post(id, Happening::Signal(Signal::new(HEARD)), Some(shooter)));
}

impl Monster {
    /// Brings what it knows of its quarry up to date.
    pub(super) fn look(&mut self, me: &mut Me, own: &Pawn) {
        let now = me.now();
        let is_sent = matches!(self.duty, Some(Duty::Attack(_)));
        let mut is_turn = (now.0 + u64::from(me.common().index)).is_multiple_of(GLANCE_TICKS);
        if let (Some(Duty::Attack(id)), None) = (self.duty, self.quarry) {
            (self.quarry, is_turn) = (Some(Quarry::at(id, own.origin(), me)), true);
        }
        if let Some(mut quarry) = self.quarry.take() {
            let Some(place) = whereabouts(me.world, quarry.id) else {
                self.duty.take_if(|_| is_sent);
                return;
            };
            if is_turn {
                quarry.is_in_sight = self.sees(me, own, quarry.id, true);
                quarry.is_in_line = quarry.is_in_sight && is_in_line(me.world, own, quarry.id, place);
            }
            if quarry.is_in_sight || is_sent {
                quarry.known_at = now;
            }
            let is_within = |seconds| now < quarry.known_at.after(ticks(seconds).into());
            if quarry.is_in_sight || is_sent || (!self.needs_light && is_within(HUNCH_SECONDS)) {
                quarry.place = place;
            }
            self.quarry = is_within(PATIENCE_SECONDS).then_some(quarry);
        }
        if is_turn && self.duty.is_none() && self.quarry.is_none_or(|quarry| !quarry.is_in_sight) {
            let (players, is_wary) = (Vec::from_iter(me.world.players().map(|(id, _)| id)), self.quarry.is_some());
            if let Some(seen) = players.into_iter().find(|&id| self.sees(me, own, id, is_wary)) {
                self.notice(me, seen, true);
            }
        }
    }

    /// For a player who has harmed it, been heard, or set it off.
    pub(super) fn notice_activator(&mut self, me: &mut Me) {
        let is_free = self.duty.is_none()
            && self.quarry.is_none_or(|quarry| !quarry.is_in_sight)
            && me.is_present()
            && me.common().health > 0;
        if let Some(player) = me.activator.filter(|&id| is_free && me.world.member(id).is_some()) {
            self.notice(me, player, false);
        }
    }

    fn notice(&mut self, me: &mut Me, player: EntityId, is_in_sight: bool) {
        let Some(place) = whereabouts(me.world, player) else { return };
        if self.quarry.replace(Quarry { is_in_sight, ..Quarry::at(player, place, me) }).is_none() {
            self.rest_from_attack(me, 0.5);
            self.cry(me, "alert");
            let own = me.activator.replace(player);
            me.emit("alert");
            me.activator = own;
        }
    }

    fn sees(&self, me: &mut Me, own: &Pawn, id: EntityId, is_wary: bool) -> bool {
        let Some(place) = whereabouts(me.world, id) else { return false };
        let (way, units) = (place - own.eye()).normalize_and_length();
        let is_ahead =
            is_wary || way.dot(own.angles().gaze()) > VIEW_COSINE || place.distance(own.origin()) < TOUCH_UNITS;
        let head = me.world.pawn(id).map(|pawn| pawn.eye());
        let is_clear = || [place].into_iter().chain(head).any(|part| is_exposed(me.world, own.eye(), part, id));
        let is_hidden_by_dark = self.needs_light && units > GLOOM_UNITS && me.world.member(id).is_some();
        units < SIGHT_UNITS && is_ahead && is_clear() && (!is_hidden_by_dark || me.world.is_seen_lit(id))
    }
}

impl Quarry {
    fn at(id: EntityId, place: DVec3, me: &Me) -> Self {
        Self { id, place, known_at: me.now(), is_in_sight: false, is_in_line: false }
    }
}

/// Whether a point of an entity is in sight, or hidden only by that entity.
fn is_exposed(world: &World, eye: DVec3, point: DVec3, id: EntityId) -> bool {
    world.is_in_sight(eye, point) || world.cast_as_seen(eye, point, None).is_some_and(|hit| hit.entity == Some(id))
}

/// Whether a blow aimed at the middle of something would reach it, or else meet something that can break.
fn is_in_line(world: &World, own: &Pawn, id: EntityId, middle: DVec3) -> bool {
    let gives_way = |met: EntityId| met == id || world.entities[met].common.health > 0;
    world.cast_as_seen(own.eye(), middle, None).is_none_or(|hit| hit.entity.is_some_and(gives_way))
}

/// The middle of something, while it is worth attacking.
fn whereabouts(world: &World, id: EntityId) -> Option<DVec3> {
    let common = &world.entity(id)?.common;
    let is_there = common.pawn.is_none_or(|pawn| world.is_in_play(id) && !pawn.is_flying());
    (common.health > 0 && is_there && !world.contest.is_over()).then(|| world.bounds(common).center())
}
