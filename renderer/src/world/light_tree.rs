//! The four-wide tree that shaders/lib/light_tree.glsl walks, edited in place as lights come, move and go.
//!
//! A newcomer hangs wherever it loosens the bounds least (Goldsmith and Salmon 1987), so it is sampled as well as its
//! neighbours are. What strays from its node is taken down and hung again, and the lights that stood still stay where
//! they were. The whole tree is built afresh only when the number of lights has doubled or halved.

use super::light_bounds::LightBounds;
use super::light_split::split;
use super::table::Table;
use crate::Result;
use crate::gpu::Commands;
use crate::shaders::{BRANCH_INDEX_MASK, LightBranch, NONE};

const WIDTH: usize = 4;
const ROOT: usize = 0;
/// Past this depth lights are simply halved, so that no arrangement of them makes the tree much deeper.
const MAX_COSTED_DEPTH: u32 = 12;
/// A node sheds what moved once it is this many times its snug size. Merely turning widens a box by up to root 3.
const STRETCHED: f32 = 2.0;

/// What hangs on a branch: one light, or a node and all below it.
#[derive(Clone, Copy)]
pub struct Bough {
    pub bounds: LightBounds,
    pub target: u32,
}

#[derive(Default)]
pub struct LightTree {
    pub branches: Table<LightBranch>,
    /// For each node, the branch that leads to it.
    pub parents: Table<u32>,
    nodes: Vec<Node>,
    free_nodes: Vec<usize>,
    /// Lights that have yet to be hung, in groups that are likely to move together.
    newcomers: Vec<Vec<Bough>>,
    /// The target and branch of each light that has been hung since the last [`settle`](Self::settle).
    hung: Vec<(u32, u32)>,
    light_count: usize,
    light_count_when_built: usize,
}

#[derive(Clone, Copy)]
struct Node {
    boughs: [Bough; WIDTH],
    /// Which of them have changed, here or further down.
    changed: [bool; WIDTH],
    /// Its least radius since anything was last hung below it.
    snug_radius: f32,
}

impl Bough {
    const NONE: Self = Self { bounds: LightBounds::EMPTY, target: 0 };

    fn is_some(&self) -> bool {
        !self.bounds.is_dark()
    }

    fn node(&self) -> Option<usize> {
        (self.is_some() && self.target <= BRANCH_INDEX_MASK).then_some(self.target as usize)
    }
}

impl Node {
    fn bounds(&self) -> LightBounds {
        self.boughs.iter().map(|bough| bough.bounds).sum()
    }

    /// The branch whose cost `newcomer` would raise least, and by how much. An empty one is free.
    fn cheapest(&self, newcomer: LightBounds) -> (usize, f32) {
        let rise = |Bough { bounds, .. }| match bounds.is_dark() {
            true => -1.0,
            false => bounds.union(newcomer).cost() - bounds.cost(),
        };
        self.boughs.map(rise).into_iter().enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).expect("it has branches")
    }
}

impl LightTree {
    pub fn is_empty(&self) -> bool {
        self.light_count == 0
    }

    /// Adds lights, none of them dark.
    pub fn add(&mut self, lights: Vec<Bough>) {
        self.light_count += lights.len();
        self.newcomers.extend((!lights.is_empty()).then_some(lights));
    }

    /// Changes the light on a branch. Dark bounds remove it.
    pub fn change(&mut self, mut branch: u32, bounds: LightBounds) {
        let old = self.bough(branch as usize);
        if old.bounds == bounds {
            return;
        }
        self.light_count -= usize::from(bounds.is_dark());
        self.store(branch as usize, Bough { bounds, ..old });
        while branch != NONE {
            let (node, index) = (branch as usize / WIDTH, branch as usize % WIDTH);
            let was_changed = std::mem::replace(&mut self.nodes[node].changed[index], true);
            branch = if was_changed { NONE } else { self.parents[node] };
        }
    }

    /// Takes in the additions and changes, and returns the target and branch of each light that now hangs elsewhere.
    /// If a light is named twice, the last word stands.
    pub fn settle(&mut self) -> Vec<(u32, u32)> {
        puffin::profile_function!();
        let (newcomers, built) = (std::mem::take(&mut self.newcomers), self.light_count_when_built);
        let newcomer_count: usize = newcomers.iter().map(Vec::len).sum();
        if self.light_count > 2 * built || 2 * self.light_count < built || 2 * newcomer_count > self.light_count {
            self.rebuild(newcomers.concat());
        } else if !self.is_empty() {
            let mut strays = Vec::new();
            self.refit(ROOT, &mut strays);
            strays.extend(newcomers.into_iter().map(|mut lights| self.grow(&mut lights, 0)));
            strays.into_iter().for_each(|bough| self.hang(bough));
        }
        std::mem::take(&mut self.hung)
    }

    pub fn upload(&mut self, commands: &mut Commands) -> Result<()> {
        self.branches.upload(commands, "light tree")?;
        self.parents.upload(commands, "light tree parents")
    }

