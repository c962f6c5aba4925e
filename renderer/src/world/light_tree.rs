//! Builds and refits the four-wide tree that shaders/lib/light_tree.glsl walks.

use std::collections::BTreeSet;

use glam::Vec3;

use super::light_bounds::{Extent, LightBounds};
use super::table::Table;
use crate::Result;
use crate::gpu::Commands;
use crate::shaders::{LightBranch, NONE};

const WIDTH: usize = 4;
/// Candidate splits along each axis.
const BINS: usize = 8;
/// Past this depth lights are simply halved, so that no arrangement of them makes the tree much deeper.
const MAX_COSTED_DEPTH: u32 = 12;
/// Refits are cheap, but the tree is built afresh once they have made it this many times looser.
const WORN: f64 = 1.5;

/// A light to hang in the tree.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub bounds: LightBounds,
    /// What its branch leads to.
    pub target: u32,
}

#[derive(Default)]
pub struct LightTree {
    pub branches: Table<LightBranch>,
    /// For each node, the branch that leads to it. A node comes after its parent.
    pub parents: Table<u32>,
    bounds: Vec<LightBounds>,
    /// Nodes with a branch that has changed since the last refit.
    stale: BTreeSet<usize>,
    /// The summed looseness of all branches, now and when the tree was built.
    looseness: f64,
    looseness_when_built: f64,
}

fn looseness(bounds: LightBounds) -> f64 {
    if bounds.intensity > 0.0 { f64::from(bounds.intensity) * f64::from(bounds.positions.radius()) } else { 0.0 }
}

fn union(bounds: impl Iterator<Item = LightBounds>) -> LightBounds {
    bounds.fold(LightBounds::EMPTY, LightBounds::union)
}

impl LightTree {
    /// Builds the tree afresh, and tells `hung` each leaf's target and branch.
    pub fn build(&mut self, leaves: &mut [Leaf], mut hung: impl FnMut(u32, u32)) {
        puffin::profile_function!();
        self.branches.truncate(0);
        self.parents.truncate(0);
        self.bounds.clear();
        self.stale.clear();
        self.looseness = 0.0;
        if !leaves.is_empty() {
            self.add_node(leaves, NONE, 0, &mut hung);
        }
        self.looseness_when_built = self.looseness;
    }

    fn add_node(&mut self, leaves: &mut [Leaf], parent: u32, depth: u32, hung: &mut impl FnMut(u32, u32)) -> u32 {
        let node = self.parents.len();
        self.parents.set(node, parent);
        for branch in node * WIDTH..(node + 1) * WIDTH {
            self.branches.set(branch, LightBounds::EMPTY.pack(0));
            self.bounds.push(LightBounds::EMPTY);
        }
        // A node with room for all its leaves takes each on a branch of its own.
        let costed = depth < MAX_COSTED_DEPTH && leaves.len() > WIDTH;
        let quarters = split(leaves, costed).map(|half| split(half, costed));
        for (branch, leaves) in (node * WIDTH..).zip(quarters.into_iter().flatten()) {
            let target = match leaves {
                [] => continue,
                [leaf] => {
                    hung(leaf.target, branch as u32);
                    leaf.target
                }
                _ => self.add_node(leaves, branch as u32, depth + 1, hung),
            };
            self.put(branch, union(leaves.iter().map(|leaf| leaf.bounds)), target);
        }
        node as u32
    }

    fn put(&mut self, branch: usize, bounds: LightBounds, target: u32) {
        self.looseness += looseness(bounds) - looseness(std::mem::replace(&mut self.bounds[branch], bounds));
        self.branches.set(branch, bounds.pack(target));
    }

    /// Changes what is down a branch. The branches above follow at the next [`refit`](Self::refit).
    pub fn change(&mut self, branch: u32, bounds: LightBounds) {
        let branch = branch as usize;
        if self.bounds[branch] != bounds {
            self.put(branch, bounds, self.branches[branch].target);
            self.stale.insert(branch / WIDTH);
        }
    }

    pub fn refit(&mut self) {
        while let Some(node) = self.stale.pop_last() {
            if self.parents[node] != NONE {
                self.change(self.parents[node], union(self.bounds[node * WIDTH..][..WIDTH].iter().copied()));
            }
        }
    }

    pub fn is_worn(&self) -> bool {
        self.looseness > WORN * self.looseness_when_built
    }

    pub fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        self.branches.upload(commands, "light tree")?;
        self.parents.upload(commands, "light tree parents")
    }
}

/// Divides leaves in two: where that costs least if `costed`, and else in the middle.
fn split(leaves: &mut [Leaf], costed: bool) -> [&mut [Leaf]; 2] {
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
    fn keys(leaf: &Leaf) -> [Vec3; 2] {
        [leaf.bounds.positions.center(), leaf.bounds.normals.center()]
    }

    fn bin(self, leaf: &Leaf) -> usize {
        let key = Self::keys(leaf)[self.index / 3][self.index % 3];
        (((key - self.least) * self.bins_per_unit) as usize).min(BINS - 1)
    }
}

/// The axis, and the first bin of the second half. `None` if no split leaves some light on both sides.
fn cheapest_split(leaves: &[Leaf]) -> Option<(Axis, usize)> {
    let lit = || leaves.iter().filter(|leaf| leaf.bounds.intensity > 0.0);
    let ranges =
        [0, 1].map(|key| lit().fold(Extent::EMPTY, |range, leaf| range.union(Extent::point(Axis::keys(leaf)[key]))));
    let mut best = (f32::INFINITY, None);
    for index in 0..6 {
        let Extent(least, most) = ranges[index / 3];
        let (least, width) = (least[index % 3], most[index % 3] - least[index % 3]);
        if width <= 0.0 {
            continue;
        }
        let (axis, mut bins) = (Axis { index, least, bins_per_unit: BINS as f32 / width }, [LightBounds::EMPTY; BINS]);
        for leaf in lit() {
            let bin = &mut bins[axis.bin(leaf)];
            *bin = bin.union(leaf.bounds);
        }
        for bin in (1..BINS).filter(|&bin| bins[bin].intensity > 0.0) {
            let [before, after] = [&bins[..bin], &bins[bin..]].map(|side| union(side.iter().copied()));
            let cost = before.cost() + after.cost();
            if cost < best.0 && before.intensity > 0.0 {
                best = (cost, Some((axis, bin)));
            }
        }
    }
    best.1
}
