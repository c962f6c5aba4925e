//! What movers do to a pawn: they carry one that stands on them, and push one that is in their way.

use glam::DVec3;
use sconce_formats::Contents;

use super::{Pawn, Pinch, Stride};
use crate::collision::Solids;
use crate::grid::neighbour_steps;
use crate::{Angles, GridVec, Pose, Solidity};

/// How far below its feet a mover still carries a pawn: just past where ground holds it.
const CARRYING_REACH: f64 = 0.3;
/// A box does not turn with what pushes it, so it may need to give way by a little more than that moved.
const NUDGES: [f64; 5] = [1.0 / 64.0, 0.125, 0.5, 1.5, 4.0];

pub(super) fn carry(pawn: &mut Pawn, solids: &Solids) -> Stride {
    let (hull, mut stride) = (pawn.hull(), Stride::default());
    for (body, solidity, [before, after]) in solids.moving_near(hull.moved(pawn.origin()).grown(DVec3::ONE)) {
        let [was_inside, is_inside] = [before, after].map(|placed| {
            move |origin: DVec3| !placed.contents_in(hull.moved(origin), Contents::BLOCKS_PLAYERS).is_empty()
        });
        let origin = pawn.origin();
        let pinches = solidity == Solidity::Firm && is_inside(origin);
        if was_inside(origin) {
            stride.pinch = stride.pinch.or(pinches.then_some(Pinch { body, is_new: false }));
            continue;
        }
        let rides = pawn.on_ground && was_inside(origin - DVec3::Z * CARRYING_REACH);
        if !rides && !is_inside(origin) {
            continue;
        }

        let go = |to: DVec3| solids.sweep_without(body, hull, origin, to, Contents::BLOCKS_PLAYERS).end;
        let carried = go(after.pose.carry(&before.pose, origin));
        let nudged = NUDGES.into_iter().flat_map(|by| neighbour_steps().skip(1).map(move |step| step.as_dvec3() * by));
        let mut places = [carried].into_iter().chain(nudged.map(|nudge| go(carried + nudge))).map(GridVec::nearest);
        match places.find(|place| pawn.space(solids).fits(place.units())) {
            Some(place) => pawn.origin = place,
            None if pinches => stride.pinch = Some(Pinch { body, is_new: true }),
            None => {}
        }
        if rides && solidity == Solidity::Firm {
            stride.turn_degrees += turn_degrees(before.pose, after.pose);
        }
    }
    pawn.angles = Angles::from_degrees(pawn.angles.pitch_degrees(), pawn.angles.yaw_degrees() + stride.turn_degrees);
    stride
}

/// How far to the left a mover has turned, in whole steps of a view's yaw. Each end is rounded, and not the
/// difference, so that a rider does not drift round however long they stand.
fn turn_degrees(before: Pose, after: Pose) -> f64 {
    let yaw_of = |way: DVec3| libm::atan2(way.y, way.x).to_degrees();
    let stepped = |degrees: f64| Angles::from_degrees(0.0, degrees).yaw_degrees();
    let first = yaw_of(before.rotation * DVec3::X);
    let turn = yaw_of(after.rotation * before.rotation.conjugate() * DVec3::X);
    (stepped(first + turn) - stepped(first) + 180.0).rem_euclid(360.0) - 180.0
}
