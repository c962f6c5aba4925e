//! What movers do to a pawn: they carry one that stands on them, and push one that is in their way.

use glam::DVec3;
use sconce_formats::Contents;

use super::{Pawn, Pinch, Stride};
use crate::GridVec;
use crate::collision::Solids;
use crate::grid::neighbour_steps;

/// How far below its feet a mover still carries a pawn: just past where ground holds it.
const CARRYING_REACH: f64 = 0.3;
/// A box does not turn with what pushes it, so it may need to give way by a little more than that moved.
const NUDGES: [f64; 5] = [1.0 / 64.0, 0.125, 0.5, 1.5, 4.0];

pub(super) fn carry(pawn: &mut Pawn, solids: &Solids) -> Stride {
    let (hull, mut stride) = (pawn.hull(), Stride::default());
    for (body, before, after) in solids.moving_near(hull.moved(pawn.origin()).grown(DVec3::ONE)) {
        let [was_inside, is_inside] = [before, after].map(|placed| {
            move |origin: DVec3| !placed.contents_in(hull.moved(origin), Contents::BLOCKS_PLAYERS).is_empty()
        });
        let origin = pawn.origin();
        if was_inside(origin) {
            stride.pinch = stride.pinch.or(is_inside(origin).then_some(Pinch { body, is_new: false }));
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
            None if is_inside(origin) => stride.pinch = Some(Pinch { body, is_new: true }),
            None => {}
        }
        if rides {
            let ahead = after.pose.rotation * before.pose.rotation.conjugate() * DVec3::X;
            stride.turn_degrees += libm::atan2(ahead.y, ahead.x).to_degrees();
        }
    }
    stride
}
