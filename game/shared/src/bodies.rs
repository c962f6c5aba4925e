//! A level's bodies, as they are and as they lately were.
//!
//! A client's pawn lives a little in the past: each of its commands is for the tick that the client was seeing. The
//! server carries it out among the bodies as they were then, so both sides agree however long the line is.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use crate::message::MAX_COMMAND_AGE_TICKS;
use crate::{Body, Pose, Tick};

/// A body may ride on one that rides on another, this deep. It also ends a ring of them.
const MAX_RIDING_DEPTH: usize = 4;

/// Names a body within one run of a level. That of an entity in the level's file is its index there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BodyId(pub u32);

/// Bodies by id, each with what it has been for as long as a command can be delayed.
#[derive(Clone, Debug, Default)]
pub struct Bodies(BTreeMap<BodyId, VecDeque<(Tick, Body)>>);

impl Bodies {
    /// From the end of the tick `since`, a body is like this.
    pub fn set(&mut self, id: BodyId, since: Tick, body: Body) {
        let history = self.0.entry(id).or_default();
        while history.pop_back_if(|(last, _)| *last >= since).is_some() {}
        history.push_back((since, body));
        while history.get(1).is_some_and(|(next, _)| next.after(MAX_COMMAND_AGE_TICKS.into()) < since) {
            history.pop_front();
        }
    }

    /// Forgets a body, and all that it has been.
    pub fn remove(&mut self, id: BodyId) {
        self.0.remove(&id);
    }

    /// The tick at which a body last changed.
    pub fn last_change(&self, id: BodyId) -> Option<Tick> {
        self.0.get(&id)?.back().map(|&(since, _)| since)
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Every body as it was at a moment, counted in ticks.
    pub fn at(&self, ticks: f64) -> impl Iterator<Item = (BodyId, &Body)> {
        self.0.iter().filter_map(move |(&id, history)| Some((id, as_of(history, ticks)?)))
    }

    /// One body at a moment.
    pub fn get(&self, id: BodyId, ticks: f64) -> Option<&Body> {
        as_of(self.0.get(&id)?, ticks)
    }

    /// Where a body is at a moment, with whatever it rides on.
    pub fn pose(&self, body: &Body, ticks: f64) -> Pose {
        let (mut pose, mut rider) = (body.course.pose(ticks), body);
        for _ in 0..MAX_RIDING_DEPTH {
            let Some((id, boarded)) = rider.rides else { break };
            let Some(mount) = self.get(id, ticks) else { break };
            (pose, rider) = (mount.course.pose(ticks).carry_pose(&boarded.pose(), pose), mount);
        }
        pose
    }
}

impl FromIterator<(BodyId, Body)> for Bodies {
    fn from_iter<I: IntoIterator<Item = (BodyId, Body)>>(bodies: I) -> Self {
        Self(bodies.into_iter().map(|(id, body)| (id, [(Tick::default(), body)].into())).collect())
    }
}

fn as_of(history: &VecDeque<(Tick, Body)>, ticks: f64) -> Option<&Body> {
    history.iter().rev().find(|(since, _)| (since.0 as f64) < ticks).or(history.front()).map(|(_, body)| body)
}
