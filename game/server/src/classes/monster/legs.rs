//! How a monster gets about: the commands that it gives its pawn.

use glam::{DVec2, DVec3};
use sconce_shared::animation::Gait;
use sconce_shared::message::Order;
use sconce_shared::movement::{Pawn, RUN_SPEED, wished_way};
use sconce_shared::{Angles, Button, Command};

use super::Monster;
use crate::Me;
use crate::classes::missile::angles_of;
use crate::events::harms_at;

/// It has arrived within this distance over the ground, and this far above or below.
const ARRIVAL_UNITS: (f64, f64) = (24.0, 64.0);
/// Once a tick's searches have gone through this many floors, the rest wait. One shot can wake a whole level.
const FLOORS_A_TICK: usize = 4096;
/// Its legs only go forwards, so it stops to turn by more than this.
const MAX_VEER_DEGREES: f64 = 50.0;
/// Pawns pass through one another, so a monster steps aside from any that is this near, at up to this speed.
const ELBOW_UNITS: f64 = 36.0;
const SIDLE_SPEED: f64 = 90.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    /// It has moved for this tick. After the others, it has yet to.
    Going,
    Arrived,
    NoWay,
}

impl Monster {
    /// Takes it a tick further, as fast as the root motion of its gait goes.
    pub(super) fn go(&mut self, me: &mut Me, pawn: &Pawn, goal: DVec3, gait: Gait) -> Progress {
        let left = me.world.setting.nav_mesh().footing(goal).unwrap_or(goal) - pawn.origin();
        if left.truncate().length() < ARRIVAL_UNITS.0 && left.z.abs() < ARRIVAL_UNITS.1 {
            return Progress::Arrived;
        }
        if me.world.floors_searched >= FLOORS_A_TICK {
            self.navigator.postpone();
        }
        let advice = self.navigator.steer(me.world.setting.nav_mesh(), &me.world.solids, pawn, goal);
        me.world.floors_searched += self.navigator.effort();
        let Some(advice) = advice else { return Progress::NoWay };
        self.went_at = me.now();
        let way = wished_way(&advice);
        let angles = self.turned(pawn, if way == DVec3::ZERO { advice.angles.gaze() } else { way }, false);
        let speed = match pawn.on_ground() && !advice.acts(Button::Jump) {
            true if degrees_to(pawn, way).abs() > MAX_VEER_DEGREES => 0.0,
            true => me.world.rig(me.id).speed(gait),
            false => RUN_SPEED,
        };
        let velocity = (way * speed + sidle(me, pawn)).clamp_length_max(speed.max(SIDLE_SPEED));
        let held = [Button::Jump, Button::Crouch].into_iter().filter(|&button| advice.acts(button));
        obey(me, held.fold(moving(angles, velocity), Command::holding));
        Progress::Going
    }

    /// Turns it towards something, while it moves to its right and ahead at some units a second.
    pub(super) fn face(&self, me: &mut Me, pawn: &Pawn, way: DVec3, velocity: DVec2) {
        let command = moving(self.turned(pawn, way, true), sidle(me, pawn));
        obey(me, command.pushing(command.effort() + velocity / RUN_SPEED));
    }

    fn turned(&self, pawn: &Pawn, way: DVec3, pitches: bool) -> Angles {
        let most = self.breed().degrees_a_tick;
        let (pitch, yaw) = (pawn.angles().pitch_degrees(), pawn.angles().yaw_degrees());
        let wanted_pitch = if pitches { angles_of(way).x.into() } else { 0.0 };
        Angles::from_degrees(
            pitch + (wanted_pitch - pitch).clamp(-most, most),
            yaw + degrees_to(pawn, way).clamp(-most, most),
        )
    }
}

/// Leaves it where it stands. One that is at rest is moved only as often as it could be harmed there.
pub(super) fn rest(me: &mut Me, pawn: &Pawn) {
    let command = moving(pawn.angles(), if pawn.is_dead() { DVec3::ZERO } else { sidle(me, pawn) });
    if harms_at(me.now()) || !pawn.is_at_rest() || !command.is_idle() || me.world.mount_of(pawn, me.now()).is_some() {
        obey(me, command);
    }
}

pub(super) fn turn(me: &mut Me, pawn: &Pawn, degrees: f64) {
    let angles = Angles::from_degrees(0.0, pawn.angles().yaw_degrees() + degrees);
    obey(me, moving(angles, sidle(me, pawn)));
}

/// How far to its left a way is.
pub(super) fn degrees_to(pawn: &Pawn, way: DVec3) -> f64 {
    let degrees = f64::from(angles_of(way).y) - pawn.angles().yaw_degrees();
    if way.truncate() == DVec2::ZERO { 0.0 } else { (degrees + 180.0).rem_euclid(360.0) - 180.0 }
}

fn moving(angles: Angles, velocity: DVec3) -> Command {
    let ahead = Angles::from_degrees(0.0, angles.yaw_degrees()).gaze().truncate();
    Command::looking(angles)
        .pushing(DVec2::new(-ahead.perp_dot(velocity.truncate()), ahead.dot(velocity.truncate())) / RUN_SPEED)
}

fn sidle(me: &Me, pawn: &Pawn) -> DVec3 {
    let others = me.world.crowd.iter().filter(|(id, _)| *id != me.id);
    let pushes = others.filter(|(_, place)| place.distance_squared(pawn.origin()) < ELBOW_UNITS * ELBOW_UNITS).map(
        |(id, place)| {
            let away = (pawn.origin() - place).with_z(0.0);
            away.normalize_or(if *id < me.id { DVec3::X } else { DVec3::NEG_X }) * (1.0 - away.length() / ELBOW_UNITS)
        },
    );
    (pushes.sum::<DVec3>() * 2.0).clamp_length_max(1.0) * SIDLE_SPEED
}

fn obey(me: &mut Me, command: Command) {
    me.world.order(me.id, &Order::Move(command));
}
