//! Keeping out of the arc of a door that swings. One that meets a pawn hurts it and shuts again, for as long as both persist.

use glam::{DVec2, DVec3};

use super::{Scene, going, looking};
use crate::collision::Aabb;
use crate::navigation::NavMesh;
use crate::navigation::outline::nearest_on;
use crate::{BodyId, Command, Shape};

/// How far off it minds a door.
pub(super) const DOOR_UNITS: f64 = 160.0;
/// From the middle of a pawn to its corner, and half the thickness of a stout leaf.
const CLEARANCE_UNITS: f64 = 30.0;
/// The rest of a swing is tried at this many moments.
const MOMENTS: usize = 6;

/// A door's leaf from above, from its hinge to its tip.
type Leaf = [DVec2; 2];

/// Each comes once for every floor that it can fill.
pub(super) fn doors_within(mesh: &NavMesh, point: DVec3, units: f64) -> impl Iterator<Item = BodyId> {
    mesh.floors_in(Aabb::cube(units).moved(point)).filter_map(|(_, floor)| floor.marks.gate?.door())
}

impl Scene<'_> {
    /// What to do instead of going some way, if a door is about to sweep through where the pawn is or would get to.
    pub(super) fn dodge_doors(self, step: DVec2) -> Option<Command> {
        doors_within(self.mesh, self.origin, DOOR_UNITS).find_map(|door| {
            let (leaves, here) = (self.swing_of(door)?, self.origin.truncate());
            // A leaf that is going away does no harm, however near it is.
            let is_swept = |point: DVec2| {
                let [now, later @ ..] = leaves.map(|leaf| nearest_on(leaf, point).distance(point));
                later.into_iter().any(|gap| gap < CLEARANCE_UNITS.min(now - 1.0))
            };
            if is_swept(here) {
                let ways = [here - leaves[0][0], -step].map(|way| way.normalize_or_zero() * CLEARANCE_UNITS);
                Some(going(ways.into_iter().find(|&way| self.mesh.is_open(self.origin, way)).unwrap_or(ways[0])))
            } else {
                is_swept(here + step).then(|| looking(step.extend(0.0)))
            }
        })
    }

    pub(super) fn is_moving(self, body: BodyId) -> bool {
        let course = self.solids.bodies().get(body, f64::INFINITY).map(|body| body.course);
        course.and_then(|course| course.end()).is_some_and(|end| end > self.level_tick)
    }

    /// Where its leaf is now and will be, if it is swinging about an upright hinge.
    fn swing_of(self, door: BodyId) -> Option<[Leaf; MOMENTS + 1]> {
        let body = self.solids.bodies().get(door, f64::INFINITY)?;
        let (course, now) = (body.course, self.level_tick);
        let end = course.end().filter(|&end| end > now && course.from.angles.y != course.to.angles.y)?;
        let Shape::Brushes { model } = body.shape else { return None };
        let tip = self.solids.bounds_of(model).center() * 2.0;
        Some(std::array::from_fn(|moment| {
            let pose = course.pose(now.0 as f64 + (end.0 - now.0) as f64 * moment as f64 / MOMENTS as f64);
            [pose.origin, pose.origin + pose.rotation * tip].map(DVec3::truncate)
        }))
    }
}
