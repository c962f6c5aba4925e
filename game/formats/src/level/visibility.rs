//! What a compiler has worked out about which parts of a level may see which.

use std::collections::BTreeSet;

use crate::{Bounds, Plane};

/// A compiled level's potentially visible sets, and the portals between its areas.
#[derive(Clone, Debug)]
pub struct Visibility {
    /// The first is the root. A child is a node's index, or the complement of a leaf's.
    pub(crate) nodes: Vec<(Plane, [i32; 2])>,
    pub(crate) leaves: Vec<Leaf>,
    /// Where in `rows` each cluster's row begins.
    pub(crate) row_starts: Vec<usize>,
    /// A bit for each cluster. A zero byte is followed by how many of them there are.
    pub(crate) rows: Vec<u8>,
    /// For each area, its portals' numbers and the areas that they lead to.
    pub(crate) portals: Vec<Vec<(u32, usize)>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Leaf {
    Solid,
    /// A compiler may have taken a liquid for opaque, though it is drawn clear.
    Liquid,
    Open {
        cluster: usize,
        area: usize,
    },
}

/// The parts of a level that a box reaches into.
#[derive(Clone, Debug, Default)]
pub struct Region {
    clusters: Vec<usize>,
    areas: Vec<usize>,
    /// The compiler's word does not hold for it.
    is_uncharted: bool,
}

/// All that may be seen from a [`Region`].
#[derive(Clone, Debug, Default)]
pub struct Outlook {
    /// A bit for each cluster. Empty if anything may be seen.
    clusters: Vec<u8>,
    areas: BTreeSet<usize>,
}

impl Visibility {
    /// Where a box is.
    pub fn region(&self, bounds: Bounds) -> Region {
        let (middle, half) = (bounds.center(), (bounds.max - bounds.min) / 2.0);
        let (mut region, mut pending) = (Region::default(), vec![0]);
        while let Some(child) = pending.pop() {
            if let Ok(node) = usize::try_from(child) {
                let (plane, [front, back]) = &self.nodes[node];
                let (height, reach) = (plane.normal.dot(middle) - plane.distance, plane.normal.abs().dot(half));
                pending
                    .extend((height >= -reach).then_some(front).into_iter().chain((height <= reach).then_some(back)));
                continue;
            }
            match self.leaves[!child as usize] {
                Leaf::Solid => {}
                Leaf::Liquid => region.is_uncharted = true,
                Leaf::Open { cluster, area } => {
                    region.clusters.push(cluster);
                    region.areas.push(area);
                }
            }
        }
        for list in [&mut region.clusters, &mut region.areas] {
            list.sort_unstable();
            list.dedup();
        }
        region.is_uncharted |= region.clusters.is_empty();
        region
    }

    /// What may be seen from there, while the portals whose numbers are in `shut` are.
    pub fn outlook(&self, from: &Region, shut: &BTreeSet<u32>) -> Outlook {
        if from.is_uncharted {
            return Outlook::default();
        }
        let mut clusters = vec![0; self.row_starts.len().div_ceil(8)];
        for &cluster in &from.clusters {
            let (mut bytes, mut place) = (self.rows.iter().skip(self.row_starts[cluster]), 0);
            while let Some(seen) = clusters.get_mut(place) {
                // A row that is cut short hides nothing.
                let byte = bytes.next().copied().unwrap_or(u8::MAX);
                *seen |= byte;
                place += if byte == 0 { bytes.next().map_or(1, |&run| usize::from(run).max(1)) } else { 1 };
            }
        }

        let (mut areas, mut pending) = (BTreeSet::new(), from.areas.clone());
        while let Some(area) = pending.pop() {
            if areas.insert(area) {
                let portals = self.portals.get(area).into_iter().flatten();
                pending.extend(portals.filter(|(number, _)| !shut.contains(number)).map(|&(_, beyond)| beyond));
            }
        }
        Outlook { clusters, areas }
    }
}

impl Outlook {
    /// Whether any of a region is in it, were every portal open.
    pub fn takes_in(&self, region: &Region) -> bool {
        let is_seen = |&cluster: &usize| self.clusters.get(cluster / 8).is_none_or(|it| it >> (cluster % 8) & 1 == 1);
        region.is_uncharted || region.clusters.iter().any(is_seen)
    }

    /// Whether open portals lead to a region.
    pub fn leads_to(&self, region: &Region) -> bool {
        region.is_uncharted || self.clusters.is_empty() || region.areas.iter().any(|area| self.areas.contains(area))
    }
}
