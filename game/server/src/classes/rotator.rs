//! Brushes that turn about their origin for as long as they are on: a fan, or a turntable.

use glam::{DVec3, Vec3};
use sconce_formats::{Contents, Entity as Keys};
use sconce_shared::{Course, Stance, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use super::travel::{REVERSE, crush, crushes, spin};
use super::{has_flag, number, switched, switches};
use crate::events::harms_at;
use crate::manual::Manual;
use crate::{Class, Common, EntityId, Me, Signal};

const START_ON: u32 = 1;
const X_AXIS: u32 = 4;
const Y_AXIS: u32 = 8;
const TOUCH_PAIN: u32 = 16;
/// A player who is this near is touching it.
const GRAZE_UNITS: f64 = 1.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Rotator {
    degrees_a_second: Vec3,
    damage: i32,
    hurts: bool,
    is_on: bool,
}

impl Class for Rotator {
    fn manuals() -> Vec<Manual> {
        let help = "Brushes that turn about their origin brush while they are on: a fan, or a turntable.";
        vec![
            crushes(Manual::brushes("func_rotating", help).number("speed", 100.0, "In degrees a second"), 2.0)
                .flag(START_ON, "Starts on")
                .flag(REVERSE, "Turns the other way")
                .flag(X_AXIS, "About the X axis")
                .flag(Y_AXIS, "About the Y axis")
                .flag(TOUCH_PAIN, "Harms whoever touches it while it turns")
                .with(switches)
                .signal("Accelerate", "As TurnOn")
                .signal("Decelerate", "As TurnOff"),
        ]
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self {
            degrees_a_second: spin(keys, [X_AXIS, Y_AXIS]) * number(keys, "speed"),
            damage: number(keys, "dmg") as i32,
            hurts: has_flag(keys, TOUCH_PAIN),
            is_on: has_flag(keys, START_ON),
        })
    }

    fn start(&mut self, me: &mut Me) {
        let from = me.stance();
        let turn = if self.is_on { self.degrees_a_second } else { Vec3::ZERO };
        let mut course = Course::new(me.now(), from, Stance { angles: from.angles + turn, ..from }, TICKS_PER_SECOND);
        course.is_endless = true;
        me.steer(course);
        if self.hurts {
            me.world.feel_around(me.id, GRAZE_UNITS, false);
        }
    }

    fn touch(&mut self, me: &mut Me, player: EntityId) {
        let Some(pawn) = me.world().pawn(player).filter(|_| self.is_on && harms_at(me.now())) else { return };
        let meets = |way: DVec3| {
            let (from, solids) = (pawn.origin(), me.world().solids());
            solids.sweep(pawn.hull(), from, from + way * GRAZE_UNITS, Contents::BLOCKS_PLAYERS).body
        };
        if DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).any(|way| meets(way) == Some(me.common().body_id())) {
            me.hurt(player, self.damage);
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        let driven = matches!(signal.name.as_str(), "accelerate" | "decelerate").then(|| signal.name == "accelerate");
        if let Some(is_on) = driven.or(switched(self.is_on, signal)) {
            self.is_on = is_on;
            self.start(me);
        }
    }

    fn blocked(&mut self, me: &mut Me, victim: EntityId) {
        crush(me, victim, self.damage);
    }
}
