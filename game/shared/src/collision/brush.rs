//! One box against one brush.
//!
//! With its bevels, a brush has a plane for every axis that could separate it from a box. So the two overlap just
//! when the box reaches behind every plane, and a moving box overlaps for the time that all those spans share.

use glam::DVec3;
use sconce_formats::{Contents, SurfaceFlags};

use super::Aabb;

/// How far behind a plane still counts as touching it: far above `f64`'s rounding, and far below the wire form's.
const TOUCH: f64 = 1e-7;

/// The moment at which a moving box meets a brush.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub fraction: f64,
    pub normal: DVec3,
    pub surface: SurfaceFlags,
    pub contents: Contents,
}

/// One of a brush's planes, as the brush is turned.
pub(super) struct Side {
    pub normal: DVec3,
    pub distance: f64,
    pub surface: SurfaceFlags,
}

/// How far in front of a plane the whole of a box is. Negative if it reaches behind.
fn clearance(side: &Side, hull: Aabb) -> f64 {
    side.normal.dot(hull.farthest(-side.normal)) - side.distance + TOUCH
}

pub(super) fn overlaps(mut sides: impl Iterator<Item = Side>, hull: Aabb) -> bool {
    sides.all(|side| clearance(&side, hull) < 0.0)
}

/// Where `hull` enters the brush from outside as it moves by `motion`, if it does.
pub(super) fn first_contact(
    sides: impl Iterator<Item = Side>,
    contents: Contents,
    hull: Aabb,
    motion: DVec3,
) -> Option<Contact> {
    let mut entry: Option<Contact> = None;
    let mut exit = 1.0f64;
    for side @ Side { normal, surface, .. } in sides {
        let (clearance, approach) = (clearance(&side, hull), -normal.dot(motion));
        if clearance >= 0.0 {
            if approach <= clearance {
                return None;
            }
            let fraction = clearance / approach;
            if entry.is_none_or(|entry| fraction > entry.fraction) {
                entry = Some(Contact { fraction, normal, surface, contents });
            }
        } else if approach < 0.0 {
            exit = exit.min(clearance / approach);
        }
    }
    entry.filter(|entry| entry.fraction < exit)
}
