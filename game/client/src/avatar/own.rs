//! How the player's own body moves. It is worked out here from the predicted pawn, as the server's word would be late.

use glam::{DVec3, FloatExt};
use sconce_shared::animation::{Carriage, Deed, Mien, Rig};
use sconce_shared::movement::{DRAW_TICKS, Pawn};
use sconce_shared::{Figure, Tick};

use crate::Viewpoint;
use crate::eye::LAG_KEPT;
use crate::gunfire::Shots;

pub(crate) struct Own {
    pub shots: Shots,
    carriage: Carriage,
    /// Each of these is as of the last two ticks.
    miens: [Mien; 2],
    /// It follows the eye's own easing, so that the feet stay on the floor through a crouch.
    eye_height: [f64; 2],
    /// How far the weapon is out of sight, from 0 to 1.
    lowered: [f32; 2],
    slot: usize,
}

impl Own {
    pub fn new(tick: Tick, pawn: &Pawn) -> Self {
        let (shots, carriage): (_, Carriage) = Default::default();
        let (miens, eye_height) = ([carriage.mien(tick, pawn); 2], [pawn.eye_height(); 2]);
        Self { shots, carriage, miens, eye_height, lowered: [0.0; 2], slot: pawn.arms().slot() }
    }

    /// Follows the pawn through one tick. True if a foot came down.
    pub fn follow(&mut self, tick: Tick, pawn: &Pawn, rig: &Rig, has_fired: bool) -> bool {
        if has_fired {
            self.carriage.begin(Deed::Fire, tick);
        }
        self.carriage.follow(rig, pawn, true);
        self.miens = [self.miens[1], self.carriage.mien(tick, pawn)];
        let lag = (self.eye_height[1] - pawn.eye_height()) * LAG_KEPT;
        self.eye_height = [self.eye_height[1], pawn.eye_height() + if lag.abs() < 0.01 { 0.0 } else { lag }];

        let is_new = std::mem::replace(&mut self.slot, pawn.arms().slot()) != self.slot;
        let last = if is_new { 1.0 } else { self.lowered[1] };
        let change = if pawn.arms().is_holstered() { 1.0 } else { -1.0 } / f32::from(DRAW_TICKS);
        self.lowered = [last, (last + change).clamp(0.0, 1.0)];
        rig.has_stepped(&self.miens[0], &self.miens[1])
    }

    /// `fraction` of the way through the last tick.
    pub fn mien(&self, fraction: f64) -> Mien {
        self.miens[0].towards(self.miens[1], fraction)
    }

    /// The body that belongs under a view.
    pub(super) fn figure(&self, pawn: &Pawn, view: Viewpoint, fraction: f64) -> Figure {
        let mut figure = Figure::of(*pawn);
        figure.origin = view.eye.as_dvec3() - DVec3::Z * self.eye_height[0].lerp(self.eye_height[1], fraction);
        (figure.pitch, figure.yaw, figure.mien) = (view.pitch.into(), view.yaw.into(), self.mien(fraction));
        figure
    }

    pub(super) fn lowered(&self, fraction: f64) -> f32 {
        self.lowered[0].lerp(self.lowered[1], fraction as f32)
    }
}
