//! Boxes swept against brushes.
//!
//! The arithmetic is in `f64`, so that a level's far corners are as exact as its middle, and uses only operations
//! that IEEE 754 defines to the bit, so that every machine gets the same answer.

mod aabb;
mod brush;
mod tree;

use glam::DVec3;
use sconce_formats::{BrushModel, Contents};

pub use aabb::Aabb;
use brush::Contact;
use tree::BrushTree;

use crate::{Body, Shape};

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
}

/// Everything in a level that a box can run into: the world, and the brush models placed in it.
#[derive(Debug)]
pub struct Solids {
    models: Vec<BrushTree>,
    /// Indices into `models`, each with its offset.
    placed: Vec<(usize, DVec3)>,
}

impl Solids {
    /// A level's world, which is its first model, with the solid ones among `bodies` where they stand.
    pub fn new<'a>(models: &[BrushModel], bodies: impl IntoIterator<Item = &'a Body>) -> Self {
        puffin::profile_function!();
        let entities = bodies.into_iter().filter_map(|body| match body.shape {
            Shape::Brushes { model, solid: true } => Some((model, body.origin.as_dvec3())),
            _ => None,
        });
        Self {
            placed: [(0, DVec3::ZERO)].into_iter().chain(entities).filter(|&(model, _)| model < models.len()).collect(),
            models: models.iter().map(|model| BrushTree::new(model.brushes.clone())).collect(),
        }
    }

    /// Moves `hull` from `from` towards `to`, until a brush with any of `contents` stops it.
    /// A brush that it starts inside does not stop it.
    pub fn sweep(&self, hull: Aabb, from: DVec3, to: DVec3, contents: Contents) -> Sweep {
        let motion = to - from;
        let mut first: Option<Contact> = None;
        for &(model, offset) in &self.placed {
            let start = hull.moved(from - offset);
            self.models[model].visit(start.union(start.moved(motion)), contents, &mut |solid| {
                let contact = brush::first_contact(solid, start, motion);
                first = first.into_iter().chain(contact).min_by(|a, b| a.fraction.total_cmp(&b.fraction));
            });
        }

        // The gap is taken off only after the true first contact is known. Taken off each brush's own, it would let
        // the buried side of the next floor tile win over the floor, and the box would catch on the seam.
        let Some(Contact { fraction, normal }) = first else { return Sweep { end: to, fraction: 1.0, normal: None } };
        let fraction = (fraction - GAP / normal.dot(motion).abs()).max(0.0);
        Sweep { end: from + motion * fraction, fraction, normal: Some(normal) }
    }

    /// Whether `hull`, placed at `at`, is inside a brush with any of `contents`. Touching is not inside.
    pub fn overlaps(&self, hull: Aabb, at: DVec3, contents: Contents) -> bool {
        self.placed.iter().any(|&(model, offset)| {
            let (placed, mut inside) = (hull.moved(at - offset), false);
            self.models[model].visit(placed, contents, &mut |solid| inside |= brush::overlaps(solid, placed));
            inside
        })
    }
}
