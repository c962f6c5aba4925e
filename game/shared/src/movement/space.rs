//! The level as one pawn's box meets it: where it can go, and where it fits.

use glam::DVec3;
use sconce_formats::Contents;

use crate::GridVec;
use crate::collision::{Aabb, Solids, Sweep};
use crate::grid::neighbour_steps;

/// How far a buried pawn looks for room, nearest first. The last frees one that is under a floor to its head.
const SEARCH_DISTANCES: [f64; 12] = [0.125, 1.0, 2.0, 4.0, 8.0, 12.0, 16.5, 24.5, 32.5, 40.0, 48.0, 64.0];

#[derive(Clone, Copy)]
pub(super) struct Space<'a> {
    pub solids: &'a Solids,
    pub hull: Aabb,
    /// Loose bodies leave it room.
    is_lenient: bool,
}

impl<'a> Space<'a> {
    pub fn new(solids: &'a Solids, hull: Aabb) -> Self {
        Self { solids, hull, is_lenient: false }
    }

    /// For a pawn at `origin`. One that a loose body has run into may walk out of it.
    pub fn for_leaving(self, origin: DVec3) -> Self {
        Self { is_lenient: !self.fits(origin) && !self.solids.traps(self.hull.moved(origin)), ..self }
    }

    pub fn sweep(self, from: DVec3, by: DVec3) -> Sweep {
        self.solids.sweep(self.hull, from, from + by, Contents::BLOCKS_PLAYERS)
    }

    pub fn fits(self, at: DVec3) -> bool {
        if self.is_lenient {
            return !self.solids.traps(self.hull.moved(at));
        }
        !self.solids.overlaps(self.hull, at, Contents::BLOCKS_PLAYERS)
    }

    /// Rounds a place to the wire's grid without rounding it into a wall.
    pub fn round(self, at: DVec3) -> Option<GridVec> {
        GridVec::nearest(at).and_neighbours().find(|point| self.fits(point.units()))
    }

    /// `at` if the box fits there, or else a place close by where it does. Upwards is tried before downwards.
    pub fn room_near(self, at: GridVec) -> Option<GridVec> {
        let buried = at.units();
        if self.fits(buried) {
            return Some(at);
        }
        let around = |distance| neighbour_steps().skip(1).map(move |step| buried + step.as_dvec3() * distance);
        let free = SEARCH_DISTANCES.into_iter().flat_map(around).find(|&place| self.fits(place))?;
        self.round(self.sweep(free, buried - free).end)
    }
}
