//! The other players and the monsters, as they are shown: between two snapshots or, when those have run out, by guessing.

use std::collections::BTreeMap;

use glam::DVec3;
use sconce_shared::animation::Mien;
use sconce_shared::collision::Solids;
use sconce_shared::message::{MAX_ACTORS, MAX_RECKONED_TICKS};
use sconce_shared::movement::{Pawn, RUN_SPEED};
use sconce_shared::{Actor, BodyId, Cue, Figure, Tick, Track};

use crate::avatar::rig_of;
use crate::eye::LAG_KEPT;
use crate::gunfire::Shots;
use crate::visit::Visit;

/// How far past the last word of a player they are guessed at. Then they stand still.
const MAX_GUESSED_TICKS: usize = 10;
/// Of a footstep, beside one of a player who runs.
const LIGHTEST_STEP: f64 = 0.4;
/// A guess that was further out than this is not smoothed over.
const MAX_ERROR_UNITS: f64 = 64.0;

#[derive(Default)]
pub(crate) struct Crowd {
    pub others: BTreeMap<BodyId, Other>,
    /// As in [`Change::Crowded`](sconce_shared::message::Change::Crowded).
    pub near_units: Option<u32>,
    /// Of the newest snapshot.
    newest: Tick,
    /// The moment that is shown.
    view_ticks: f64,
}

pub(crate) struct Other {
    pub figure: Figure,
    pub shots: Shots,
    /// The newest snapshot has them.
    pub is_known: bool,
    /// They are told of seldom, and are taken to keep to a straight line.
    is_far: bool,
    track: Track,
    /// What would come of their last command, tick by tick from the newest in the track.
    guesses: Vec<Pawn>,
    /// Where they were guessed to be, if they were, and what is left to smooth over of guesses that were wrong.
    guessed: Option<DVec3>,
    error: DVec3,
    /// As of the last tick played.
    shown: Actor,
    shown_mien: Mien,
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
    pub fn seek(&mut self, view_ticks: f64, body_ticks: f64, tick: Tick, eye: DVec3, solids: &mut Solids) {
        let before = std::mem::replace(&mut self.view_ticks, view_ticks);
        let is_past = |track: &Track| track.newest().is_none_or(|newest| (newest.tick.0 as f64) < view_ticks);
        self.others.retain(|_, other| other.is_known || !is_past(&other.track));
        for other in self.others.values_mut() {
            other.is_far = self.near_units.is_some_and(|near| other.figure.origin.distance(eye) > near.into());
            if let Some(guessed) = other.guessed {
                let known = other.figure_at(before, body_ticks, tick, solids).origin;
                other.error += guessed - known;
            }
            let mut figure = other.figure_at(view_ticks, body_ticks, tick, solids);
            other.guessed =
                is_past(&other.track).then_some(figure.origin).filter(|_| other.is_far || !other.guesses.is_empty());
            let is_smoothed =
                other.error.length() < MAX_ERROR_UNITS && !figure.pawn.teleported_since(&other.figure.pawn);
            other.error =
                if is_smoothed { other.error * LAG_KEPT.powf((view_ticks - before).max(0.0)) } else { DVec3::ZERO };
            figure.origin += other.error;
            other.figure = figure;
        }
    }
}

impl Visit {
    /// Shows and sounds what the others have done since the last tick.
    pub(crate) fn follow_crowd(&mut self) {
        for id in Vec::from_iter(self.crowd.others.keys().copied()) {
            let (rig, tick) = (rig_of(self, id), self.tick());
            let Some(other) = self.crowd.others.get_mut(&id) else { continue };
            let figure = other.figure;
            if rig.has_stepped(&std::mem::replace(&mut other.shown_mien, figure.mien), &figure.mien) {
                let weight = (figure.mien.pace() / RUN_SPEED).clamp(LIGHTEST_STEP, 1.0);
                self.noises.footstep(figure.pawn.feet().as_vec3(), weight as f32);
            }
            let Some(&actor) = other.track.as_of(self.crowd.view_ticks).filter(|it| it.tick > other.shown.tick) else {
                continue;
            };
            let last = std::mem::replace(&mut other.shown, actor);
            if actor.hurts != last.hurts {
                self.cues
                    .begin(Cue::new(Cue::SPLASHES[0], figure.bounds().center().as_vec3()).with_strength(0.6), tick);
            }
            if actor.shots != last.shots {
                let eye = figure.origin + DVec3::Z * figure.pawn.eye_height();
                self.show_shot(id, actor.pawn().arms().weapon(), eye, actor.angles);
            }
        }
    }
}

impl Other {
    fn new(actor: Actor) -> Self {
        let (shots, track, guesses, guessed, error) = Default::default();
        let figure = Figure::of(actor.pawn()).carried(&actor.carriage, actor.tick);
        Self {
            figure,
            shots,
            is_known: true,
            is_far: false,
            track,
            guesses,
            guessed,
            error,
            shown: actor,
            shown_mien: figure.mien,
        }
    }

    fn figure_at(&mut self, ticks: f64, body_ticks: f64, tick: Tick, solids: &mut Solids) -> Figure {
        let figure = self.track.figure(ticks, solids.bodies(), body_ticks).unwrap_or(self.figure);
        // One who rides is only carried, as the movers are not known as they were for them.
        let Some(newest) = self.track.newest().filter(|it| (it.tick.0 as f64) < ticks && it.mount.is_none()) else {
            return figure;
        };
        let mut figure = figure;
        if self.is_far {
            let ahead = (ticks - newest.tick.0 as f64).min((MAX_RECKONED_TICKS as usize + MAX_GUESSED_TICKS) as f64);
            (figure.origin, figure.mien) =
                (newest.reckoned(newest.tick.0 as f64 + ahead), figure.mien.coasted(ticks, ahead));
            return figure;
        }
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
        figure.mien = figure.mien.coasted(ticks, ahead);
        figure.origin =
            self.guesses[ahead as usize].origin().lerp(self.guesses[ahead as usize + 1].origin(), ahead.fract());
        figure
    }
}
