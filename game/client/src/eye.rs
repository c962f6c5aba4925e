//! Where the player sees from: between ticks, and eased over whatever moves the pawn all at once.

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::movement::{Pawn, Stride};

/// The share of its lag that the eye keeps each tick. A stair is all but climbed in a fifth of a second.
pub(crate) const LAG_KEPT: f64 = 0.7;
/// Less lag than this is dropped, so that a pawn at rest has a camera at rest.
const MIN_LAG: f64 = 0.01;
/// A correction of more than a pawn's height is shown as a cut, not as a flight through the level.
const MAX_CORRECTION: f64 = 64.0;
/// Keeps an eye that lags clear of a low ceiling.
const HEAD: Aabb = Aabb::cube(2.0);

pub(crate) struct Eye {
    previous: DVec3,
    current: DVec3,
    /// From where the eye should be to where it is shown.
    lag: DVec3,
    cut: bool,
}

impl Eye {
    /// An eye whose view does not follow from any before it.
    pub fn new(pawn: &Pawn) -> Self {
        let at = true_eye(pawn);
        Self { previous: at, current: at, lag: DVec3::ZERO, cut: true }
    }

    /// Follows the pawn through one tick.
    pub fn follow(&mut self, before: &Pawn, after: &Pawn, stride: Stride, solids: &Solids) {
        let jolt = stride.stair_height + after.eye_height() - before.eye_height();
        self.lag = (self.lag - DVec3::Z * jolt) * LAG_KEPT;
        self.previous = self.current;
        self.current = true_eye(after);
        if self.lag.length() < MIN_LAG {
            self.lag = DVec3::ZERO;
        } else if after.is_flying() {
            self.current += self.lag;
        } else {
            self.current = solids.sweep(HEAD, after.origin(), self.current + self.lag, Contents::SOLID).end;
        }
    }

    /// Follows the pawn through a change that took no time: a teleport, or the server's correction.
    pub fn shift(&mut self, before: &Pawn, after: &Pawn) {
        let error = true_eye(before) - true_eye(after);
        if after.teleported_since(before) || error.length() > MAX_CORRECTION {
            *self = Self::new(after);
        } else {
            self.lag += error;
        }
    }

    /// Where it is, `fraction` of the way through the last tick.
    pub fn at(&self, fraction: f64) -> DVec3 {
        self.previous + (self.current - self.previous) * fraction
    }

    /// Marks the next view as not following from the last.
    pub fn cut(&mut self) {
        self.cut = true;
    }

    /// Whether there has been a cut since this was last asked.
    pub fn take_cut(&mut self) -> bool {
        std::mem::take(&mut self.cut)
    }
}

pub(crate) fn true_eye(pawn: &Pawn) -> DVec3 {
    pawn.origin() + DVec3::Z * pawn.eye_height()
}
