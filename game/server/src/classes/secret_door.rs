//! A door that looks like a wall: it steps back, and then slides aside.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::Stance;
use serde::{Deserialize, Serialize};

use super::travel::{Pace, crush, crushes, direction, slid, slides};
use super::{has_flag, number};
use crate::events::ticks;
use crate::manual::Manual;
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

const ALWAYS_SHOOT: u32 = 1;
const FIRST_LEFT: u32 = 2;
const FIRST_DOWN: u32 = 4;
const PAUSE_SECONDS: f32 = 1.0;

#[derive(Serialize, Deserialize)]
pub(super) struct SecretDoor {
    ways: [Vec3; 2],
    pace: Pace,
    wait_seconds: f32,
    damage: i32,
    health: i32,
    /// What is left of its opening and closing, last first. Empty while it is shut.
    steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
enum Step {
    Go(Stance),
    Pause(f32),
    Shut,
}

impl Class for SecretDoor {
    fn manuals() -> Vec<Manual> {
        let help =
            "Looks like a wall. When it is shot or, if it has a name, triggered, it steps back and slides aside.";
        vec![
            crushes(Pace::keys(Manual::brushes("func_door_secret", help).with(slides), 50.0, None), 2.0)
                .number("wait", 5.0, "Seconds before it closes. At -1 it never does")
                .flag(ALWAYS_SHOOT, "Can be shot even if it has a name")
                .flag(FIRST_LEFT, "Steps to its left first")
                .flag(FIRST_DOWN, "Steps down first")
                .signal("Open", "Opens it")
                .output("OnOpen", "It begins to open, and fires"),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let ahead = direction(keys);
        let right = ahead.cross(Vec3::Z) * if has_flag(keys, FIRST_LEFT) { -1.0 } else { 1.0 };
        common.health = (common.targetname.is_empty() || has_flag(keys, ALWAYS_SHOOT)).into();
        Some(Self {
            ways: [if has_flag(keys, FIRST_DOWN) { Vec3::NEG_Z } else { right }, ahead],
            pace: Pace::of(keys),
            wait_seconds: number(keys, "wait"),
            damage: number(keys, "dmg") as i32,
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

    fn blocked(&mut self, me: &mut Me, victim: EntityId) {
        crush(me, victim, self.damage);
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
