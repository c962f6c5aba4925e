//! A convex polygon less some convex solids, as convex pieces.

use glam::DVec3;

use crate::Bounds;
use crate::half_space::HalfSpace;

/// Things this close are in one plane. It is above the rounding of an `f32` anywhere in a level.
pub const SLACK_UNITS: f64 = 0.02;
/// With more cutters than this, a polygon is first halved. A floor under thousands of crates then takes n log n.
const FEW_CUTTERS: usize = 8;
/// Cutters that cross could make the square of their number of pieces. Past this many cuts for each, none is made.
const CUTS_PER_CUTTER: usize = 512;

type Polygon = Vec<DVec3>;

/// The space behind all of some planes.
pub struct Cutter {
    pub planes: Vec<HalfSpace>,
    pub bounds: Bounds,
}

pub fn subtract(polygon: &[DVec3], normal: DVec3, cutters: &[&Cutter]) -> Vec<Polygon> {
    let mut job = Job { normal, cuts_left: CUTS_PER_CUTTER * cutters.len(), pieces: Vec::new() };
    job.divide(polygon.into(), cutters).map_or_else(|| vec![polygon.into()], |()| job.pieces)
}

struct Job {
    normal: DVec3,
    cuts_left: usize,
    pieces: Vec<Polygon>,
}

impl Job {
    fn divide(&mut self, polygon: Polygon, cutters: &[&Cutter]) -> Option<()> {
        self.cuts_left = self.cuts_left.checked_sub(cutters.len())?;
        let cutters: Vec<_> = cutters.iter().copied().filter(|cutter| cutter.bites(&polygon)).collect();
        if let Some(plane) = self.halving(&polygon, &cutters) {
            let halves = [plane, plane.opposite()].map(|side| behind(side, polygon.clone()));
            if let [Some(one), Some(other)] = halves {
                self.divide(one, &cutters)?;
                return self.divide(other, &cutters);
            }
        }
        let mut pieces = vec![polygon];
        for cutter in cutters {
            self.cuts_left = self.cuts_left.checked_sub(pieces.len())?;
            pieces = pieces.into_iter().flat_map(|piece| cutter.cut(piece)).collect();
        }
        self.pieces.extend(pieces);
        Some(())
    }

    /// A plane across the polygon, along a cutter's side, that leaves no more than three quarters of them on each hand.
    fn halving(&self, polygon: &[DVec3], cutters: &[&Cutter]) -> Option<HalfSpace> {
        if cutters.len() <= FEW_CUTTERS {
            return None;
        }
        let size = Bounds::around(polygon.iter().map(|corner| corner.as_vec3()))?.size();
        let mut axes = [0, 1, 2];
        axes.sort_by(|&a, &b| size[b].total_cmp(&size[a]));
        axes.into_iter().filter(|&axis| axis != self.normal.abs().max_position()).find_map(|axis| {
            let mut starts: Vec<_> = cutters.iter().map(|cutter| cutter.bounds.min[axis]).collect();
            let middle = *starts.select_nth_unstable_by(cutters.len() / 2, f32::total_cmp).1;
            let beyond = cutters.iter().filter(|cutter| cutter.bounds.max[axis] > middle).count();
            (4 * beyond <= 3 * cutters.len())
                .then_some(HalfSpace { normal: DVec3::AXES[axis], distance: middle.into() })
        })
    }
}

impl Cutter {
    fn bites(&self, polygon: &[DVec3]) -> bool {
        // Most are ruled out by one plane, with no cutting.
        !self.planes.iter().any(|&plane| is_outside(plane, polygon))
            && self.planes.iter().try_fold(polygon.to_vec(), |inside, &plane| behind(plane, inside)).is_some()
    }

    fn cut(&self, polygon: Polygon) -> Vec<Polygon> {
        if !self.bites(&polygon) {
            return vec![polygon];
        }
        let (mut inside, mut outside) = (polygon, Vec::new());
        for &plane in &self.planes {
            outside.extend(behind(plane.opposite(), inside.clone()));
            plane.clip(&mut inside, SLACK_UNITS);
        }
        outside
    }
}

fn is_outside(plane: HalfSpace, polygon: &[DVec3]) -> bool {
    polygon.iter().all(|&corner| plane.height_of(corner) >= -SLACK_UNITS)
}

/// The part of a polygon that is behind a plane, unless that is only a sliver.
fn behind(plane: HalfSpace, mut polygon: Polygon) -> Option<Polygon> {
    if is_outside(plane, &polygon) {
        return None;
    }
    plane.clip(&mut polygon, SLACK_UNITS);
    (polygon.len() >= 3).then_some(polygon)
}
