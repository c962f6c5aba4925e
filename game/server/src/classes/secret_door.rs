//! A door that looks like a wall: it steps back, and then slides aside.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::Stance;

use super::travel::{Pace, direction, slid};
use super::{has_flag, number_or};
use crate::events::ticks;
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

const ALWAYS_SHOOT: u32 = 1;
const FIRST_LEFT: u32 = 2;
const FIRST_DOWN: u32 = 4;
const PAUSE_SECONDS: f32 = 1.0;

pub(super) struct SecretDoor {
    ways: [Vec3; 2],
    pace: Pace,
    wait_seconds: f32,
    damage: i32,
    health: i32,
    /// What is left of its opening and closing, last first. Empty while it is shut.
    steps: Vec<Step>,
}

enum Step {
    Go(Stance),
    Pause(f32),
    Shut,
}

impl Class for SecretDoor {
    const NAMES: &'static [&'static str] = &["func_door_secret"];

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let ahead = direction(keys);
        let right = ahead.cross(Vec3::Z) * if has_flag(keys, FIRST_LEFT) { -1.0 } else { 1.0 };
        common.health = (common.targetname.is_empty() || has_flag(keys, ALWAYS_SHOOT)).into();
        Some(Self {
            ways: [if has_flag(keys, FIRST_DOWN) { Vec3::NEG_Z } else { right }, ahead],
            pace: Pace::of(keys, 50.0, f32::INFINITY),
            wait_seconds: number_or(keys, "wait", 5.0),
            damage: number_or(keys, "dmg", 2.0) as i32,
            health: common.health,
            steps: Vec::new(),
        })
    }

    fn think(&mut self, me: &mut Me) {
        match self.steps.pop() {
            Some(Step::Go(to)) => self.pace.go(me, to),
            Some(Step::Pause(seconds)) if seconds >= 0.0 => me.think_after(ticks(seconds)),
            Some(Step::Shut) => me.common_mut().health = self.health,
            _ => {}
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if matches!(signal.name.as_str(), TRIGGER | "open") {
            self.open(me);
        }
    }

    fn blocked(&mut self, me: &mut Me, player: EntityId, _: bool) {
        me.hurt(player, self.damage);
    }

    fn die(&mut self, me: &mut Me) {
        self.open(me);
    }
}

impl SecretDoor {
    fn open(&mut self, me: &mut Me) {
        use Step::{Go, Pause, Shut};
        if !self.steps.is_empty() {
            return;
        }
        let shut = me.stance();
        let back = slid(me, shut, self.ways[0], 0.0);
        let aside = slid(me, back, self.ways[1], 0.0);
        let opening = [Go(back), Pause(PAUSE_SECONDS), Go(aside), Pause(self.wait_seconds)];
        self.steps = opening.into_iter().chain([Go(back), Pause(PAUSE_SECONDS), Go(shut), Shut]).rev().collect();
        me.fire_targets();
        me.emit("open");
        self.think(me);
    }
}
