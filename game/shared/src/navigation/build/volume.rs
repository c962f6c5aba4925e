//! A brush grown by a pawn's box: the places where the pawn's origin is when the two overlap.

use glam::DVec3;
use sconce_formats::Brush;

use crate::collision::Aabb;
use crate::movement::{MIN_GROUND_NORMAL_Z, STANDING_HULL};
use crate::navigation::floor::Incline;
use crate::navigation::outline::{HalfPlane, Outline};

/// Tops that are this near in height are level, though single precision has parted them.
pub(super) const LEVEL_UNITS: f64 = 1.0 / 64.0;
/// The same for two planes of one brush, where a bevel may repeat a face.
const REPEAT_UNITS: f64 = 1e-4;

pub(super) struct Volume {
    /// Each normal, and how far along it the plane is.
    planes: Vec<(DVec3, f64)>,
    pub bounds: Aabb,
}

impl Volume {
    pub fn of(brush: &Brush) -> Self {
        let planes = brush.planes.iter().map(|plane| {
            let normal = plane.normal.as_dvec3();
            let corner = DVec3::select(normal.cmpgt(DVec3::ZERO), STANDING_HULL.min, STANDING_HULL.max);
            (normal, f64::from(plane.distance) - normal.dot(corner))
        });
        Self { planes: planes.collect(), bounds: grown(brush.bounds.into()) }
    }

    pub fn plane_count(&self) -> usize {
        self.planes.len()
    }

    /// Its faces that can be stood on, as far as they lie over a region.
    pub fn tops(&self, region: Aabb) -> impl Iterator<Item = (Incline, Outline)> {
        let (min, max) = (region.min.max(self.bounds.min), region.max.min(self.bounds.max));
        let tops = self.planes.iter().enumerate().filter(|(_, (normal, _))| normal.z >= MIN_GROUND_NORMAL_Z);
        tops.filter_map(move |(top, &(normal, distance))| {
            let incline = Incline { gradient: -normal.truncate() / normal.z, height: distance / normal.z };
            let sides = self.planes.iter().enumerate().map(|(index, &(normal, distance))| {
                side(incline, normal, distance + if index < top { -REPEAT_UNITS } else { REPEAT_UNITS })
            });
            Some((incline, Outline::rectangle(min.truncate(), max.truncate())?.within(&Vec::from_iter(sides))?))
        })
    }

    /// What bounds the part of a plane that is inside it, if it were this much higher.
    pub fn section(&self, incline: Incline, rise: f64) -> Vec<HalfPlane> {
        self.planes.iter().map(|&(normal, distance)| side(incline, normal, distance + normal.z * rise)).collect()
    }
}

/// Where a pawn's origin is when it touches a box.
pub(super) fn grown(bounds: Aabb) -> Aabb {
    Aabb { min: bounds.min - STANDING_HULL.max, max: bounds.max - STANDING_HULL.min }
}

/// Where the boxes are that a pawn touches while its origin is in a region.
pub(super) fn reach(region: Aabb) -> Aabb {
    Aabb { min: region.min + STANDING_HULL.min, max: region.max + STANDING_HULL.max }
}

/// The part of an incline that is behind a plane.
fn side(incline: Incline, normal: DVec3, distance: f64) -> HalfPlane {
    HalfPlane {
        normal: normal.truncate() + incline.gradient * normal.z,
        distance: distance - normal.z * incline.height,
    }
}
