//! Whom a bot fights, with what, and how it moves meanwhile.

use std::ops::Range;

use glam::{DVec2, DVec3};
use sconce_formats::Contents;
use sconce_shared::collision::Aabb;
use sconce_shared::movement::Arms;
use sconce_shared::navigation::NavMesh;
use sconce_shared::{BodyId, Button, Discharge, Figure, TICK_SECONDS, TICKS_PER_SECOND, Tick, Weapon};

use super::Intent;
use super::aim::{Look, Tremor};
use crate::avatar::rig_of;
use crate::visit::Visit;

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// It sees what is within 60 degrees of its gaze and this far, hears what is this near, and looks round when it is hurt.
const MIN_SIGHT_COSINE: f64 = 0.5;
const SIGHT_UNITS: f64 = 2048.0;
const HEARING_UNITS: f64 = 256.0;
/// Of a crowd it looks at only the nearest.
const MAX_WATCHED: usize = 6;
/// From first sight to the first shot, at the least.
const REACTION_TICKS: u64 = SECOND * 3 / 10;
/// It is still ready for one who has been out of sight for the first of these, and looks for them until the second.
const READY_TICKS: u64 = SECOND;
const HUNTING_TICKS: u64 = 6 * SECOND;
/// It leads a target by this much, which makes up for most of the time that it takes to turn.
const TRACKING_SECONDS: f64 = 1.5 * TICK_SECONDS;

/// Above a foe's origin: the chest of one that walks upright, and then lower.
const MARK_HEIGHTS: [f64; 3] = [10.0, -2.0, -10.0];
/// It fires when it believes that it is within this of its mark.
const TRIGGER_UNITS: f64 = 28.0;
/// A rocket must have this much room, or its burst would come back.
const BLAST_UNITS: f64 = 160.0;
/// How long it keeps to a weapon, and to one side when it dodges.
const WEAPON_TICKS: u64 = SECOND * 3 / 2;
const DODGE_TICKS: Range<u64> = SECOND / 3..SECOND * 5 / 4;
/// It dodges only where there is this much floor.
const DODGE_UNITS: f64 = 72.0;

/// The weapons that it fights with, the best first, each with the ranges that it is drawn at and the one it is best at.
const ARSENAL: [(Weapon, Range<f64>, f64); 3] = [
    (Weapon::LAUNCHER, 220.0..900.0, 400.0),
    (Weapon::SHOTGUN, 0.0..480.0, 140.0),
    (Weapon::PISTOL, 0.0..f64::INFINITY, 320.0),
];

#[derive(Debug, Default)]
pub(super) struct Fight {
    contact: Option<Contact>,
    tremor: Tremor,
    keeps_weapon_until: Tick,
    dodges_left: bool,
    dodges_until: Tick,
}

pub(super) struct Foe {
    id: BodyId,
    figure: Figure,
}

/// The last foe that it has seen.
#[derive(Clone, Copy, Debug)]
struct Contact {
    id: BodyId,
    at: DVec3,
    first_seen: Tick,
    last_seen: Tick,
}

impl Fight {
    /// The foe in sight, if there is one. It keeps to the one that it has.
    pub fn watch(&mut self, visit: &Visit, look: Look) -> Option<Foe> {
        let (now, eye, gaze) = (visit.tick(), visit.pawn.eye(), look.gaze());
        self.contact.take_if(|it| visit.crowd.others.get(&it.id).is_some_and(|other| other.figure.pawn.is_dead()));
        let known = self.contact.filter(|contact| now < contact.last_seen.after(READY_TICKS));
        let is_known = |id| known.is_some_and(|contact| contact.id == id);
        let is_noticed = |figure: &Figure| {
            let (way, range) = (figure.origin - eye).normalize_and_length();
            range < HEARING_UNITS
                || (range < SIGHT_UNITS && (way.dot(gaze) > MIN_SIGHT_COSINE || now < visit.hurt_until))
        };
        let others = visit.crowd.others.iter().map(|(&id, other)| (id, &other.figure));
        let foes =
            others.filter(|&(id, it)| !it.pawn.is_dead() && is_foe(visit, id) && (is_known(id) || is_noticed(it)));
        let mut foes = Vec::from_iter(foes);
        foes.sort_by_key(|&(id, figure)| (!is_known(id), figure.origin.distance(eye) as u64));
        let (id, figure) = foes.into_iter().take(MAX_WATCHED).find(|(_, it)| is_clear(visit, it.bounds().center()))?;
        let first_seen = known.filter(|_| is_known(id)).map_or(now, |contact| contact.first_seen);
        self.contact = Some(Contact { id, at: figure.origin, first_seen, last_seen: now });
        Some(Foe { id, figure: *figure })
    }

    /// Where it last saw a foe, while that is worth going to.
    pub fn quarry(&mut self, visit: &Visit) -> Option<DVec3> {
        let is_cold = |contact: &mut Contact| {
            let is_there = contact.at.distance(visit.pawn.origin()) < TRIGGER_UNITS;
            visit.tick() > contact.last_seen.after(if is_there { 0 } else { HUNTING_TICKS })
        };
        self.contact.take_if(is_cold);
        self.contact.map(|contact| contact.at)
    }

