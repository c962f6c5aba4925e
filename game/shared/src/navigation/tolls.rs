//! What a floor costs to enter as things now stand: doors open and shut, bridges come and go, and a pawn learns what to shun.

use glam::DVec3;
use sconce_formats::Contents;
use serde::{Deserialize, Serialize};

use super::floor::{Floor, Gate, Harm, Support};
use super::outline::nearest_on;
use crate::BodyId;
use crate::collision::{Aabb, Solids};
use crate::movement::{STAIR_HEIGHT, STANDING_HULL};

/// A toll is how many units it is worth going round. This is about the wait for a door or a lift.
const WAIT_TOLL: f64 = 128.0;
/// For what may well come to nothing, or hurt.
const DOUBT_TOLL: f64 = 2048.0;
/// What holds a pawn up is within this far of its feet.
const UNDERFOOT: DVec3 = DVec3::new(0.0, 0.0, -2.0);
/// A pawn, but for what it can step over.
const ABOVE_THE_KNEE: Aabb =
    Aabb { min: DVec3::new(-16.0, -16.0, STANDING_HULL.min.z + STAIR_HEIGHT), ..STANDING_HULL };
/// How wide a berth a shunned spot is given.
pub(super) const SPOT_RADIUS: f64 = 16.0;

/// Something that a pawn has failed to get past.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Shunned {
    /// A door that did not open, or a lift that did not come or go.
    Body(BodyId),
    Spot(DVec3),
}

#[derive(Default)]
pub(super) struct Tolls<'a> {
    /// Without them, every gate is open and every bridge is there.
    pub solids: Option<&'a Solids>,
    /// Each with the tick at which it is forgiven.
    pub shunned: &'a [(Shunned, u64)],
}

impl Tolls<'_> {
    /// For stepping from one floor onto another, unless that cannot be done.
    pub fn of(&self, from: &Floor, to: &Floor) -> Option<f64> {
        if from.marks == to.marks {
            return Some(0.0);
        }
        let harm = match to.marks.harm {
            harm if harm <= from.marks.harm => 0.0,
            Harm::Switched => DOUBT_TOLL,
            _ => return None,
        };
        let gate = match to.marks.gate.filter(|&gate| from.marks.gate != Some(gate) && self.is_filled(to)) {
            None => 0.0,
            Some(Gate::Automatic(door)) if !self.shuns(door) => WAIT_TOLL,
            Some(Gate::Worked(door)) if !self.shuns(door) => DOUBT_TOLL,
            Some(_) => return None,
        };
        let support = match to.marks.support.filter(|&support| from.marks.support != Some(support)) {
            None => 0.0,
            Some(Support::LoweredLift(lift)) if !self.shuns(lift) => WAIT_TOLL,
            Some(Support::RaisedLift(_)) if self.solids.is_none() => return None,
            Some(_) if self.is_there(to) => 0.0,
            Some(_) => return None,
        };
        Some(harm + gate + support)
    }

    /// Whether what a floor is the top of is in its place.
    pub fn is_there(&self, floor: &Floor) -> bool {
        let holds =
            |solids: &Solids| solids.overlaps(STANDING_HULL, floor.middle() + UNDERFOOT, Contents::BLOCKS_PLAYERS);
        self.solids.is_none_or(holds) && !self.is_filled(floor)
    }

    /// Whether one who stands on a floor is thrown or teleported.
    pub fn has_field(&self, floor: &Floor) -> bool {
        let is_on = |solids: &Solids| solids.fields_around(STANDING_HULL, floor.middle()).next().is_some();
        floor.marks.field.is_some() && self.solids.is_none_or(is_on)
    }

    pub fn shuns(&self, body: BodyId) -> bool {
        self.shunned.iter().any(|&(it, _)| it == Shunned::Body(body))
    }

    /// Whether a straight walk goes towards a shunned spot, and too near it.
    pub fn bars(&self, from: DVec3, to: DVec3) -> bool {
        self.shunned.iter().any(|&(shunned, _)| {
            let Shunned::Spot(spot) = shunned else { return false };
            let nearest = nearest_on([from.truncate(), to.truncate()], spot.truncate());
            let is_level = (from.z.min(to.z) - STAIR_HEIGHT..from.z.max(to.z) + STAIR_HEIGHT).contains(&spot.z);
            is_level && nearest != from.truncate() && nearest.distance(spot.truncate()) < SPOT_RADIUS
        })
    }

    fn is_filled(&self, floor: &Floor) -> bool {
        self.solids.is_some_and(|solids| solids.overlaps(ABOVE_THE_KNEE, floor.middle(), Contents::BLOCKS_PLAYERS))
    }
}
