//! Where one player might see another in a mirror.

use std::collections::BTreeMap;

use glam::Vec3;
use sconce_formats::{Bounds, Occluder};

/// Only the largest are taken into account.
const MAX_MIRRORS: usize = 64;
/// Faces in one plane count as one mirror within cubes of this size.
const GROUPING_UNITS: f32 = 512.0;
/// A place on a mirror is this far before it, so that its own wall does not hide it.
const STANDOFF_UNITS: f32 = 2.0;

pub(super) struct Mirror {
    normal: Vec3,
    distance: f32,
    bounds: Bounds,
}

impl Mirror {
    pub fn all_among(occluders: &[Occluder]) -> Vec<Self> {
        let mut groups = BTreeMap::<_, Self>::new();
        for Occluder { corners, normal, .. } in occluders.iter().filter(|it| it.is_mirror) {
            let Some(bounds) = Bounds::around(corners.iter().copied()) else { continue };
            let distance = normal.dot(corners[0]);
            let key = [*normal * 64.0, Vec3::splat(distance), bounds.center() / GROUPING_UNITS];
            let group = groups.entry(key.map(|it| it.round().as_ivec3().to_array()));
            let mirror = group.or_insert(Self { normal: *normal, distance, bounds });
            mirror.bounds = mirror.bounds.union(bounds);
        }
        let size = |mirror: &Self| mirror.bounds.max.distance(mirror.bounds.min);
        let mut mirrors: Vec<_> = groups.into_values().collect();
        mirrors.sort_by(|a, b| size(b).total_cmp(&size(a)));
        mirrors.truncate(MAX_MIRRORS);
        mirrors
    }

    /// The place on it where two eyes would meet, if either were to move by up to `slack`.
    pub fn meeting(&self, eyes: [Vec3; 2], slack: f32) -> Option<Vec3> {
        let heights = eyes.map(|eye| self.normal.dot(eye) - self.distance);
        let [one, other] = [0, 1].map(|it| eyes[it] - self.normal * heights[it]);
        let ideal = one.lerp(other, heights[0] / (heights[0] + heights[1]));
        let nearest = ideal.clamp(self.bounds.min, self.bounds.max);
        // At a glancing angle, a step towards the mirror moves that place a long way along it.
        let slack = slack * (1.0 + one.distance(other) / (heights[0] + heights[1])).min(4.0);
        let lift = self.distance + STANDOFF_UNITS - self.normal.dot(nearest);
        (heights[0] > 0.0 && heights[1] > 0.0 && nearest.distance(ideal) <= slack).then(|| nearest + self.normal * lift)
    }
}
