//! A pawn on foot: it runs, crouches, jumps, falls and climbs stairs.

use glam::DVec3;
use sconce_formats::SurfaceFlags;

use super::slide::{MIN_GROUND_NORMAL_Z, Steep, slide};
use super::space::Space;
use super::{GRAVITY, Motion, Pawn, STANDING_HULL, Stride, steer, swim};
use crate::collision::Solids;
use crate::{Button, Command, GridVec, TICK_SECONDS};

/// Top speed while crouched, in units a second.
const CROUCH_SPEED: f64 = 100.0;
/// The upward speed of a jump, which under this gravity rises 45.6 units.
const JUMP_SPEED: f64 = 270.0;
/// Bounds a fall that never ends, and with it the length of a sweep.
const MAX_FALL_SPEED: f64 = 4000.0;
/// The highest stair that is walked up, or down without leaving the ground.
pub(crate) const STAIR_HEIGHT: f64 = 18.0;
/// How far below its feet ground still holds a pawn.
const GROUND_REACH: f64 = 0.25;
/// A pawn that rises faster than this skims a slope instead of landing on it.
const MAX_LANDING_RISE: f64 = 180.0;
/// A stair must take a pawn this much farther than sliding does, so that rounding never picks it on the flat.
const MIN_STAIR_GAIN: f64 = 0.01;
/// How far a pawn is pushed down to see if it is wedged: farther than gravity takes one from rest in a tick.
const WEDGE_PUSH: f64 = 1.0;
/// On any slope too steep to stand on, a box sinks by more than this share of a push.
const MIN_SLIP: f64 = 0.45;

/// Where a pawn stands, and on what slope.
#[derive(Clone, Copy)]
pub(super) struct Footing {
    origin: DVec3,
    normal: DVec3,
}

pub(super) fn advance(pawn: &mut Pawn, command: &Command, solids: &Solids) -> Stride {
    let lacks_headroom = || !Space::new(solids, STANDING_HULL).fits(pawn.origin());
    pawn.crouched = command.acts(Button::Crouch) || (pawn.crouched && lacks_headroom());
    let space = pawn.space(solids).for_leaving(pawn.origin());
    let Some(from) = space.room_near(pawn.origin) else {
        (pawn.velocity, pawn.on_ground) = (GridVec::default(), false);
        return Stride::default();
    };

    let jumps = takes_jump(pawn, command);
    let running = pawn.on_ground && !jumps;
    let wish = steer::wish(command, command.angles.heading());
    let top_speed = if pawn.crouched { CROUCH_SPEED } else { steer::RUN_SPEED };
    let (origin, velocity) = (from.units(), pawn.velocity());
    let afloat = swim::velocity(pawn, command, space);
    let (mut end, ground, stair_height) = if let Some(velocity) = afloat {
        fall(space, Motion { origin, velocity }, 0.0)
    } else if running {
        let floor = space.sweep(origin, DVec3::NEG_Z * GROUND_REACH);
        let steer = if floor.surface.contains(SurfaceFlags::SLICK) { steer::on_ice } else { steer::with_grip };
        let conveyed =
            swim::current(floor.contents).with_z(0.0) * f64::from(solids.belt_speed(floor.body)) * TICK_SECONDS;
        let origin = if conveyed == DVec3::ZERO { origin } else { space.sweep(origin, conveyed).end };
        run(space, Motion { origin, velocity: steer(velocity, wish, top_speed) })
    } else {
        let velocity = if jumps { velocity.with_z(JUMP_SPEED) } else { velocity };
        let gravity = GRAVITY * (1.0 + f64::from(pawn.extra_gravity_percent) / 100.0);
        fall(space, Motion { origin, velocity: steer::in_air(velocity, wish, top_speed) }, gravity)
    };
    let leaves_ground = afloat.is_some_and(|velocity| velocity.z > 0.0 && end.origin.z > origin.z);
    let ground = ground.filter(|_| !leaves_ground);
    let landing_speed = if ground.is_some() && afloat.is_none() { (-velocity.z).max(0.0) } else { 0.0 };

    if let Some(ground) = ground {
        end = Motion { origin: ground.origin, velocity: end.velocity.with_z(0.0) };
    }
    pawn.on_ground = ground.is_some();
    pawn.origin = space.round(end.origin).unwrap_or(from);
    pawn.velocity = GridVec::nearest(end.velocity);
    Stride { stair_height, landing_speed, ..Stride::default() }
}

