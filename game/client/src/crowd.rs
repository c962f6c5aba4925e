//! The other players, as they are shown: between two snapshots or, when those have run out, by guessing.

use std::collections::BTreeMap;

use glam::DVec3;
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::message::MAX_ACTORS;
use sconce_shared::movement::Pawn;
use sconce_shared::{Actor, BodyId, Cue, Figure, Tick, Track};

use crate::avatar::{Gait, Shots};
use crate::effects::Cues;
use crate::eye::LAG_KEPT;

/// How far past the last word of a player they are guessed at. Then they stand still.
const MAX_GUESSED_TICKS: usize = 10;
/// A guess that was further out than this is not smoothed over.
const MAX_ERROR_UNITS: f64 = 64.0;

#[derive(Default)]
pub(crate) struct Crowd {
    pub others: BTreeMap<BodyId, Other>,
    /// Of the newest snapshot.
    newest: Tick,
    /// The moment that is shown.
    view_ticks: f64,
}

pub(crate) struct Other {
    pub figure: Figure,
    pub gait: Gait,
    pub shots: Shots,
    /// The newest snapshot has them.
    pub is_known: bool,
    track: Track,
    /// What would come of their last command, tick by tick from the newest in the track.
    guesses: Vec<Pawn>,
    /// Where they were guessed to be, if they were, and what is left to smooth over of guesses that were wrong.
    guessed: Option<DVec3>,
    error: DVec3,
    /// As of the last tick played.
    shown: Actor,
}

impl Crowd {
    pub fn take(&mut self, tick: Tick, actors: Vec<(BodyId, Actor)>) {
        let is_newest = tick >= self.newest;
        if is_newest {
            self.newest = tick;
            self.others.values_mut().for_each(|other| other.is_known = false);
        }
        for (id, actor) in actors {
            if is_newest && self.others.len() < MAX_ACTORS {
                self.others.entry(id).or_insert_with(|| Other::new(actor)).is_known = true;
            }
            if let Some(other) = self.others.get_mut(&id) {
                if other.track.newest().is_none_or(|newest| newest.tick < actor.tick) {
                    other.guesses.clear();
                }
                other.track.add(actor);
            }
        }
    }

    /// Shows them as they were at `view_ticks`, among the bodies as they are at `body_ticks`.
    pub fn seek(&mut self, view_ticks: f64, body_ticks: f64, tick: Tick, solids: &mut Solids) {
        let before = std::mem::replace(&mut self.view_ticks, view_ticks);
        let is_past = |track: &Track| track.newest().is_none_or(|newest| (newest.tick.0 as f64) < view_ticks);
        self.others.retain(|_, other| other.is_known || !is_past(&other.track));
        for other in self.others.values_mut() {
            if let Some(guessed) = other.guessed {
                let known = other.figure_at(before, body_ticks, tick, solids).origin;
                other.error += guessed - known;
            }
            let mut figure = other.figure_at(view_ticks, body_ticks, tick, solids);
            other.guessed = is_past(&other.track).then_some(figure.origin).filter(|_| !other.guesses.is_empty());
            let is_smoothed =
                other.error.length() < MAX_ERROR_UNITS && !figure.pawn.teleported_since(&other.figure.pawn);
            other.error =
                if is_smoothed { other.error * LAG_KEPT.powf((view_ticks - before).max(0.0)) } else { DVec3::ZERO };
            figure.origin += other.error;
            other.figure = figure;
        }
    }

    /// Moves their limbs on by a tick, and shows what they have done since the last.
    pub fn step(&mut self, tick: Tick, own: &Pawn, solids: &Solids, cues: &mut Cues) {
        let mut shots = Vec::new();
        for (&id, other) in &mut self.others {
            other.gait.follow(&other.figure.pawn);
            let Some(&actor) = other.track.as_of(self.view_ticks).filter(|it| it.tick > other.shown.tick) else {
                continue;
            };
            let last = std::mem::replace(&mut other.shown, actor);
            if actor.shots != last.shots {
                shots.push((id, other.figure.origin + DVec3::Z * other.figure.pawn.eye_height(), actor.angles));
            }
            if actor.hurts != last.hurts {
                cues.begin(
                    Cue::new(Cue::SPLASHES[0], other.figure.bounds().center().as_vec3()).with_strength(0.6),
                    tick,
                );
            }
        }
        for (id, eye, angles) in shots {
            let own = own.hull().moved(own.origin());
            let targets: Vec<_> = self.targets(Some(id)).chain([own]).collect();
            if let Some(other) = self.others.get_mut(&id) {
                other.shots.fire(tick, eye, angles, solids, targets);
                other.shots.spare(own);
            }
        }
    }

    /// The boxes of those who are alive, but for one.
    pub fn targets(&self, but: Option<BodyId>) -> impl Iterator<Item = Aabb> {
        let others = self.others.iter().filter(move |(id, other)| Some(**id) != but && !other.figure.pawn.is_dead());
        others.map(|(_, other)| other.figure.bounds())
    }
}

impl Other {
    fn new(actor: Actor) -> Self {
        let (shots, track, guesses, guessed, error) = Default::default();
        let (figure, gait) = (Figure::of(actor.pawn()), Gait::new(&actor.pawn()));
        Self { figure, gait, shots, is_known: true, track, guesses, guessed, error, shown: actor }
    }

    fn figure_at(&mut self, ticks: f64, body_ticks: f64, tick: Tick, solids: &mut Solids) -> Figure {
        let figure = self.track.figure(ticks, solids.bodies(), body_ticks).unwrap_or(self.figure);
        // One who rides is only carried, as the movers are not known as they were for them.
        let Some(newest) = self.track.newest().filter(|it| (it.tick.0 as f64) < ticks && it.mount.is_none()) else {
            return figure;
        };
        let ahead = (ticks - newest.tick.0 as f64).min(MAX_GUESSED_TICKS as f64);
        while self.guesses.len() < ahead as usize + 2 {
            solids.seek(tick, tick);
            let next = self.guesses.last().map(|&last| {
                let mut next = last;
                next.advance(&newest.command(), solids);
                if next.teleported_since(&last) { last } else { next }
            });
            self.guesses.push(next.unwrap_or_else(|| newest.pawn().freed(solids)));
        }
        let mut figure = figure;
        figure.origin =
            self.guesses[ahead as usize].origin().lerp(self.guesses[ahead as usize + 1].origin(), ahead.fract());
        figure
    }
}
