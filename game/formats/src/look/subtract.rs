//! A convex polygon less some convex solids, as convex pieces.

use std::sync::atomic::{AtomicIsize, Ordering};

use glam::DVec3;

use crate::Bounds;
use crate::half_space::HalfSpace;

/// Things this close are in one plane. It is above the rounding of an `f32` anywhere in a level.
pub const SLACK_UNITS: f64 = 0.02;
/// With more cutters than this, a polygon is first halved. A floor under thousands of crates then takes n log n.
const FEW_CUTTERS: usize = 8;

type Polygon = Vec<DVec3>;

/// The space behind all of some planes.
pub struct Cutter {
    pub planes: Vec<HalfSpace>,
    pub bounds: Bounds,
}

/// How much more of some work a level may ask for. Brushes that cross can ask for the cube of their number.
pub struct Ration(AtomicIsize);

/// Subtraction within a level's rations. Once one is spent, polygons are left whole.
pub struct Knife {
    /// Of a polygon by a cutter.
    pub cuts: Ration,
    pub pieces: Ration,
}

impl Ration {
    pub fn new(amount: usize) -> Self {
        Self(AtomicIsize::new(amount.cast_signed()))
    }

    pub fn take(&self, amount: usize) -> Option<()> {
        (self.0.fetch_sub(amount.cast_signed(), Ordering::Relaxed) >= amount.cast_signed()).then_some(())
    }

    pub fn is_spent(&self) -> bool {
        self.0.load(Ordering::Relaxed) < 0
    }
}

impl Knife {
    pub fn subtract(&self, polygon: &[DVec3], normal: DVec3, cutters: &[&Cutter]) -> Vec<Polygon> {
        let mut pieces = Vec::new();
        let keep = &mut |more: Vec<_>| self.pieces.take(more.len()).map(|()| pieces.extend(more));
        self.divide(polygon.into(), normal, cutters, keep).map_or_else(|| vec![polygon.into()], |()| pieces)
    }

    pub fn leaves_nothing(&self, polygon: &[DVec3], normal: DVec3, cutters: &[&Cutter]) -> bool {
        self.divide(polygon.into(), normal, cutters, &mut |pieces| pieces.is_empty().then_some(())).is_some()
    }

    /// Gives `keep` the pieces, some at a time, until it gives `None` or the cuts run out.
    fn divide(
        &self,
        polygon: Polygon,
        normal: DVec3,
        cutters: &[&Cutter],
        keep: &mut dyn FnMut(Vec<Polygon>) -> Option<()>,
    ) -> Option<()> {
        self.cuts.take(cutters.len())?;
        let cutters: Vec<_> = cutters.iter().copied().filter(|cutter| cutter.bites(&polygon)).collect();
        if let Some(plane) = halving(&polygon, normal, &cutters) {
            let halves = [plane, plane.opposite()].map(|side| behind(side, polygon.clone()));
            if let [Some(one), Some(other)] = halves {
                self.divide(one, normal, &cutters, keep)?;
                return self.divide(other, normal, &cutters, keep);
            }
        }
        let mut pieces = vec![polygon];
        for cutter in cutters {
            self.cuts.take(pieces.len())?;
            pieces = pieces.into_iter().flat_map(|piece| cutter.cut(piece)).collect();
        }
        keep(pieces)
    }
}

/// A plane across the polygon, along a cutter's side, that leaves no more than three quarters of them on each hand.
fn halving(polygon: &[DVec3], normal: DVec3, cutters: &[&Cutter]) -> Option<HalfSpace> {
    if cutters.len() <= FEW_CUTTERS {
        return None;
    }
    let size = Bounds::around(polygon.iter().map(|corner| corner.as_vec3()))?.size();
    let mut axes = [0, 1, 2];
    axes.sort_by(|&a, &b| size[b].total_cmp(&size[a]));
    axes.into_iter().filter(|&axis| axis != normal.abs().max_position()).find_map(|axis| {
        let mut starts: Vec<_> = cutters.iter().map(|cutter| cutter.bounds.min[axis]).collect();
        let middle = *starts.select_nth_unstable_by(cutters.len() / 2, f32::total_cmp).1;
        let beyond = cutters.iter().filter(|cutter| cutter.bounds.max[axis] > middle).count();
        (4 * beyond <= 3 * cutters.len()).then_some(HalfSpace { normal: DVec3::AXES[axis], distance: middle.into() })
    })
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
