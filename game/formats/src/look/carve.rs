//! Takes out of a .map's faces what could never be seen, and what would flicker.
//!
//! A face that lies wholly inside other brushes is dropped. One that is only partly buried is left whole, since cutting
//! it would make more triangles to trace, and seams. It is cut only where that matters: where it glows or can be seen
//! through, or where it lies in one plane with a face that outranks it.

use glam::DVec3;
use rayon::prelude::*;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{RTree, RTreeObject};

use super::materials::Coat;
use super::subtract::{Cutter, Knife, Ration, SLACK_UNITS};
use crate::half_space::{HalfSpace, edges};
use crate::level::face::{Face, Source};
use crate::{Bounds, Contents};

// A level's rations of work: so much in any case, and so much more for each face.
const COMPARISONS: [usize; 2] = [1 << 22, 1024];
const CUTS: [usize; 2] = [1 << 20, 256];
const PIECES: [usize; 2] = [1 << 16, 16];
/// A neighbour costs at least this many comparisons of faces, for being found and listed.
const LEAST_COMPARISONS: usize = 36;

/// Carves all of a level's models.
pub struct Carver {
    comparisons: Ration,
    knife: Knife,
}

/// A face, and the index of its coat if anything of it can be seen.
pub type Coated<'a> = (&'a Face, Option<usize>);

/// What is left of a face.
pub struct Piece<'a> {
    pub face: &'a Face,
    pub coat: usize,
    pub corners: Vec<DVec3>,
}

/// The drawn faces of one brush.
struct Block<'a> {
    sides: Vec<Side<'a>>,
    source: Source,
    bounds: Bounds,
    is_closed: bool,
    /// Nothing inside it can be seen.
    buries: bool,
    /// Glass or liquid, which needs no faces where it runs into more of its kind.
    merges: bool,
}

struct Side<'a> {
    whole: Piece<'a>,
    coat: &'a Coat,
    plane: HalfSpace,
    bounds: Bounds,
}

impl Carver {
    pub fn new(face_count: usize) -> Self {
        let [comparisons, cuts, pieces] =
            [COMPARISONS, CUTS, PIECES].map(|[free, each]| Ration::new(free + each * face_count));
        Self { comparisons, knife: Knife { cuts, pieces } }
    }

    /// Whether some faces were left as built, because their brushes crowd too thickly.
    pub fn gave_up(&self) -> bool {
        [&self.comparisons, &self.knife.cuts, &self.knife.pieces].into_iter().any(Ration::is_spent)
    }

    pub fn carve<'a>(&self, faces: &[Coated<'a>], coats: &'a [Coat]) -> Vec<Piece<'a>> {
        puffin::profile_function!();
        let brush = |(face, _): &Coated| face.source.map(|source| source.brush);
        if faces.iter().any(|face| brush(face).is_none()) {
            return faces.iter().filter_map(Piece::whole).collect();
        }
        let groups = faces.par_chunk_by(|a, b| brush(a) == brush(b));
        let blocks: Vec<_> = groups.filter_map(|faces| Block::new(faces, coats)).collect();
        let tree = RTree::bulk_load(blocks.iter().map(|block| GeomWithData::new(block.reach(), block)).collect());

        let carve = |block: &Block<'a>| {
            let found = (!self.gave_up()).then(|| tree.locate_in_envelope_intersecting(&block.reach().envelope()));
            let found = found.into_iter().flatten().map(|found| found.data);
            let mut others: Vec<_> = found.filter(|other| other.source.brush != block.source.brush).collect();
            others.sort_by_key(|other| other.source.brush);
            let cost = others.iter().map(|other| (other.sides.len() * block.sides.len()).max(LEAST_COMPARISONS));
            let others = self.comparisons.take(cost.sum()).map_or(&[][..], |()| &others);
            block.sides.iter().flat_map(|side| side.remains(block, others, &self.knife)).collect::<Vec<_>>()
        };
        blocks.par_iter().flat_map_iter(carve).collect()
    }
}

impl<'a> Piece<'a> {
    /// The widest turn, in radians, across which it is shaded smoothly.
    pub fn smoothing(&self) -> f32 {
        self.face.source.map_or(0.0, |source| source.smoothing)
    }

    fn whole(&(face, coat): &Coated<'a>) -> Option<Self> {
        Some(Self { face, coat: coat?, corners: face.corners.iter().map(|corner| corner.as_dvec3()).collect() })
    }
}

