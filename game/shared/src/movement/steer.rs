//! How a command and friction change a velocity.

use glam::DVec3;

use crate::{Command, TICK_SECONDS};

/// Top speed, in units a second.
pub const RUN_SPEED: f64 = 300.0;
/// The share of its speed that a pawn with a grip loses in a second.
const FRICTION: f64 = 6.0;
/// The same in a liquid.
const LIQUID_DRAG: f64 = 3.0;
/// Anything slower is braked as hard as this speed would be, so that it does come to rest.
const STOP_SPEED: f64 = 100.0;
/// How many times its top speed a pawn with a grip gains in a second.
const GRIP_ACCELERATION: f64 = 10.0;
/// The same in the air.
const AIR_ACCELERATION: f64 = 1.0;

/// Which way a command asks to go, if forward means `ahead`. Shorter than 1, it asks for less than top speed.
pub(super) fn wish(command: &Command, ahead: DVec3) -> DVec3 {
    let right = command.angles.heading().cross(DVec3::Z);
    ahead * command.effort().y + right * command.effort().x
}

/// The velocity after a tick of friction and of pushing towards `wish`.
pub(super) fn with_grip(velocity: DVec3, wish: DVec3, top_speed: f64) -> DVec3 {
    let (direction, speed) = velocity.normalize_and_length();
    let braked = (speed - speed.max(STOP_SPEED) * FRICTION * TICK_SECONDS).max(0.0);
    push(direction * braked, wish, top_speed, GRIP_ACCELERATION)
}

/// The same with no friction.
pub(super) fn on_ice(velocity: DVec3, wish: DVec3, top_speed: f64) -> DVec3 {
    push(velocity, wish, top_speed, GRIP_ACCELERATION)
}

/// The same with a liquid's drag.
pub(super) fn in_liquid(velocity: DVec3, wish: DVec3, top_speed: f64) -> DVec3 {
    push(velocity * (1.0 - LIQUID_DRAG * TICK_SECONDS), wish, top_speed, GRIP_ACCELERATION)
}

/// The velocity after a tick of steering towards `wish` with nothing underfoot.
pub(super) fn in_air(velocity: DVec3, wish: DVec3, top_speed: f64) -> DVec3 {
    push(velocity, wish, top_speed, AIR_ACCELERATION)
}

/// Only the speed along `wish` is capped, which is what lets a player gain speed by turning in the air.
fn push(velocity: DVec3, wish: DVec3, top_speed: f64, acceleration: f64) -> DVec3 {
    let (direction, speed) = (wish.normalize_or_zero(), top_speed * wish.length().min(1.0));
    velocity + direction * (speed - velocity.dot(direction)).clamp(0.0, acceleration * top_speed * TICK_SECONDS)
}
