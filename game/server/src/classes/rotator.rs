//! Brushes that turn about their origin for as long as they are on: a fan, or a turntable.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::{Course, Stance, TICKS_PER_SECOND};

use super::travel::spin;
use super::{has_flag, number_or, switched};
use crate::{Class, Common, EntityId, Me, Signal};

const START_ON: u32 = 1;
const X_AXIS: u32 = 4;
const Y_AXIS: u32 = 8;

pub(super) struct Rotator {
    degrees_a_second: Vec3,
    damage: i32,
    is_on: bool,
}

impl Class for Rotator {
    const NAMES: &'static [&'static str] = &["func_rotating"];

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self {
            degrees_a_second: spin(keys, [X_AXIS, Y_AXIS]) * number_or(keys, "speed", 100.0),
            damage: number_or(keys, "dmg", 2.0) as i32,
            is_on: has_flag(keys, START_ON),
        })
    }

    fn start(&mut self, me: &mut Me) {
        let from = me.stance();
        let turn = if self.is_on { self.degrees_a_second } else { Vec3::ZERO };
        let mut course = Course::new(me.now(), from, Stance { angles: from.angles + turn, ..from }, TICKS_PER_SECOND);
        course.is_endless = true;
        me.steer(course);
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if let Some(is_on) = switched(self.is_on, signal) {
            self.is_on = is_on;
            self.start(me);
        }
    }

    fn blocked(&mut self, me: &mut Me, player: EntityId, _: bool) {
        me.hurt(player, self.damage);
    }
}
