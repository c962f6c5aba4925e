//! Where the player sees from: between ticks, and eased over whatever moves the pawn all at once.

use glam::DVec3;
use sconce_formats::Contents;
use sconce_shared::collision::{Aabb, Solids};
use sconce_shared::movement::Pawn;

/// The share of its lag that the eye keeps each tick. A stair is all but climbed in a fifth of a second.
pub(crate) const LAG_KEPT: f64 = 0.7;
/// Less lag than this is dropped, so that a pawn at rest has a camera at rest.
const MIN_LAG: f64 = 0.01;
/// A correction of more than a pawn's height is shown as a cut, not as a flight through the level.
const MAX_CORRECTION: f64 = 64.0;
/// Keeps an eye that lags clear of a low ceiling.
const HEAD: Aabb = Aabb::cube(2.0);

/// The eye at one tick.
#[derive(Clone, Copy)]
struct Station {
    eye: DVec3,
    /// A place that is clear of walls, from which the eye must be in sight.
    anchor: DVec3,
}

pub(crate) struct Eye {
    previous: Station,
    current: Station,
    /// From where the eye should be to where it is shown.
    lag: DVec3,
    cut: bool,
}

impl Eye {
    /// An eye whose view does not follow from any before it.
    pub fn new(pawn: &Pawn) -> Self {
        let at = Station { eye: pawn.eye(), anchor: pawn.eye() };
        Self { previous: at, current: at, lag: DVec3::ZERO, cut: true }
    }

    /// Follows the pawn through one tick.
    pub fn follow(&mut self, before: &Pawn, after: &Pawn, stair_height: f64) {
        if after.teleported_since(before) {
            return *self = Self::new(after);
        }
        let jolt = stair_height + after.eye_height() - before.eye_height();
        self.lag = (self.lag - DVec3::Z * jolt) * LAG_KEPT;
        if self.lag.length() < MIN_LAG {
            self.lag = DVec3::ZERO;
        }
        let eye = after.eye() + self.lag;
        self.previous = self.current;
        self.current = Station { eye, anchor: if after.is_flying() { eye } else { after.origin() } };
    }

    /// Follows the pawn through a change that took no time: a teleport, or the server's correction.
    pub fn shift(&mut self, before: &Pawn, after: &Pawn) {
        let error = before.eye() - after.eye();
        if after.teleported_since(before) || error.length() > MAX_CORRECTION {
            *self = Self::new(after);
        } else {
            self.lag += error;
        }
    }

    /// Where it is, `fraction` of the way through the last tick.
    pub fn at(&self, fraction: f64, solids: &Solids) -> DVec3 {
        let (from, to) = (self.previous, self.current);
        let [anchor, eye] = [(from.anchor, to.anchor), (from.eye, to.eye)].map(|(a, b)| a + (b - a) * fraction);
        solids.sweep(HEAD, anchor, eye, Contents::SOLID).end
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
