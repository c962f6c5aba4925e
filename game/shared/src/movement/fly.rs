//! A pawn that flies where it looks, through everything.

use glam::DVec3;

use super::{Pawn, steer};
use crate::{Button, Command, GridVec, TICK_SECONDS};

pub(super) fn advance(pawn: &mut Pawn, command: &Command) {
    let wish = steer::wish(command, command.angles.gaze()) + DVec3::Z * command.axis(Button::Jump, Button::Crouch);
    pawn.velocity = GridVec::nearest(steer::with_grip(pawn.velocity(), wish, steer::RUN_SPEED));
    pawn.origin = GridVec::nearest(pawn.origin() + pawn.velocity() * TICK_SECONDS);
    pawn.crouched = false;
}
