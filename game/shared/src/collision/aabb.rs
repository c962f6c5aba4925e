//! A box along the axes.

use glam::{DMat3, DQuat, DVec3};
use sconce_formats::Bounds;
use serde::{Deserialize, Serialize};

/// A box along the axes, in units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aabb {
    /// The lowest corner.
    pub min: DVec3,
    /// The highest corner.
    pub max: DVec3,
}

impl Aabb {
    /// A cube around the origin.
    pub const fn cube(half_side: f64) -> Self {
        Self { min: DVec3::splat(-half_side), max: DVec3::splat(half_side) }
    }

    /// Its middle.
    pub fn center(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    /// The lengths of its edges.
    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    /// The same box, this much larger on every side.
    pub fn grown(self, by: DVec3) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    /// The same box somewhere else.
    pub fn moved(self, by: DVec3) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    /// The smallest box around both.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether they share a point.
    pub fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// How much of the way from one point to another lies before the box, if the line meets it.
    pub fn entry(self, from: DVec3, to: DVec3) -> Option<f64> {
        let [low, high] = [self.min, self.max].map(|corner| (corner - from) / (to - from));
        let (entry, exit) = (low.min(high).max_element().max(0.0), low.max(high).min_element().min(1.0));
        (entry <= exit).then_some(entry)
    }

    /// The box around this one, once it is turned about the origin.
    pub fn turned(self, rotation: DQuat) -> Self {
        if rotation == DQuat::IDENTITY {
            return self;
        }
        let (middle, reach) = (rotation * self.center(), DMat3::from_quat(rotation).abs() * (self.size() / 2.0));
        Self { min: middle - reach, max: middle + reach }
    }

    /// The corner that lies farthest along a direction.
    pub(super) fn farthest(self, direction: DVec3) -> DVec3 {
        DVec3::select(direction.cmpgt(DVec3::ZERO), self.max, self.min)
    }
}

impl From<Bounds> for Aabb {
    fn from(bounds: Bounds) -> Self {
        Self { min: bounds.min.as_dvec3(), max: bounds.max.as_dvec3() }
    }
}
