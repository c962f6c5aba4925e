//! Cutting convex polygons with planes, in double precision.

use glam::DVec3;

use crate::limits::MAX_COORDINATE;

/// Everything behind a plane.
#[derive(Clone, Copy)]
pub struct HalfSpace {
    pub normal: DVec3,
    pub distance: f64,
}

impl HalfSpace {
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, distance: normal.dot(point) }
    }

    /// Everything in front of the same plane.
    pub fn opposite(self) -> Self {
        Self { normal: -self.normal, distance: -self.distance }
    }

    pub fn height_of(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.distance
    }

    /// A square in the plane that is wider than the world, counter-clockwise seen from outside.
    pub fn square(self) -> Vec<DVec3> {
        let across = self.normal.any_orthonormal_vector() * 4.0 * f64::from(MAX_COORDINATE);
        let (up, middle) = (self.normal.cross(across), self.normal * self.distance);
        vec![middle - across - up, middle + across - up, middle + across + up, middle - across + up]
    }

    /// Cuts away the part of a convex polygon that is outside. A corner within `slack` of the plane lies in it.
    pub fn clip(self, polygon: &mut Vec<DVec3>, slack: f64) {
        if polygon.iter().all(|&corner| self.height_of(corner) <= slack) {
            return;
        }
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in edges(polygon) {
            let (start, end) = (self.height_of(from), self.height_of(to));
            if start <= slack {
                kept.push(from);
            }
            if start.min(end) < -slack && start.max(end) > slack {
                kept.push(from.lerp(to, start / (start - end)));
            }
        }
        *polygon = kept;
    }
}

/// Each corner of a polygon, with the next.
pub fn edges<T: Copy>(polygon: &[T]) -> impl Iterator<Item = (T, T)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}
