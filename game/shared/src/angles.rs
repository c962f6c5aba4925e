//! Which way a player looks.

use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Sixteen bits to a turn: finer than a pixel at any ordinary resolution.
const STEPS_PER_DEGREE: f64 = 65_536.0 / 360.0;

/// A direction of view in its wire form. Every bit pattern is a valid one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Angles {
    pitch: i16,
    yaw: i16,
}

impl Angles {
    /// How far a player can look up or down, in degrees.
    pub const MAX_PITCH_DEGREES: f64 = 90.0;

    /// As in Quake, positive pitch looks down, and yaw turns left from +X.
    pub fn from_degrees(pitch: f64, yaw: f64) -> Self {
        let steps = |degrees: f64| (degrees % 360.0 * STEPS_PER_DEGREE).round() as i32 as i16;
        Self { pitch: steps(pitch.clamp(-Self::MAX_PITCH_DEGREES, Self::MAX_PITCH_DEGREES)), yaw: steps(yaw) }
    }

    /// Degrees below the horizon.
    pub fn pitch_degrees(self) -> f64 {
        (f64::from(self.pitch) / STEPS_PER_DEGREE).clamp(-Self::MAX_PITCH_DEGREES, Self::MAX_PITCH_DEGREES)
    }

    /// Degrees left of +X, from 0 to 360.
    pub fn yaw_degrees(self) -> f64 {
        f64::from(self.yaw.cast_unsigned()) / STEPS_PER_DEGREE
    }

    pub(crate) fn steps(self) -> [i16; 2] {
        [self.pitch, self.yaw]
    }

    pub(crate) fn from_steps([pitch, yaw]: [i16; 2]) -> Self {
        Self { pitch, yaw }
    }

    /// The level direction faced.
    pub(crate) fn heading(self) -> DVec3 {
        let (sin, cos) = sin_cos(self.yaw_degrees());
        DVec3::new(cos, sin, 0.0)
    }

    /// The direction looked along.
    pub fn gaze(self) -> DVec3 {
        let (sin, cos) = sin_cos(self.pitch_degrees());
        self.heading() * cos - DVec3::Z * sin
    }
}

/// Prediction needs the same bits on every platform, which the system's maths library does not promise.
pub(crate) fn sin_cos(degrees: f64) -> (f64, f64) {
    libm::sincos(degrees.to_radians())
}