    fn rebuild(&mut self, mut lights: Vec<Bough>) {
        let boughs = self.nodes.drain(..).flat_map(|node| node.boughs);
        lights.extend(boughs.filter(|bough| bough.is_some() && bough.node().is_none()));
        self.branches.truncate(0);
        self.parents.truncate(0);
        self.free_nodes.clear();
        self.light_count_when_built = lights.len();
        if !lights.is_empty() {
            self.node_over(&mut lights, 0);
        }
    }

    /// Makes one bough of any number of lights.
    fn grow(&mut self, lights: &mut [Bough], depth: u32) -> Bough {
        match lights {
            [] => Bough::NONE,
            [light] => *light,
            _ => self.node_over(lights, depth),
        }
    }

    fn node_over(&mut self, boughs: &mut [Bough], depth: u32) -> Bough {
        let node = self.free_nodes.pop().unwrap_or(self.nodes.len());
        if node == self.nodes.len() {
            self.nodes.push(Node { boughs: [Bough::NONE; WIDTH], changed: [false; WIDTH], snug_radius: 0.0 });
            (node * WIDTH..(node + 1) * WIDTH).for_each(|branch| self.store(branch, Bough::NONE));
        }
        self.parents.set(node, NONE);
        // A node with room for all its boughs takes each on a branch of its own.
        let costed = depth < MAX_COSTED_DEPTH && boughs.len() > WIDTH;
        let quarters = split(boughs, costed).map(|half| split(half, costed));
        for (branch, quarter) in (node * WIDTH..).zip(quarters.into_iter().flatten()) {
            let bough = self.grow(quarter, depth + 1);
            self.attach(branch, bough);
        }
        let bounds = self.nodes[node].bounds();
        self.nodes[node].snug_radius = bounds.positions.radius();
        Bough { bounds, target: node as u32 }
    }

    /// Brings the changed branches below a node up to date.
    fn refit(&mut self, node: usize, strays: &mut Vec<Bough>) {
        let changed = std::mem::take(&mut self.nodes[node].changed);
        let changed = || (0..WIDTH).filter(|&index| changed[index]).map(|index| node * WIDTH + index);
        for branch in changed() {
            if let Some(child) = self.bough(branch).node() {
                self.refit(child, strays);
                let bough = self.trim(child);
                self.attach(branch, bough);
            }
        }
        if node != ROOT && self.nodes[node].bounds().positions.radius() > STRETCHED * self.nodes[node].snug_radius {
            for branch in changed() {
                strays.extend(Some(self.bough(branch)).filter(Bough::is_some));
                self.store(branch, Bough::NONE);
            }
        }
    }

    /// What should hang in a node's place. A node that no longer forks is freed.
    fn trim(&mut self, node: usize) -> Bough {
        let mut boughs = self.nodes[node].boughs.into_iter().filter(Bough::is_some);
        if let (only, None) = (boughs.next(), boughs.next()) {
            self.nodes[node].boughs = [Bough::NONE; WIDTH];
            self.free_nodes.push(node);
            return only.unwrap_or(Bough::NONE);
        }
        let (bounds, snug_radius) = (self.nodes[node].bounds(), &mut self.nodes[node].snug_radius);
        *snug_radius = snug_radius.min(bounds.positions.radius());
        Bough { bounds, target: node as u32 }
    }

    fn hang(&mut self, newcomer: Bough) {
        let mut branch = ROOT * WIDTH + self.nodes[ROOT].cheapest(newcomer.bounds).0;
        // Forking above a node pays for its bounds twice. Going into it widens one of its branches.
        while let (host, Some(node)) = (self.bough(branch), self.bough(branch).node()) {
            let (index, rise) = self.nodes[node].cheapest(newcomer.bounds);
            if rise > host.bounds.cost() {
                break;
            }
            let bounds = host.bounds.union(newcomer.bounds);
            self.store(branch, Bough { bounds, ..host });
            self.nodes[node].snug_radius = bounds.positions.radius();
            branch = node * WIDTH + index;
        }
        let host = self.bough(branch);
        let bough = if host.is_some() { self.node_over(&mut [host, newcomer], 0) } else { newcomer };
        self.attach(branch, bough);
    }

    /// Puts a bough on a branch, and has it know where it is.
    fn attach(&mut self, branch: usize, bough: Bough) {
        self.store(branch, bough);
        match bough.node() {
            Some(node) => self.parents.set(node, branch as u32),
            None => self.hung.extend(bough.is_some().then_some((bough.target, branch as u32))),
        }
    }

    fn store(&mut self, branch: usize, bough: Bough) {
        self.nodes[branch / WIDTH].boughs[branch % WIDTH] = bough;
        self.branches.set(branch, bough.bounds.pack(if bough.is_some() { bough.target } else { 0 }));
    }

    fn bough(&self, branch: usize) -> Bough {
        self.nodes[branch / WIDTH].boughs[branch % WIDTH]
    }
}

#[cfg(test)]
mod tests;
