//! Going round what the mesh does not have, such as a crate or an open door's leaf: a small A* by real sweeps.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::{DVec2, DVec3, IVec2};
use sconce_formats::Contents;

use super::{Navigator, Scene};
use crate::movement::{MIN_GROUND_NORMAL_Z, STAIR_HEIGHT};
use crate::navigation::floor::Harm;
use crate::navigation::link::{Way, Waypoint};

/// The spacing of the points that are tried, and how many are: enough to go round a cart, in a millisecond or two.
const STEP_UNITS: f64 = 16.0;
const MAX_POINTS: usize = 256;
/// The route is rejoined at the first free point that is between these many steps along it.
const REJOINING_STEPS: [usize; 2] = [6, 16];
/// The least time between two looks for a way round.
const REST_TICKS: u64 = 30;
const NEIGHBOURS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

impl Navigator {
    /// Replaces the start of the route by a way round, if there is one and it has not just looked.
    pub(super) fn go_round(&mut self, scene: Scene) -> Option<()> {
        if self.now < self.next_detour || !scene.pawn.on_ground() {
            return None;
        }
        self.next_detour = self.now + REST_TICKS;
        let (kept, rejoining) = self.rejoining(scene)?;
        let way_back = scene.way_back_from(rejoining)?;
        self.route.drain(..kept);
        way_back.into_iter().for_each(|at| self.route.push_front(Waypoint { at, way: Way::Detour }));
        Some(())
    }

    /// A point of the route that is past the trouble, and the first waypoint after it.
    fn rejoining(&self, scene: Scene) -> Option<(usize, DVec3)> {
        let (mut from, mut points) = (scene.origin, Vec::new());
        for (index, next) in self.route.iter().take_while(|next| next.is_on_foot()).enumerate() {
            let steps = (from.distance(next.at) / STEP_UNITS).ceil().max(1.0);
            let along = (1..=steps as usize).map(|step| (index, from.lerp(next.at, step as f64 / steps)));
            points.extend(along.take(REJOINING_STEPS[1] - points.len()));
            from = next.at;
        }
        let first = REJOINING_STEPS[0].min(points.len().saturating_sub(1));
        points.into_iter().skip(first).find_map(|(index, point)| {
            let at = scene.mesh.footing(point)?;
            (!scene.solids.overlaps(scene.pawn.hull(), at + DVec3::Z, Contents::BLOCKS_PLAYERS)).then_some((index, at))
        })
    }
}

impl Scene<'_> {
    /// The points of a way to `goal`, the last first.
    fn way_back_from(self, goal: DVec3) -> Option<Vec<DVec3>> {
        // Each point that has been reached: where it is, how far that was, and the point before.
        let mut reached = HashMap::from([([0, 0], (self.origin, 0.0, None))]);
        let mut open = BinaryHeap::from([Reverse((0, [0, 0]))]);
        for _ in 0..MAX_POINTS {
            let Reverse((_, cell)) = open.pop()?;
            let (at, length, _) = reached[&cell];
            if at.distance(goal) < 1.5 * STEP_UNITS && self.step(at, (goal - at).truncate()).is_some() {
                let cells = std::iter::successors(Some(cell), |cell| reached[cell].2).filter(|&cell| cell != [0, 0]);
                return Some([goal].into_iter().chain(cells.map(|cell| reached[&cell].0)).collect());
            }
            for step in NEIGHBOURS.map(IVec2::from) {
                let next = (IVec2::from(cell) + step).to_array();
                if !reached.contains_key(&next)
                    && let Some(end) = self.step(at, step.as_dvec2() * STEP_UNITS)
                {
                    let length = length + at.distance(end);
                    reached.insert(next, (end, length, Some(cell)));
                    open.push(Reverse(((length + end.distance(goal)).to_bits(), next)));
                }
            }
        }
        None
    }

    /// Where one step ends, if that is on safe ground.
    fn step(self, from: DVec3, by: DVec2) -> Option<DVec3> {
        let sweep = |from, by| self.solids.sweep(self.pawn.hull(), from, from + by, Contents::BLOCKS_PLAYERS);
        let raised = sweep(from, DVec3::Z * STAIR_HEIGHT).end;
        let across = Some(sweep(raised, by.extend(0.0))).filter(|across| across.normal.is_none())?;
        let down = sweep(across.end, DVec3::Z * (from.z - raised.z - STAIR_HEIGHT));
        let end = down.normal.filter(|normal| normal.z >= MIN_GROUND_NORMAL_Z).map(|_| down.end)?;
        let marks = self.mesh.floors[self.mesh.place_of(end)?.floor].marks;
        (marks.harm != Harm::Certain && marks.field.is_none()).then_some(end)
    }
}
