//! One box against one brush.
//!
//! With its bevels, a brush has a plane for every axis that could separate it from a box. So the two overlap just
//! when the box reaches behind every plane, and a moving box overlaps for the time that all those spans share.

use glam::DVec3;
use sconce_formats::{Brush, Plane};

use super::Aabb;

/// How far behind a plane still counts as touching it: far above `f64`'s rounding, and far below the wire form's.
const TOUCH: f64 = 1e-7;

/// The moment at which a moving box meets a brush.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub fraction: f64,
    pub normal: DVec3,
}

/// How far in front of a plane the whole of a box is. Negative if it reaches behind.
fn clearance(plane: &Plane, hull: Aabb) -> f64 {
    let normal = plane.normal.as_dvec3();
    normal.dot(hull.farthest(-normal)) - f64::from(plane.distance) + TOUCH
}

pub(super) fn overlaps(brush: &Brush, hull: Aabb) -> bool {
    brush.planes.iter().all(|plane| clearance(plane, hull) < 0.0)
}

/// Where `hull` enters the brush from outside as it moves by `motion`, if it does.
pub(super) fn first_contact(brush: &Brush, hull: Aabb, motion: DVec3) -> Option<Contact> {
    let mut entry: Option<Contact> = None;
    let mut exit = 1.0f64;
    for plane in &brush.planes {
        let normal = plane.normal.as_dvec3();
        let (clearance, approach) = (clearance(plane, hull), -normal.dot(motion));
        if clearance >= 0.0 {
            if approach <= clearance {
                return None;
            }
            let fraction = clearance / approach;
            if entry.is_none_or(|entry| fraction > entry.fraction) {
                entry = Some(Contact { fraction, normal });
            }
        } else if approach < 0.0 {
            exit = exit.min(clearance / approach);
        }
    }
    entry.filter(|entry| entry.fraction < exit)
}
