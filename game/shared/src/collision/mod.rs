//! Boxes swept against brushes.
//!
//! The arithmetic is in `f64`, so that a level's far corners are as exact as its middle, and uses only operations
//! that IEEE 754 defines to the bit, so that every machine gets the same answer.

mod aabb;
mod brush;
mod placed;
mod tree;

use std::collections::BTreeSet;

use glam::DVec3;
use sconce_formats::{BrushModel, Contents, SurfaceFlags};

pub use aabb::Aabb;
use brush::Contact;
use placed::Placed;
use tree::BrushTree;

use crate::{Bodies, Body, BodyId, Pose, Shape, Tick};

/// How far short of a plane a sweep stops, so that rounding cannot carry a box into it.
const GAP: f64 = 1.0 / 32.0;

/// Where a sweep ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// The place reached.
    pub end: DVec3,
    /// How much of the way that is, from 0 to 1.
    pub fraction: f64,
    /// The normal of the plane that stopped it, if one did.
    pub normal: Option<DVec3>,
    /// What covers that plane.
    pub surface: SurfaceFlags,
    /// What fills its brush.
    pub contents: Contents,
    /// The body that it is part of, unless that is the world.
    pub body: Option<BodyId>,
}

/// Everything in a level that a box can run into: the world, and the bodies in it as they are at one tick.
#[derive(Debug)]
pub struct Solids {
    models: Vec<BrushTree>,
    bodies: Bodies,
    /// The bodies that are made of solid brushes.
    of_brushes: BTreeSet<BodyId>,
    /// The ticks that `pieces` are for, unless a body has changed since.
    span: Option<[Tick; 2]>,
    pieces: Vec<Piece>,
}

/// The world or a body, at the start and at the end of the span.
#[derive(Debug)]
struct Piece {
    body: Option<BodyId>,
    model: usize,
    poses: [Pose; 2],
    /// Around it at both.
    bounds: Aabb,
}

impl Solids {
    /// A level's world, which is its first model, with its bodies as they are at `tick`.
    pub fn new(models: &[BrushModel], bodies: impl IntoIterator<Item = (BodyId, Body)>, tick: Tick) -> Self {
        puffin::profile_function!();
        let models = models.iter().map(|model| BrushTree::new(model.brushes.clone())).collect();
        let (bodies_so_far, of_brushes, pieces) = Default::default();
        let mut solids = Self { models, bodies: bodies_so_far, of_brushes, span: None, pieces };
        bodies.into_iter().for_each(|(id, body)| solids.set_body(id, tick, body));
        solids.seek(tick, tick);
        solids
    }

    /// Every body, solid or not.
    pub fn bodies(&self) -> &Bodies {
        &self.bodies
    }

    /// As [`Bodies::set`]. It counts from the next [`seek`](Self::seek).
    pub fn set_body(&mut self, id: BodyId, since: Tick, body: Body) {
        if matches!(body.shape, Shape::Brushes { solid: true, .. }) {
            self.of_brushes.insert(id);
        }
        self.bodies.set(id, since, body);
        self.span = None;
    }

    /// Puts the bodies where they are at the tick `to`. A pawn that then moves is first carried by what they have done
    /// since `from`.
    pub fn seek(&mut self, from: Tick, to: Tick) {
        if self.span.replace([from, to]) == Some([from, to]) {
            return;
        }
        let piece = |body, model: usize, poses: [Pose; 2]| {
            let tree = self.models.get(model)?;
            let [before, after] = poses.map(|pose| Placed { tree, pose }.bounds());
            Some(Piece { body, model, poses, bounds: before.union(after) })
        };
        let bodies = self.of_brushes.iter().filter_map(|&id| {
            let [before, after] = [from, to].map(|tick| (self.bodies.get(id, tick.0 as f64), tick.0 as f64));
            let &Body { shape: Shape::Brushes { model, solid: true }, is_present: true, .. } = after.0? else {
                return None;
            };
            let [before, after] = [before, after].map(|(body, ticks)| Some(self.bodies.pose(body?, ticks)));
            piece(Some(id), model, [before?, after?])
        });
        self.pieces = piece(None, 0, Default::default()).into_iter().chain(bodies).collect();
    }

    /// The box around a brush model, relative to its origin.
    pub fn bounds_of(&self, model: usize) -> Aabb {
        self.models.get(model).map_or(Aabb::cube(0.0), BrushTree::bounds)
    }

    /// Moves `hull` from `from` towards `to`, until a brush with any of `contents` stops it.
    /// A brush that it starts inside does not stop it.
    pub fn sweep(&self, hull: Aabb, from: DVec3, to: DVec3, contents: Contents) -> Sweep {
        self.sweep_among(|_| true, hull, from, to, contents)
    }

    pub(crate) fn sweep_without(&self, body: BodyId, hull: Aabb, from: DVec3, to: DVec3, contents: Contents) -> Sweep {
        self.sweep_among(|piece| piece.body != Some(body), hull, from, to, contents)
    }

    /// Whether `hull`, placed at `at`, is inside a brush with any of `contents`. Touching is not inside.
    pub fn overlaps(&self, hull: Aabb, at: DVec3, contents: Contents) -> bool {
        !self.contents_in(hull.moved(at), contents).is_empty()
    }

    /// All that fills the brushes with any of `wanted` that a box is inside.
    pub fn contents_in(&self, region: Aabb, wanted: Contents) -> Contents {
        self.near(region).map(|piece| self.placed(piece)[1].contents_in(region, wanted)).collect()
    }

    /// The bodies that move within a box during the span, as they were before and as they are now.
    pub(crate) fn moving_near(&self, region: Aabb) -> impl Iterator<Item = (BodyId, Placed<'_>, Placed<'_>)> {
        self.near(region).filter(|piece| piece.poses[0] != piece.poses[1]).filter_map(|piece| {
            let [before, after] = self.placed(piece);
            Some((piece.body?, before, after))
        })
    }

    fn sweep_among(
        &self,
        wanted: impl Fn(&Piece) -> bool,
        hull: Aabb,
        from: DVec3,
        to: DVec3,
        contents: Contents,
    ) -> Sweep {
        let (start, motion) = (hull.moved(from), to - from);
        let pieces = self.near(start.union(start.moved(motion))).filter(|piece| wanted(piece));
        let contacts =
            pieces.filter_map(|it| Some((self.placed(it)[1].first_contact(start, motion, contents)?, it.body)));
        let Some((contact, body)) = contacts.min_by(|a, b| a.0.fraction.total_cmp(&b.0.fraction)) else {
            let (surface, contents) = Default::default();
            return Sweep { end: to, fraction: 1.0, normal: None, surface, contents, body: None };
        };

        // The gap is taken off only after the true first contact is known. Taken off each brush's own, it would let
        // the buried side of the next floor tile win over the floor, and the box would catch on the seam.
        let Contact { fraction, normal, surface, contents } = contact;
        let fraction = (fraction - GAP / normal.dot(motion).abs()).max(0.0);
        Sweep { end: from + motion * fraction, fraction, normal: Some(normal), surface, contents, body }
    }

    fn near(&self, region: Aabb) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.bounds.touches(region))
    }

    fn placed(&self, piece: &Piece) -> [Placed<'_>; 2] {
        piece.poses.map(|pose| Placed { tree: &self.models[piece.model], pose })
    }
}
