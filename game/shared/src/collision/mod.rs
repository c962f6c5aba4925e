//! Boxes swept against brushes.
//!
//! The arithmetic is in `f64`, so that a level's far corners are as exact as its middle, and uses only operations
//! that IEEE 754 defines to the bit, so that every machine gets the same answer.

mod aabb;
mod brush;
mod piece;
mod placed;
mod tree;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::DVec3;
use sconce_formats::{Bounds, Brush, BrushModel, Contents, SurfaceFlags};

pub use aabb::Aabb;
use brush::Contact;
use piece::Piece;
use placed::Placed;
use tree::BrushTree;

use crate::body::BELT_SPEED;
use crate::movement::Field;
use crate::{Bodies, Body, BodyId, Course, Pose, Shape, Solidity, Tick};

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
#[derive(Debug, Default)]
pub struct Solids {
    models: Vec<Arc<BrushTree>>,
    bodies: Bodies,
    /// The ticks that `pieces` are for, unless a body has changed since.
    span: Option<[Tick; 2]>,
    /// The later of the last two.
    sought: Tick,
    /// The world, and then each body that has ever been in the way, in order of id. The order settles ties.
    pieces: Vec<Piece>,
    /// The bodies that have been fields.
    fields: BTreeSet<BodyId>,
}

impl Solids {
    /// A level's world, which is its first model, with its bodies as they are at `tick`.
    pub fn new(models: &[BrushModel], bodies: impl IntoIterator<Item = (BodyId, Body)>, tick: Tick) -> Self {
        puffin::profile_function!();
        let models = models.iter().map(|model| Arc::new(BrushTree::new(model.brushes.clone()))).collect();
        let empty = Self { models, ..Self::default() };
        empty.with_bodies(bodies, tick)
    }

    /// The same level with other bodies, which have no past.
    pub fn with_bodies(&self, bodies: impl IntoIterator<Item = (BodyId, Body)>, tick: Tick) -> Self {
        let pieces = self.models.first().cloned().map(Piece::world).into_iter().collect();
        let mut solids = Self { models: self.models.clone(), pieces, ..Self::default() };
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
        let place = self.place_of(id);
        let is_reshaped = self.bodies.get(id, f64::INFINITY).is_none_or(|last| last.shape != body.shape);
        match place {
            Ok(index) if !is_reshaped => self.pieces[index].change(since, &body),
            Err(_) if body.solidity == Solidity::None => {}
            Ok(index) | Err(index) => {
                let piece = self.tree_of(&body).map(|tree| Piece::new(id, tree, since, &body));
                self.pieces.splice(index..index + usize::from(place.is_ok()), piece);
            }
        }
        self.fields.extend(matches!(body.shape, Shape::Field { .. }).then_some(id));
        self.bodies.set(id, since, body);
        self.span = None;
    }

    /// The same, for a body that changes in nothing else.
    pub fn set_course(&mut self, id: BodyId, since: Tick, course: Course) {
        if let Some(body) = self.bodies.get(id, f64::INFINITY) {
            self.set_body(id, since, Body { course, ..body.clone() });
        }
    }

    /// As [`Bodies::remove`].
    pub fn remove_body(&mut self, id: BodyId) {
        self.bodies.remove(id);
        self.fields.remove(&id);
        if let Ok(index) = self.place_of(id) {
            self.pieces.remove(index);
        }
    }

    /// Puts the bodies where they are at the tick `to`. A pawn that then moves is first carried by what they have done
    /// since `from`.
    pub fn seek(&mut self, from: Tick, to: Tick) {
        self.sought = to;
        if self.span.replace([from, to]) != Some([from, to]) {
            puffin::profile_function!();
            self.pieces.iter_mut().for_each(|piece| piece.seek(&self.bodies, [from, to]));
        }
    }

    /// The box around a brush model, relative to its origin.
    pub fn bounds_of(&self, model: usize) -> Aabb {
        self.models.get(model).map_or(Aabb::cube(0.0), |tree| tree.bounds())
    }

    /// A brush model's brushes, in an order that is the same on every run.
    pub fn brushes_of(&self, model: usize) -> &[Brush] {
        self.models.get(model).map_or(&[], |tree| tree.brushes())
    }

    /// Calls `visitor` for the world's brushes with any of `contents` near a box, and their places in
    /// [`brushes_of`](Self::brushes_of).
    pub fn visit_world(&self, region: Aabb, contents: Contents, mut visitor: impl FnMut(usize, &Brush)) {
        self.models.first().inspect(|world| world.visit(region, contents, &mut visitor));
    }

