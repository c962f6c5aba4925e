//! Positions and velocities in their wire form.

use glam::{DVec3, IVec3};
use serde::{Deserialize, Serialize};

/// Fine enough that rounding never crosses the gap that a sweep leaves before a wall.
const STEPS_PER_UNIT: f64 = 256.0;

/// A vector in whole 256ths of a unit. Every bit pattern is a valid one, and the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GridVec(IVec3);

impl GridVec {
    /// How far from zero each coordinate can be, in units.
    pub const LIMIT: f64 = 1_048_576.0;

    /// The nearest point of the grid.
    pub fn nearest(units: DVec3) -> Self {
        let limit = DVec3::splat(Self::LIMIT);
        Self((units.clamp(-limit, limit) * STEPS_PER_UNIT).round().as_ivec3())
    }

    /// Its value in units, exactly.
    pub fn units(self) -> DVec3 {
        self.0.as_dvec3() / STEPS_PER_UNIT
    }

    pub(crate) fn steps(self) -> [i32; 3] {
        self.0.to_array()
    }

    pub(crate) fn from_steps(steps: [i32; 3]) -> Self {
        Self(steps.into())
    }

    /// This point, and then the 26 around it.
    pub(crate) fn and_neighbours(self) -> impl Iterator<Item = Self> {
        neighbour_steps().map(move |step| Self(self.0.saturating_add(step)))
    }
}

/// No step, and then the steps to a cell's 26 neighbours: straight ones before diagonals, and up before down.
pub(crate) fn neighbour_steps() -> impl Iterator<Item = IVec3> {
    const STEPS: [i32; 3] = [0, 1, -1];
    let all = || (0..27).map(|n| IVec3::new(STEPS[n / 9], STEPS[n / 3 % 3], STEPS[n % 3]));
    (0..=3).flat_map(move |axes| all().filter(move |step| step.length_squared() == axes))
}