impl<'a> Block<'a> {
    /// `None` if nothing of it can be seen.
    fn new(faces: &[Coated<'a>], coats: &'a [Coat]) -> Option<Self> {
        let source = faces.first()?.0.source?;
        let side = |whole: Piece<'a>| {
            let Piece { face, coat, .. } = whole;
            let plane = HalfSpace::through(whole.corners[0], face.normal.as_dvec3());
            Side { whole, coat: &coats[coat], plane, bounds: Bounds::around(face.corners.clone()).unwrap_or_default() }
        };
        let sides: Vec<_> = faces.iter().filter_map(Piece::whole).map(side).collect();
        let is_closed = source.is_closed && faces.len() == sides.len();
        let is_opaque = sides.iter().all(|side| side.coat.is_opaque);
        let is_fence = sides.iter().any(|side| side.coat.has_holes);
        Some(Self {
            bounds: sides.iter().map(|side| side.bounds).reduce(Bounds::union)?,
            buries: is_closed && is_opaque && source.contents.intersects(Contents::SOLID | Contents::WINDOW),
            merges: !is_fence && source.contents.intersects(Contents::LIQUID | Contents::WINDOW),
            sides,
            source,
            is_closed,
        })
    }

    fn reach(&self) -> Rectangle<[f32; 3]> {
        let [min, max] = [self.bounds.min - SLACK_UNITS as f32, self.bounds.max + SLACK_UNITS as f32];
        Rectangle::from_corners(min.to_array(), max.to_array())
    }

    fn swallows(&self, other: &Self) -> bool {
        let same_kind = self.source.contents & Contents::VISIBLE == other.source.contents & Contents::VISIBLE;
        self.buries || (self.is_closed && self.merges && other.merges && same_kind && !other.buries)
    }

    fn is_firm(&self) -> bool {
        !self.source.contents.intersects(Contents::TWO_SIDED)
    }
}

impl<'a> Side<'a> {
    fn remains(&self, own: &Block, others: &[&Block], knife: &Knife) -> Vec<Piece<'a>> {
        let near = others.iter().filter(|other| overlap(other.bounds, self.bounds));
        let cutters: Vec<_> = near.filter_map(|other| self.cutter(own, other)).collect();
        let (Self { whole, plane, .. }, mut wanted) = (self, Vec::from_iter(cutters.iter().map(|it| &it.0)));
        if self.coat.is_opaque && !self.coat.glows {
            if knife.leaves_nothing(&whole.corners, plane.normal, &wanted) {
                return Vec::new();
            }
            wanted = cutters.iter().filter(|(_, is_rival)| *is_rival).map(|it| &it.0).collect();
        }
        let pieces = knife.subtract(&whole.corners, plane.normal, &wanted);
        pieces.into_iter().map(|corners| Piece { corners, ..self.whole }).collect()
    }

    /// What `other` takes from this side, and whether that is because both would show there.
    fn cutter(&self, own: &Block, other: &Block) -> Option<(Cutter, bool)> {
        let holds_this =
            |side: &&Side| self.whole.corners.iter().all(|&it| side.plane.height_of(it).abs() <= SLACK_UNITS);
        let Some(rival) = other.sides.iter().find(holds_this) else {
            let planes = || other.sides.iter().map(|side| side.plane).collect();
            return other.swallows(own).then(|| (Cutter { planes: planes(), bounds: other.bounds }, false));
        };
        let (wins, is_rival) = if rival.plane.normal.dot(self.plane.normal) > 0.0 {
            let rank = |side: &Side, block: &Block| {
                (side.coat.is_opaque, !block.source.contents.intersects(Contents::LIQUID), block.source.brush)
            };
            (rank(rival, other) > rank(self, own), true)
        } else {
            // Back to back. Rays meet both sides of a face, so one must go; and one must stay, unless both are buried.
            let rank = |side: &Side, block: &Block| {
                (block.buries, block.is_firm(), side.coat.is_opaque, block.is_closed, block.source.brush)
            };
            (other.swallows(own) || rank(rival, other) > rank(self, own), !other.buries)
        };
        let edge = |(from, to): (DVec3, DVec3)| {
            Some(HalfSpace::through(from, (to - from).cross(rival.plane.normal).try_normalize()?))
        };
        let planes = || edges(&rival.whole.corners).filter_map(edge).collect();
        wins.then(|| (Cutter { planes: planes(), bounds: rival.bounds }, is_rival))
    }
}

fn overlap(a: Bounds, b: Bounds) -> bool {
    (a.min.max(b.min) - a.max.min(b.max)).max_element() <= SLACK_UNITS as f32
}