    /// Only the world and the bodies that hold any of `contents`, frozen as they are: for asking many questions quickly.
    pub fn only(&self, contents: Contents) -> Self {
        let pieces = self.pieces.iter().filter(|piece| piece.contents.intersects(contents)).cloned().collect();
        Self { pieces, ..Self::default() }
    }

    /// How fast the currents of a body's floors, or the world's, carry what is on them.
    pub fn belt_speed(&self, body: Option<BodyId>) -> f32 {
        body.and_then(|id| Some(self.pieces[self.place_of(id).ok()?].belt_speed)).unwrap_or(BELT_SPEED)
    }

    /// Moves `hull` from `from` towards `to`, until a brush with any of `contents` stops it.
    /// A brush that it starts inside does not stop it.
    pub fn sweep(&self, hull: Aabb, from: DVec3, to: DVec3, contents: Contents) -> Sweep {
        self.sweep_among(|_| true, hull, from, to, contents)
    }

    /// The same, as if one body were not there.
    pub fn sweep_without(&self, body: BodyId, hull: Aabb, from: DVec3, to: DVec3, contents: Contents) -> Sweep {
        self.sweep_among(|piece| piece.body != Some(body), hull, from, to, contents)
    }

    /// Whether `hull`, placed at `at`, is inside a brush with any of `contents`. Touching is not inside.
    pub fn overlaps(&self, hull: Aabb, at: DVec3, contents: Contents) -> bool {
        !self.contents_in(hull.moved(at), contents).is_empty()
    }

    /// All that fills the brushes with any of `wanted` that a box is inside.
    pub fn contents_in(&self, region: Aabb, wanted: Contents) -> Contents {
        self.near(region, wanted).map(|piece| piece.placed()[1].contents_in(region, wanted)).collect()
    }

    /// The fields that `hull` is in, placed at `at`.
    pub fn fields_around(&self, hull: Aabb, at: DVec3) -> impl Iterator<Item = (BodyId, Field)> + use<'_> {
        let ticks = self.sought.0 as f64;
        self.fields.iter().filter_map(move |&id| {
            let body = self.bodies.get(id, ticks).filter(|body| body.is_present)?;
            let Shape::Field { corners: [min, max], field } = body.shape else { return None };
            let within = Pose::default().carry(&self.bodies.pose(body, ticks), at);
            Aabb { min: min.into(), max: max.into() }.touches(hull.moved(within)).then_some((id, field))
        })
    }

    /// Whether a box is inside the world or a firm body, so that it cannot move out.
    pub(crate) fn traps(&self, region: Aabb) -> bool {
        let mut firm = self.near(region, Contents::BLOCKS_PLAYERS).filter(|piece| piece.solidity == Solidity::Firm);
        firm.any(|piece| !piece.placed()[1].contents_in(region, Contents::BLOCKS_PLAYERS).is_empty())
    }

    /// The bodies that move within a box during the span, as they were before and as they are now.
    pub(crate) fn moving_near(&self, region: Aabb) -> impl Iterator<Item = (BodyId, Solidity, [Placed<'_>; 2])> {
        let moving = self.pieces.iter().filter(move |piece| piece.touches(region) && piece.moves());
        moving.filter_map(|piece| Some((piece.body?, piece.solidity, piece.placed())))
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
        let pieces = self.near(start.union(start.moved(motion)), contents).filter(|piece| wanted(piece));
        let contacts = pieces.filter_map(|it| Some((it.placed()[1].first_contact(start, motion, contents)?, it.body)));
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

    fn near(&self, region: Aabb, contents: Contents) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.contents.intersects(contents) && piece.touches(region))
    }

    fn place_of(&self, id: BodyId) -> Result<usize, usize> {
        self.pieces.binary_search_by_key(&Some(id), |piece| piece.body)
    }

    fn tree_of(&self, body: &Body) -> Option<Arc<BrushTree>> {
        match body.shape {
            Shape::Brushes { model } => self.models.get(model).cloned(),
            Shape::Model { hull, .. } => {
                let mut brush = Brush::cuboid(Bounds::around(hull?)?);
                if body.solidity == Solidity::Sheer {
                    brush.contents = Contents::FITTING;
                }
                Some(Arc::new(BrushTree::new(vec![brush])))
            }
            _ => None,
        }
    }
}
