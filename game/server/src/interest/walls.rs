//! Whether walls hide the whole of a line from a point.
//!
//! Rays would miss a view through a slit between them. So a *fan* of all the rays from the point to the line is swept
//! instead: the part of the line that one convex face hides is an interval, and the sweep steps from the end of one
//! such interval to the next until it reaches the end of the line, or a ray that no face stops.

use glam::{Vec2, Vec3, Vec4};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::Ray;
use sconce_formats::Occluder;

/// Faces are taken to be this much wider, which closes the cracks between them.
const OVERLAP_UNITS: f32 = 0.125;
/// A fan that needs more faces than this is taken to be open.
const MAX_STEPS: usize = 32;
/// How many faces are remembered for a pair of players.
const MAX_REMEMBERED: usize = 12;

/// A level's opaque faces, with its brush entities where they were built.
#[derive(Default)]
pub(super) struct Walls {
    panes: Vec<Pane>,
    tree: Bvh,
}

struct Pane {
    model: usize,
    plane: Vec4,
    /// Each faces inwards.
    edges: Box<[Vec4]>,
}

/// The faces that have hidden something lately, the latest first. They most likely still do.
#[derive(Default)]
pub(super) struct Memory(Vec<u32>);

/// The walls that are standing now.
#[derive(Clone, Copy)]
pub(super) struct Standing<'a> {
    pub walls: &'a Walls,
    /// By brush model.
    pub is_in_place: &'a [bool],
}

impl Walls {
    pub fn new(occluders: &[Occluder]) -> Self {
        let bounds = occluders
            .iter()
            .map(|it| Aabb::from_points(it.corners.iter().copied()))
            .map(|it| Aabb::new(it.mins - 2.0 * OVERLAP_UNITS, it.maxs + 2.0 * OVERLAP_UNITS));
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
        Self { panes: occluders.iter().map(Pane::new).collect(), tree }
    }
}

impl Standing<'_> {
    /// Whether nothing of the line between `ends` can be seen from `apex`.
    pub fn hide(self, apex: Vec3, ends: [Vec3; 2], memory: &mut Memory) -> bool {
        let mut swept = 0.0;
        for _ in 0..MAX_STEPS {
            let reach = |index: u32| self.pane(index)?.hides_until(apex, ends, swept);
            if let Some((place, last)) = memory.0.iter().enumerate().find_map(|(place, &it)| Some((place, reach(it)?)))
            {
                memory.0[..=place].rotate_right(1);
                swept = last;
            } else {
                let ray = Ray::new(apex, ends[0].lerp(ends[1], swept) - apex);
                let crossed = self.walls.tree.leaves(|node| node.cast_ray(&ray, 1.0) <= 1.0);
                let mut best: Option<(u32, f32)> = None;
                for (index, last) in crossed.filter_map(|index| Some((index, reach(index)?))) {
                    best = best.filter(|best| best.1 >= last).or(Some((index, last)));
                    if last >= 1.0 {
                        break;
                    }
                }
                let Some((index, last)) = best else { return false };
                memory.0.truncate(MAX_REMEMBERED - 1);
                memory.0.insert(0, index);
                swept = last;
            }
            if swept >= 1.0 {
                return true;
            }
        }
        false
    }

    /// How far one can go from a point along a direction of unit length, up to a limit.
    pub fn room(self, from: Vec3, way: Vec3, limit: f32) -> f32 {
        let hit = self.walls.tree.cast_ray(&Ray::new(from, way), limit, |index, _| {
            let pane = self.pane(index)?;
            let distance = -pane.plane.dot(from.extend(1.0)) / pane.plane.truncate().dot(way);
            let point = (from + way * distance).extend(1.0);
            ((0.0..limit).contains(&distance) && pane.edges.iter().all(|edge| edge.dot(point) >= 0.0))
                .then_some(distance)
        });
        hit.map_or(limit, |(_, distance)| distance)
    }

    /// Whether a face that is remembered has gone.
    pub fn have_fallen(self, memory: &Memory) -> bool {
        memory.0.iter().any(|&index| self.pane(index).is_none())
    }

    fn pane(&self, index: u32) -> Option<&Pane> {
        Some(&self.walls.panes[index as usize]).filter(|pane| self.is_in_place[pane.model])
    }
}

impl Pane {
    fn new(Occluder { model, corners, normal, .. }: &Occluder) -> Self {
        let middle = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let edges = sides.filter(|(from, to)| from.distance(**to) > OVERLAP_UNITS).map(|(&from, &to)| {
            let across = normal.cross(to - from).normalize_or_zero();
            let inwards = across * across.dot(middle - from).signum();
            inwards.extend(OVERLAP_UNITS - inwards.dot(from))
        });
        let edges: Box<[_]> = edges.collect();
        // A sliver that has lost its sides would be endless. An edge that nothing is inside of makes it nothing.
        let edges = if edges.len() < 3 { [Vec4::NEG_W].into() } else { edges };
        Self { model: *model, plane: normal.extend(-normal.dot(middle)), edges }
    }

    /// If it hides a point of a line from `apex`, how far along the line it goes on doing so. Both are shares of the way
    /// between the line's ends.
    fn hides_until(&self, apex: Vec3, ends: [Vec3; 2], share: f32) -> Option<f32> {
        let [apex, first, second] = [apex, ends[0], ends[1]].map(|point| point.extend(1.0));
        let plane = self.plane * self.plane.dot(apex).signum();
        let (height, depths) = (plane.dot(apex), Vec2::new(-plane.dot(first), -plane.dot(second)));
        // Each bound is linear in the share, and is given by its values at the two ends.
        let holds_until = |Vec2 { x: start, y: end }| {
            (start + (end - start) * share > 0.0).then(|| if end > 0.0 { 1.0 } else { start / (start - end) })
        };
        let mut last = holds_until(depths)?;
        for edge in &self.edges {
            // A ray crosses the plane at `apex * depth + end * height`, but for scale.
            last =
                last.min(holds_until(edge.dot(apex) * depths + Vec2::new(edge.dot(first), edge.dot(second)) * height)?);
        }
        (last > share).then_some(last)
    }
}