    /// Draws a weapon, aims and fires. True if the foe is near enough to stand and fight.
    pub fn attack(
        &mut self,
        visit: &Visit,
        Foe { id, figure: foe }: &Foe,
        look: Look,
        intent: &mut Intent,
        random: &mut fastrand::Rng,
    ) -> bool {
        let (now, eye, arms) = (visit.tick(), visit.pawn.eye(), visit.pawn.arms());
        let (range, best) = (foe.origin.distance(eye), best_slot(arms, foe.origin.distance(eye)));
        let is_launcher = *arms.weapon() == Weapon::LAUNCHER;
        if best != arms.slot() && (now >= self.keeps_weapon_until || (is_launcher && range < BLAST_UNITS)) {
            intent.buttons = intent.buttons.with(Button::WEAPONS[best]);
            self.keeps_weapon_until = now.after(WEAPON_TICKS);
        }

        let drift = (foe.pawn.velocity() - visit.pawn.velocity()) * TRACKING_SECONDS;
        let mark = drift
            + match arms.weapon().discharge {
                Discharge::Missile { speed, .. } => missile_mark(visit, foe, speed.into()),
                _ => body_mark(visit, *id, foe),
            };
        let watched_ticks = self.contact.map_or(0, |contact| now.0.saturating_sub(contact.first_seen.0));
        intent.gaze = self.tremor.spoil(mark - eye, watched_ticks, random);
        let gaze = look.turned_towards(intent.gaze).gaze();
        let is_on_mark = gaze.distance(intent.gaze.normalize_or_zero()) * range < TRIGGER_UNITS + drift.length();
        let is_safe = !is_launcher || (range > BLAST_UNITS && is_clear(visit, eye + gaze * BLAST_UNITS));
        if watched_ticks >= REACTION_TICKS && is_on_mark && is_safe {
            intent.buttons = intent.buttons.with(Button::Attack);
        }
        range < 2.0 * best_range(arms)
    }

    /// Which way to go so as to dodge, and to get to the range that suits its weapon.
    pub fn footwork(&mut self, visit: &Visit, mesh: &NavMesh, foe: &Foe, random: &mut fastrand::Rng) -> DVec2 {
        let (now, origin) = (visit.tick(), visit.pawn.origin());
        if now >= self.dodges_until {
            (self.dodges_left, self.dodges_until) = (random.bool(), now.after(random.u64(DODGE_TICKS)));
        }
        let (ahead, range) = (foe.figure.origin - origin).truncate().normalize_and_length();
        let closing = ahead * (2.0 * (range / best_range(visit.pawn.arms()) - 1.0)).clamp(-1.0, 1.0);
        let side = if self.dodges_left { ahead.perp() } else { -ahead.perp() };
        let mut ways =
            [side + closing, side, closing - side, -side, closing].into_iter().filter_map(DVec2::try_normalize);
        let way = ways.find(|&way| mesh.is_open(origin, way * DODGE_UNITS)).unwrap_or_default();
        self.dodges_left ^= way.dot(side) < -0.1;
        way
    }
}

/// A monster, or in a contest a player who is not in its team. Where the server takes commands, it has other rules.
fn is_foe(visit: &Visit, id: BodyId) -> bool {
    let is_peaceful = is_cooperative(visit) || visit.society.takes_commands;
    !visit.society.members.contains_key(&id) || (!is_peaceful && !visit.society.are_mates([visit.actor, id]))
}

pub(super) fn is_cooperative(visit: &Visit) -> bool {
    matches!(visit.society.terms.mode.as_str(), "single" | "coop")
}

fn is_clear(visit: &Visit, to: DVec3) -> bool {
    visit.solids.sweep(Aabb::cube(0.0), visit.pawn.eye(), to, Contents::BLOCKS_SHOTS).normal.is_none()
}

fn best_slot(arms: &Arms, range: f64) -> usize {
    let suitable = ARSENAL.iter().filter(|(_, ranges, _)| ranges.contains(&range));
    let mut slots = suitable.filter_map(|(weapon, ..)| Weapon::ALL.iter().position(|it| it == weapon));
    slots.find(|&slot| arms.can_fire(slot)).unwrap_or_default()
}

fn best_range(arms: &Arms) -> f64 {
    ARSENAL.iter().find(|(weapon, ..)| weapon == arms.weapon()).map_or(BLAST_UNITS, |&(.., best)| best)
}

/// A point of a foe's body, which may fill little of its box.
fn body_mark(visit: &Visit, id: BodyId, foe: &Figure) -> DVec3 {
    let (rig, eye) = (rig_of(visit, id), visit.pawn.eye());
    let mut marks = MARK_HEIGHTS.into_iter().map(|height| foe.origin + DVec3::Z * height);
    marks.find(|&mark| rig.wound(foe, eye, eye.lerp(mark, 2.0)).is_some()).unwrap_or(foe.origin)
}

/// Where a foe will be when a missile gets there: at their feet if it can, so that a near miss still bursts.
fn missile_mark(visit: &Visit, foe: &Figure, speed: f64) -> DVec3 {
    let run = foe.pawn.velocity().with_z(0.0) * foe.origin.distance(visit.pawn.eye()) / speed;
    let ahead = visit.solids.sweep(foe.pawn.hull(), foe.origin, foe.origin + run, Contents::BLOCKS_PLAYERS).end;
    let feet = ahead + DVec3::Z * (foe.pawn.hull().min.z + 2.0);
    [feet, ahead].into_iter().find(|&mark| is_clear(visit, mark)).unwrap_or(foe.origin)
}
