//! A bounding volume hierarchy over one model's brushes.

use std::ops::Range;

use sconce_formats::{Brush, Contents};

use super::Aabb;

/// Below this many brushes, testing each one's bounds is as quick as splitting again.
const LEAF_BRUSHES: usize = 4;

/// Halves its brushes at the median of their longest spread, so its depth is logarithmic whatever the level.
#[derive(Debug)]
pub(super) struct BrushTree {
    brushes: Vec<Brush>,
    /// Depth first: a node's descendants follow it.
    nodes: Vec<Node>,
    /// All that fills any of them.
    pub contents: Contents,
}

#[derive(Debug)]
struct Node {
    bounds: Aabb,
    /// Of all that is under it. Most searches for water or a ladder end at the root.
    contents: Contents,
    /// The first node that is not one of its descendants.
    next: usize,
    /// Empty unless it is a leaf.
    brushes: Range<usize>,
}

impl BrushTree {
    pub fn new(brushes: Vec<Brush>) -> Self {
        let mut tree =
            Self { contents: brushes.iter().map(|brush| brush.contents).collect(), brushes, nodes: Vec::new() };
        tree.split(0..tree.brushes.len());
        tree
    }

    pub fn bounds(&self) -> Aabb {
        self.nodes.first().map_or(Aabb::cube(0.0), |root| root.bounds)
    }

    pub fn brushes(&self) -> &[Brush] {
        &self.brushes
    }

    fn split(&mut self, range: Range<usize>) {
        let brushes = &mut self.brushes[range.clone()];
        let Some(bounds) = brushes.iter().map(|brush| Aabb::from(brush.bounds)).reduce(Aabb::union) else { return };
        let (index, contents) = (self.nodes.len(), brushes.iter().map(|brush| brush.contents).collect());
        if brushes.len() <= LEAF_BRUSHES {
            self.nodes.push(Node { bounds, contents, next: index + 1, brushes: range });
            return;
        }

        // A stable sort gives the same order on every machine, and the order settles ties between contacts.
        let spread =
            sconce_formats::Bounds::around(brushes.iter().map(|brush| brush.bounds.center())).unwrap_or_default();
        let axis = (spread.max - spread.min).max_position();
        brushes.sort_by(|a, b| a.bounds.center()[axis].total_cmp(&b.bounds.center()[axis]));
        self.nodes.push(Node { bounds, contents, next: index, brushes: 0..0 });
        let middle = range.start.midpoint(range.end);
        self.split(range.start..middle);
        self.split(middle..range.end);
        self.nodes[index].next = self.nodes.len();
    }

    /// Calls `visitor` for each brush with any of `contents` whose bounds touch `region`, and its index in the tree.
    pub fn visit(&self, region: Aabb, contents: Contents, visitor: &mut impl FnMut(usize, &Brush)) {
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            if !(node.contents.intersects(contents) && node.bounds.touches(region)) {
                index = node.next;
                continue;
            }
            for (place, brush) in node.brushes.clone().zip(&self.brushes[node.brushes.clone()]) {
                if brush.contents.intersects(contents) && region.touches(brush.bounds.into()) {
                    visitor(place, brush);
                }
            }
            index += 1;
        }
    }
}
