//! Where to divide a set of lights, so that each side can be treated as one.

use glam::Vec3;

use super::light_bounds::{Extent, LightBounds};
use super::light_tree::Bough;

/// Candidate splits along each axis.
const BINS: usize = 8;

/// Divides leaves in two: where that costs least if `costed`, and else in the middle.
pub fn split(leaves: &mut [Bough], costed: bool) -> [&mut [Bough]; 2] {
    let cheapest = if costed { cheapest_split(leaves) } else { None };
    let count = cheapest.map_or(leaves.len() / 2, |(axis, bin)| {
        let mut count = 0;
        for index in 0..leaves.len() {
            if axis.bin(&leaves[index]) < bin {
                leaves.swap(index, count);
                count += 1;
            }
        }
        count
    });
    leaves.split_at_mut(count).into()
}

/// One of the six ways to sort leaves: by a coordinate of their position, or of their normal.
#[derive(Clone, Copy)]
struct Axis {
    index: usize,
    least: f32,
    bins_per_unit: f32,
}

impl Axis {
    fn keys(leaf: &Bough) -> [Vec3; 2] {
        [leaf.bounds.positions.center(), leaf.bounds.normals.center()]
    }

    fn bin(self, leaf: &Bough) -> usize {
        let key = Self::keys(leaf)[self.index / 3][self.index % 3];
        (((key - self.least) * self.bins_per_unit) as usize).min(BINS - 1)
    }
}

/// The axis, and the first bin of the second half. `None` if no split leaves some light on both sides.
fn cheapest_split(leaves: &[Bough]) -> Option<(Axis, usize)> {
    let ranges = [0, 1]
        .map(|key| leaves.iter().fold(Extent::EMPTY, |range, leaf| range.union(Extent::point(Axis::keys(leaf)[key]))));
    let mut best = (f32::INFINITY, None);
    for index in 0..6 {
        let Extent(least, most) = ranges[index / 3];
        let (least, width) = (least[index % 3], most[index % 3] - least[index % 3]);
        if width <= 0.0 {
            continue;
        }
        let (axis, mut bins) = (Axis { index, least, bins_per_unit: BINS as f32 / width }, [LightBounds::EMPTY; BINS]);
        for leaf in leaves {
            let bin = &mut bins[axis.bin(leaf)];
            *bin = bin.union(leaf.bounds);
        }
        for bin in (1..BINS).filter(|&bin| bins[bin].intensity > 0.0) {
            let [before, after] = [&bins[..bin], &bins[bin..]].map(|side| side.iter().copied().sum::<LightBounds>());
            let cost = before.cost() + after.cost();
            if cost < best.0 && before.intensity > 0.0 {
                best = (cost, Some((axis, bin)));
            }
        }
    }
    best.1
}
