//! How the player's body carries itself: where it is in a stride, and how far it has crouched.

use std::f32::consts::TAU;

use glam::FloatExt;
use sconce_shared::TICK_SECONDS;
use sconce_shared::movement::{CROUCHED_EYE_HEIGHT, Pawn, STANDING_EYE_HEIGHT};

use crate::eye::LAG_KEPT;

/// The ground that two steps cover, in units.
const STRIDE_LENGTH: f64 = 170.0;
/// In units a second. Any slower, and the feet come together.
const LEAST_SPEED: f64 = 20.0;

/// How long the dead take to topple.
const FALL_TICKS: f32 = 16.0;

pub(crate) struct Gait {
    previous: Posture,
    current: Posture,
}

#[derive(Clone, Copy)]
pub(super) struct Posture {
    /// In strides, from 0 to 2. The feet are together at every half.
    pub stride: f32,
    /// From 0 to 1.
    pub crouch: f32,
    /// In units.
    pub eye_above_feet: f32,
    /// How far it has toppled, from 0 to 1.
    pub fall: f32,
}

impl Gait {
    pub fn new(pawn: &Pawn) -> Self {
        let posture = Posture::at_rest(pawn);
        Self { previous: posture, current: posture }
    }

    /// Follows the pawn through one tick.
    pub fn follow(&mut self, pawn: &Pawn) {
        self.previous = Posture { stride: self.current.stride.fract(), ..self.current };
        let (from, rest, speed) = (self.previous, Posture::at_rest(pawn), pawn.velocity().truncate().length());
        let stride = match pawn.on_ground() && speed > LEAST_SPEED {
            true => from.stride + (speed * TICK_SECONDS / STRIDE_LENGTH).min(0.25) as f32,
            false => ease(from.stride, (2.0 * from.stride).round() / 2.0),
        };
        let eye_above_feet = ease(from.eye_above_feet, rest.eye_above_feet);
        let fall = if pawn.is_dead() { (from.fall + 1.0 / FALL_TICKS).min(1.0) } else { 0.0 };
        self.current = Posture { stride, crouch: ease(from.crouch, rest.crouch), eye_above_feet, fall };
    }

    /// The posture `fraction` of the way through the last tick.
    pub(super) fn at(&self, fraction: f64) -> Posture {
        let between = |of: fn(&Posture) -> f32| of(&self.previous).lerp(of(&self.current), fraction as f32);
        Posture {
            stride: between(|it| it.stride),
            crouch: between(|it| it.crouch),
            eye_above_feet: between(|it| it.eye_above_feet),
            fall: between(|it| it.fall).min(self.current.fall),
        }
    }
}

impl Posture {
    fn at_rest(pawn: &Pawn) -> Self {
        let crouch = f64::inverse_lerp(STANDING_EYE_HEIGHT, CROUCHED_EYE_HEIGHT, pawn.eye_height()) as f32;
        let (crouch, fall) = if pawn.is_dead() { (0.0, 1.0) } else { (crouch, 0.0) };
        Self { stride: 0.0, crouch, eye_above_feet: (pawn.eye_height() - pawn.hull().min.z) as f32, fall }
    }

    /// How far forward the right leg is, from -1 to 1.
    pub fn swing(self) -> f32 {
        (self.stride * TAU).sin()
    }
}

/// One tick's approach, at the eye's pace so that the feet stay on the floor. It arrives, so that rest is rest.
fn ease(from: f32, to: f32) -> f32 {
    if (from - to).abs() < 0.005 { to } else { to.lerp(from, LAG_KEPT as f32) }
}
