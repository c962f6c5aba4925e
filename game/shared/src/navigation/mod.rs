//! Finding the way across a level.
//!
//! A [`NavMesh`] is every place where a standing pawn's origin can rest, as convex floors. Seams join those that can be
//! walked between, and leaps join the rest: drops, climbs, lifts, teleporters and jump pads. A [`Navigator`] searches
//! it, pulls the result taut, and turns that into a command for each tick. docs/navigation.md has the reasons.

mod build;
mod floor;
mod funnel;
mod link;
mod navigator;
mod outline;
mod search;
mod straight;
mod tolls;

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DVec2, DVec3};
use sconce_formats::Level;

use crate::collision::Aabb;
use floor::Floor;
pub use navigator::Navigator;
use straight::Berth;
use tolls::Tolls;

/// The side of the squares that floors are cut into and found by. One holds a few dozen in a furnished room.
const TILE_UNITS: f64 = 256.0;
/// How far a pawn keeps from walls and ledges where it can. At 16 units from a floor's end, its middle is over the edge.
const BERTH_UNITS: f64 = 20.0;
/// A place is first looked for on the floors this near to it, and then on those within an arm's length.
const SEARCH_RADII: [f64; 2] = [0.25, 48.0];
/// How far a place may lie below its floor. An item that lies on the ground is 24 units below a pawn's origin.
const MAX_SUNK_UNITS: f64 = 40.0;

/// Where in a level a pawn can walk.
#[derive(Debug, Default)]
pub struct NavMesh {
    floors: Vec<Floor>,
    /// The floors that lie in each tile.
    tiles: BTreeMap<[i32; 2], Range<usize>>,
}

/// A point of the mesh.
#[derive(Clone, Copy, Debug)]
struct Place {
    floor: usize,
    at: DVec3,
}

impl NavMesh {
    /// Builds a level's. Of one that is too vast or intricate, it covers as much around the starts as it can afford.
    pub fn new(level: &Level) -> Self {
        puffin::profile_function!();
        build::mesh_of(level)
    }

    /// How far it is by the best way, with every door open. `None` if there is no way. It costs a search.
    pub fn distance(&self, from: DVec3, to: DVec3) -> Option<f64> {
        let (from, to) = (self.place_of(from)?, self.place_of(to)?);
        let found = search::search(self, &Tolls::default(), from, to);
        let corners = found.waypoints.filter(|_| found.is_whole)?;
        Some(corners.iter().fold((0.0, from.at), |(sum, last), next| (sum + next.length_from(last), next.at)).0)
    }

    /// The corners of the best way, as far as it is only walking. It costs a search.
    pub fn stroll(&self, from: DVec3, to: DVec3) -> Vec<DVec3> {
        let ends = self.place_of(from).zip(self.place_of(to));
        let corners = ends.and_then(|(from, to)| search::search(self, &Tolls::default(), from, to).waypoints);
        corners.into_iter().flatten().take_while(|corner| corner.is_on_foot()).map(|corner| corner.at).collect()
    }

    /// Where a pawn would stand to be at a point, or under it, or as near as can be within a step or two.
    pub fn footing(&self, point: DVec3) -> Option<DVec3> {
        self.place_of(point).map(|place| place.at)
    }

    /// Whether a pawn can walk some way straight ahead with no wall, fall or harm.
    pub fn is_open(&self, from: DVec3, by: DVec2) -> bool {
        let reached = |from: Place| self.walk(&Tolls::default(), from, from.at.truncate() + by, Berth::Any);
        self.place_of(from).and_then(reached).is_some()
    }

    fn place_of(&self, point: DVec3) -> Option<Place> {
        let [close, far] = SEARCH_RADII;
        let underfoot = self.nearest(point, close).filter(|place| (point.z - place.at.z).abs() < 1.0);
        underfoot.or_else(|| self.nearest(point, far))
    }

    fn nearest(&self, point: DVec3, radius: f64) -> Option<Place> {
        let mut region = Aabb::cube(radius).moved(point);
        (region.min.z, region.max.z) = (f64::NEG_INFINITY, point.z + MAX_SUNK_UNITS);
        // Things hang above their floors, and sink into them, far more often than they stand beside them.
        let remoteness = |place: &Place| {
            let offset = point - place.at;
            offset.truncate().length() + offset.z.max(-offset.z / 2.0) / 4.0
        };
        let places = self.floors_in(region).map(|(floor, it)| Place { floor, at: it.nearest(point.truncate()) });
        let near =
            places.filter(|place| place.at.z <= region.max.z && (place.at - point).truncate().length() <= radius);
        near.map(|place| (remoteness(&place), place)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }

    /// Those whose bounds touch a region, which must not be many tiles wide.
    fn floors_in(&self, region: Aabb) -> impl Iterator<Item = (usize, &Floor)> {
        let ([west, south], [east, north]) = (tile_of(region.min.truncate()), tile_of(region.max.truncate()));
        let tiles = (west..=east).flat_map(move |x| (south..=north).filter_map(move |y| self.tiles.get(&[x, y])));
        let floors = tiles.flat_map(|range| range.clone().zip(&self.floors[range.clone()]));
        floors.filter(move |(_, floor)| floor.bounds.touches(region))
    }
}

fn tile_of(point: DVec2) -> [i32; 2] {
    (point / TILE_UNITS).floor().as_ivec2().to_array()
}
