//! A* over the floors. Each is entered at the point of its seam that suits the way so far and the goal.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::DVec3;

use super::floor::{Floor, Harm};
use super::link::{Leap, Seam, Way, Waypoint};
use super::tolls::Tolls;
use super::{NavMesh, Place, funnel};
use crate::collision::Aabb;

/// A search gives up after this many floors, which is several whole levels of the usual size.
const MAX_FLOORS: usize = 1 << 15;
/// With no way to a goal, one that ends this near will do: it may be on a table, or in a wall.
const NEAR_ENOUGH_UNITS: f64 = 64.0;
/// How many units of dry floor it is worth walking to save one of swimming, and one of harm.
const DEEP_FACTOR: f64 = 3.0;
const HARM_FACTOR: f64 = 32.0;

pub(super) struct Found {
    /// From the first corner to the end.
    pub waypoints: Option<Vec<Waypoint>>,
    /// They end at the goal itself.
    pub is_whole: bool,
    /// How many floors it took.
    pub effort: usize,
}

#[derive(Clone, Copy)]
enum Link<'a> {
    Seam(&'a Seam),
    Leap(&'a Leap),
}

/// The best way to a floor so far.
#[derive(Clone, Copy)]
struct Arrival<'a> {
    at: DVec3,
    cost: f64,
    by: Option<(usize, Link<'a>)>,
    is_final: bool,
}

pub(super) fn search(mesh: &NavMesh, tolls: &Tolls, start: Place, goal: Place) -> Found {
    puffin::profile_function!();
    let mut arrivals = HashMap::from([(start.floor, Arrival { at: start.at, cost: 0.0, by: None, is_final: false })]);
    // The bits of numbers that are not negative are in the same order as the numbers.
    let mut open = BinaryHeap::from([Reverse((0, start.floor))]);
    let (mut effort, mut end) = (0, None::<Place>);
    while let Some(Reverse((_, index))) = open.pop().filter(|_| effort < MAX_FLOORS) {
        let Some(here) = arrivals.get_mut(&index).filter(|it| !it.is_final) else { continue };
        (here.is_final, effort) = (true, effort + 1);
        if index == goal.floor {
            end = Some(goal);
            break;
        }
        let (here, floor) = (*here, &mesh.floors[index]);
        if floor.bounds.touches(Aabb::cube(NEAR_ENOUGH_UNITS).moved(goal.at)) {
            let at = floor.nearest(goal.at.truncate());
            if at.distance(goal.at) < end.map_or(NEAR_ENOUGH_UNITS, |end| end.at.distance(goal.at)) {
                end = Some(Place { floor: index, at });
            }
        }

        let seams = if tolls.has_field(floor) { &[][..] } else { &floor.seams };
        for link in seams.iter().map(Link::Seam).chain(floor.leaps.iter().map(Link::Leap)) {
            let known = arrivals.get(&link.floor());
            if known.is_some_and(|it| it.is_final) {
                continue;
            }
            let Some((at, cost)) = link.follow(mesh, tolls, floor, here.at, goal.at) else { continue };
            let cost = here.cost + cost;
            if known.is_none_or(|known| cost + at.distance(goal.at) < known.cost + known.at.distance(goal.at)) {
                arrivals.insert(link.floor(), Arrival { at, cost, by: Some((index, link)), is_final: false });
                open.push(Reverse(((cost + at.distance(goal.at)).to_bits(), link.floor())));
            }
        }
    }

    let waypoints = end.map(|end| {
        let back = std::iter::successors(arrivals[&end.floor].by, |(floor, _)| arrivals[floor].by);
        waypoints(start.at, Vec::from_iter(back.map(|(_, link)| link)).into_iter().rev(), end.at)
    });
    Found { waypoints, is_whole: end.is_some_and(|end| end.floor == goal.floor), effort }
}

impl Link<'_> {
    fn floor(self) -> usize {
        match self {
            Self::Seam(seam) => seam.to,
            Self::Leap(leap) => leap.to.floor,
        }
    }

    /// Where it leads from a point of its floor, and at what cost.
    fn follow(self, mesh: &NavMesh, tolls: &Tolls, floor: &Floor, from: DVec3, goal: DVec3) -> Option<(DVec3, f64)> {
        let entering = || tolls.of(floor, &mesh.floors[self.floor()]);
        let (exit, end, toll) = match self {
            Self::Seam(seam) => {
                let point = crossing(seam.roomy, from, goal);
                (point, point, seam.toll + entering()?)
            }
            Self::Leap(leap) => {
                let toll = match leap.way {
                    Way::Lift(lift) => (!tolls.shuns(lift)).then_some(0.0),
                    Way::Teleport | Way::Flight => entering().filter(|_| tolls.has_field(floor)),
                    _ => entering().filter(|_| !tolls.has_field(floor)),
                };
                (leap.from, leap.to.at, leap.toll + toll? + leap.end().length_from(leap.from))
            }
        };
        let factor = match (floor.marks.harm, floor.is_deep) {
            (Harm::Certain, _) => HARM_FACTOR,
            (_, true) => DEEP_FACTOR,
            _ => 1.0,
        };
        (!tolls.bars(from, exit)).then(|| (end, from.distance(exit) * factor + toll))
    }
}

/// The point of a segment by which it is shortest from one point to another.
fn crossing([right, left]: [DVec3; 2], from: DVec3, to: DVec3) -> DVec3 {
    let along = (left - right).truncate();
    let [from, to] = [from, to].map(|point| (point - right).truncate());
    let [before, beyond] = [from, to].map(|point| along.perp_dot(point).abs());
    let share = from.lerp(to, before / (before + beyond)).dot(along) / along.length_squared();
    right.lerp(left, if share.is_nan() { 0.5 } else { share.clamp(0.0, 1.0) })
}

/// Each run of seams is pulled taut by itself, between the leaps at its ends.
fn waypoints<'a>(mut start: DVec3, links: impl Iterator<Item = Link<'a>>, end: DVec3) -> Vec<Waypoint> {
    let (mut waypoints, mut seams) = (Vec::new(), Vec::new());
    for link in links {
        match link {
            Link::Seam(seam) => seams.push(seam.roomy),
            Link::Leap(leap) => {
                let corners = funnel::pull(start, std::mem::take(&mut seams), leap.from);
                waypoints.extend(corners.into_iter().map(Waypoint::walk).chain([leap.end()]));
                start = leap.to.at;
            }
        }
    }
    waypoints.extend(funnel::pull(start, seams, end).into_iter().map(Waypoint::walk));
    waypoints
}
