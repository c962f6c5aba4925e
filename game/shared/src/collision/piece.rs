//! The world or one body, as it is at the start and at the end of a span of ticks.

use std::sync::Arc;

use sconce_formats::Contents;

use super::Aabb;
use super::placed::Placed;
use super::tree::BrushTree;
use crate::body::BELT_SPEED;
use crate::{Bodies, Body, BodyId, Pose, Solidity, Tick};

#[derive(Clone, Debug)]
pub(super) struct Piece {
    /// `None` for the world.
    pub body: Option<BodyId>,
    /// Also `None` while it is not present.
    pub solidity: Solidity,
    pub belt_speed: f32,
    /// Around it at both ends of the span.
    bounds: Aabb,
    /// After this tick nothing about it changes, as far as is known.
    still_after: Option<Tick>,
    /// It is placed for such a time, so a seek to another has nothing to do. Most of a level's bodies are.
    is_settled: bool,
    /// As its tree has them.
    pub contents: Contents,
    tree: Arc<BrushTree>,
    /// Apart, so that a scan over the bounds of thousands of pieces stays in the cache.
    poses: Box<[Pose; 2]>,
}

impl Piece {
    pub fn world(tree: Arc<BrushTree>) -> Self {
        let (solidity, belt_speed, bounds) = (Solidity::Firm, BELT_SPEED, tree.bounds());
        Self {
            body: None,
            solidity,
            belt_speed,
            bounds,
            still_after: None,
            is_settled: false,
            contents: tree.contents,
            tree,
            poses: Box::default(),
        }
    }

    pub fn new(id: BodyId, tree: Arc<BrushTree>, since: Tick, body: &Body) -> Self {
        let mut piece = Self { body: Some(id), solidity: Solidity::None, ..Self::world(tree) };
        piece.change(since, body);
        piece
    }

    pub fn change(&mut self, since: Tick, body: &Body) {
        self.still_after = body.course.end().filter(|_| body.rides.is_none()).map(|end| end.max(since));
        self.is_settled = false;
    }

    pub fn seek(&mut self, bodies: &Bodies, span: [Tick; 2]) {
        let is_still = self.still_after.is_some_and(|tick| tick < span[0]);
        if std::mem::replace(&mut self.is_settled, is_still) && is_still {
            return;
        }
        let Some(id) = self.body else { return };
        let [from, to] = span.map(|tick| tick.0 as f64);
        let (Some(before), Some(after)) = (bodies.get(id, from), bodies.get(id, to)) else { return };
        self.solidity = if after.is_present { after.solidity } else { Solidity::None };
        self.belt_speed = after.belt_speed;
        *self.poses = [bodies.pose(before, from), bodies.pose(after, to)];
        let [before, after] = self.placed().map(Placed::bounds);
        self.bounds = before.union(after);
    }

    pub fn touches(&self, region: Aabb) -> bool {
        self.bounds.touches(region) && self.solidity != Solidity::None
    }

    pub fn moves(&self) -> bool {
        self.poses[0] != self.poses[1]
    }

    pub fn placed(&self) -> [Placed<'_>; 2] {
        self.poses.map(|pose| Placed { tree: &self.tree, pose })
    }
}