/// One press is one jump. A press in mid-air that is still held on landing jumps then.
fn takes_jump(pawn: &mut Pawn, command: &Command) -> bool {
    pawn.jump_spent &= command.held.contains(Button::Jump) && !command.pressed.contains(Button::Jump);
    let jumps = pawn.on_ground && command.acts(Button::Jump) && !pawn.jump_spent;
    pawn.jump_spent |= jumps;
    jumps
}

/// A tick along the ground, which it keeps to down slopes and stairs. Also gives the height of a stair taken.
fn run(space: Space, start: Motion) -> (Motion, Option<Footing>, f64) {
    let slid = slide(space, start, Steep::Blocks);
    let end = over_stair(space, start, slid, Steep::Blocks).unwrap_or(slid);
    let ground = ground_within(space, end.origin, STAIR_HEIGHT).or_else(|| footing(space, end.origin));
    let stair_height = ground.map_or(0.0, |ground| (ground.origin - start.origin).dot(ground.normal) / ground.normal.z);
    (end, ground, stair_height)
}

/// A tick in the air, where a ledge can be caught as a stair is. Also gives the height gained by that.
fn fall(space: Space, start: Motion, gravity: f64) -> (Motion, Option<Footing>, f64) {
    // Half of gravity before the move and half after follows the parabola exactly.
    let pull = |velocity: DVec3| velocity.with_z((velocity.z - gravity * TICK_SECONDS / 2.0).max(-MAX_FALL_SPEED));
    let start = Motion { velocity: pull(start.velocity), ..start };
    let slid = slide(space, start, Steep::Deflects);
    let end = over_stair(space, start, slid, Steep::Deflects).unwrap_or(slid);
    let ground = if end.velocity.z > MAX_LANDING_RISE { None } else { footing(space, end.origin) };
    (Motion { velocity: pull(end.velocity), ..end }, ground, end.origin.z - slid.origin.z)
}

/// The same move made from a stair higher and then lowered, if that ends on ground and gets farther than `slid` did.
fn over_stair(space: Space, start: Motion, slid: Motion, steep: Steep) -> Option<Motion> {
    if slid.velocity.truncate() == start.velocity.truncate() {
        return None;
    }
    let raised = space.sweep(start.origin, DVec3::Z * STAIR_HEIGHT).end;
    let across = slide(space, Motion { origin: raised, velocity: start.velocity.with_z(0.0) }, steep);
    let ground = ground_within(space, across.origin, raised.z - start.origin.z + GROUND_REACH)?;
    let progress = |end: DVec3| (end - start.origin).truncate().length();
    let stepped = Motion { origin: ground.origin, velocity: across.velocity.with_z(slid.velocity.z) };
    (progress(ground.origin) > progress(slid.origin) + MIN_STAIR_GAIN).then_some(stepped)
}

/// The first thing within `depth` below, if it can be stood on.
fn ground_within(space: Space, origin: DVec3, depth: f64) -> Option<Footing> {
    let sweep = space.sweep(origin, DVec3::NEG_Z * depth);
    sweep.normal.filter(|normal| normal.z >= MIN_GROUND_NORMAL_Z).map(|normal| Footing { origin: sweep.end, normal })
}

/// What holds a pawn up. Steep slopes do if it is wedged between them, or it could never jump out.
pub(super) fn footing(space: Space, origin: DVec3) -> Option<Footing> {
    let normal = space.sweep(origin, DVec3::NEG_Z * WEDGE_PUSH).normal?;
    if normal.z >= MIN_GROUND_NORMAL_Z {
        return ground_within(space, origin, GROUND_REACH);
    }
    let pushed = slide(space, Motion { origin, velocity: DVec3::NEG_Z * WEDGE_PUSH / TICK_SECONDS }, Steep::Deflects);
    (origin.z - pushed.origin.z < MIN_SLIP * WEDGE_PUSH).then_some(Footing { origin, normal: DVec3::Z })
}
