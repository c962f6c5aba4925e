//! Following a straight line from floor to floor.

use glam::{DVec2, DVec3};

use super::link::Seam;
use super::tolls::Tolls;
use super::{NavMesh, Place};

/// How far a line may miss a seam or a floor, since seams bridge the cracks between floors.
const SLACK_UNITS: f64 = 0.5;
/// A line that crosses more seams than this is not followed to its end.
const MAX_SEAMS: usize = 256;

/// How much room a walk must have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Berth {
    /// It may brush walls, and pay tolls.
    Any,
    /// It keeps as clear as a planned route does, and pays nothing.
    Wide,
}

impl NavMesh {
    /// Where a straight walk ends, if it gets all the way.
    pub(super) fn walk(&self, tolls: &Tolls, from: Place, to: DVec2, berth: Berth) -> Option<Place> {
        let (start, way) = (from.at.truncate(), (to - from.at.truncate()).normalize_or_zero());
        let mut index = from.floor;
        for _ in 0..MAX_SEAMS {
            let floor = &self.floors[index];
            if floor.outline.nearest(to).distance(to) <= SLACK_UNITS {
                let at = floor.lift(to);
                return (berth == Berth::Any || !tolls.bars(from.at, at)).then_some(Place { floor: index, at });
            }
            if tolls.has_field(floor) {
                return None;
            }
            let miss = |seam: &Seam| {
                let offsets = |ends: [DVec3; 2]| ends.map(|end| way.perp_dot(end.truncate() - start));
                let ([right, left], whole) = (offsets(seam.roomy), offsets(seam.whole));
                let miss = if berth == Berth::Wide { right.max(-left) } else { whole[0].max(-whole[1]) };
                (whole[0] < whole[1] && miss <= SLACK_UNITS).then_some(miss)
            };
            let is_passable = |seam: &Seam| {
                tolls.of(floor, &self.floors[seam.to]).is_some_and(|toll| toll == 0.0 || berth == Berth::Any)
            };
            let exits = floor.seams.iter().filter_map(|seam| Some((miss(seam)?, seam))).filter(|it| is_passable(it.1));
            index = exits.min_by(|a, b| a.0.total_cmp(&b.0))?.1.to;
        }
        None
    }
}
