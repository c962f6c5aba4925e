//! Moving a box so that it slides along whatever it meets.
//!
//! Each plane that is met forbids some velocities. The box goes on at the allowed velocity nearest to the one that it
//! wanted, which lies in one of the planes or along the crease of two.

use glam::DVec3;

use super::Motion;
use super::space::Space;
use crate::TICK_SECONDS;

/// The least `z` of a normal that can be stood on: a slope of about 45 degrees.
pub(crate) const MIN_GROUND_NORMAL_Z: f64 = 0.7;
/// Three planes make a corner, and the fourth allows for one met twice or left behind.
const MAX_CONTACTS: usize = 4;
/// A slide leans away from its plane by this much more than it must, so that it clears a seam that is not quite flush.
const OVERCLIP: f64 = 1.01;
/// A speed that is no more than rounding error, in units a second.
const NEGLIGIBLE_SPEED: f64 = 1e-6;

/// What a slope that is too steep to stand on does to a slide.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Steep {
    /// It deflects the box, as any plane does.
    Deflects,
    /// It acts as an upright wall, so that running at it does not lift the box off the ground.
    Blocks,
}

/// Where a tick at `start`'s velocity ends, and how much of that velocity is left.
pub(super) fn slide(space: Space, start: Motion, steep: Steep) -> Motion {
    let mut normals = [DVec3::ZERO; MAX_CONTACTS];
    let (mut motion, mut path, mut seconds) = (start, start.velocity, TICK_SECONDS);
    for contact in 0..MAX_CONTACTS {
        let mut sweep = space.sweep(motion.origin, path * seconds);
        if sweep.normal.is_some() && path != motion.velocity {
            // In a gap that the box just fits, leaning away from one side runs into the other.
            sweep = space.sweep(motion.origin, motion.velocity * seconds);
        }
        motion.origin = sweep.end;
        let Some(normal) = sweep.normal else { break };
        seconds *= 1.0 - sweep.fraction;

        let is_wall = steep == Steep::Blocks && (0.0..MIN_GROUND_NORMAL_Z).contains(&normal.z);
        normals[contact] = if is_wall { normal.with_z(0.0).normalize() } else { normal };
        let normals = &normals[..=contact];
        motion.velocity = nearest_allowed(start.velocity, normals);
        if motion.velocity.length() < NEGLIGIBLE_SPEED {
            break;
        }
        let leaning = start.velocity + (motion.velocity - start.velocity) * OVERCLIP;
        path = if allows(normals, leaning) { leaning } else { motion.velocity };
    }
    motion
}

fn allows(normals: &[DVec3], velocity: DVec3) -> bool {
    normals.iter().all(|normal| normal.dot(velocity) > -NEGLIGIBLE_SPEED)
}

/// Every candidate is a projection of `wanted`, so the longest is the nearest.
fn nearest_allowed(wanted: DVec3, normals: &[DVec3]) -> DVec3 {
    let in_planes = normals.iter().map(|&normal| wanted.reject_from(normal));
    let pairs = normals.iter().enumerate().flat_map(|(index, a)| normals[..index].iter().map(|&b| a.cross(b)));
    let along_creases = pairs.filter_map(DVec3::try_normalize).map(|crease| wanted.project_onto_normalized(crease));
    let allowed = in_planes.chain(along_creases).filter(|&velocity| allows(normals, velocity));
    allowed.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or(DVec3::ZERO)
}
