//! A pawn that is off its feet: in a liquid, or on a ladder.

use glam::DVec3;
use sconce_formats::Contents;

use super::space::Space;
use super::{Pawn, steer};
use crate::collision::Aabb;
use crate::{Button, Command};

const SWIM_SPEED: f64 = 150.0;
/// How fast one who does nothing sinks.
const SINK_SPEED: f64 = 30.0;
const LADDER_SPEED: f64 = 200.0;
/// Sideways, so that a climber can keep to the rungs.
const LADDER_SHUFFLE_SPEED: f64 = 25.0;
/// One who looks further down than this climbs down.
const LADDER_PITCH_DEGREES: f64 = 15.0;
/// Of water that flows.
const CURRENT_SPEED: f64 = 200.0;
/// Up and ahead: a jump from water onto its bank.
const BANK_JUMP: (f64, f64) = (350.0, 50.0);
/// The bank is looked for this far ahead, solid at the first height and open from the second.
const BANK_REACH: f64 = 30.0;
const BANK_HEIGHTS: [f64; 2] = [4.0, 20.0];

/// Its velocity for this tick, if it is swimming or climbing.
pub(super) fn velocity(pawn: &Pawn, command: &Command, space: Space) -> Option<DVec3> {
    let (origin, heading) = (pawn.origin(), command.angles.heading());
    let (ahead, up) = (command.effort().y, command.axis(Button::Jump, Button::Crouch));
    let is_near_ladder = || space.solids.overlaps(space.hull.grown(heading.abs() + 1.0), origin, Contents::LADDER);
    let is_on_ladder = || is_near_ladder() && space.sweep(origin, heading).contents.contains(Contents::LADDER);
    // One who jumps, or backs away from its foot, lets go.
    if (!pawn.on_ground || ahead > 0.0) && pawn.velocity().z <= LADDER_SPEED && is_on_ladder() {
        let way = if command.angles.pitch_degrees() > LADDER_PITCH_DEGREES { -ahead } else { ahead };
        let level = steer::wish(command, heading).normalize_or_zero() * LADDER_SHUFFLE_SPEED;
        return Some(level.with_z(if ahead == 0.0 { up } else { way } * LADDER_SPEED));
    }

    let at = |offset: DVec3, wanted| space.solids.contents_in(Aabb::cube(0.01).moved(origin + offset), wanted);
    let liquid = at(DVec3::Z * (pawn.hull().min.z + pawn.eye_height()) / 2.0, Contents::LIQUID);
    if liquid.is_empty() || pawn.velocity().z > SWIM_SPEED + CURRENT_SPEED / 2.0 {
        return None;
    }
    let is_bank = |height| !at(heading * BANK_REACH + DVec3::Z * height, Contents::BLOCKS_PLAYERS).is_empty();
    let has_head_out = at(DVec3::Z * pawn.eye_height(), Contents::LIQUID).is_empty();
    if ahead > 0.0 && has_head_out && BANK_HEIGHTS.map(is_bank) == [true, false] {
        return Some(DVec3::Z * BANK_JUMP.0 + heading * BANK_JUMP.1);
    }
    let stroke = (steer::wish(command, command.angles.gaze()) + DVec3::Z * up).try_normalize();
    let wish = stroke.map_or(DVec3::NEG_Z * SINK_SPEED, |way| way * SWIM_SPEED) + current(liquid) * CURRENT_SPEED;
    Some(steer::in_liquid(pawn.velocity(), wish, wish.length().min(CURRENT_SPEED)))
}

/// The way that a liquid flows, or that a floor carries what stands on it.
pub fn current(contents: Contents) -> DVec3 {
    const WAYS: [DVec3; 6] = [DVec3::X, DVec3::Y, DVec3::NEG_X, DVec3::NEG_Y, DVec3::Z, DVec3::NEG_Z];
    let first = Contents::CURRENT.bits().trailing_zeros();
    (first..).zip(WAYS).filter(|(bit, _)| contents.bits() >> bit & 1 == 1).map(|(_, way)| way).sum()
}
