//! A platform that follows a path of corners, which its own lowest corner passes through.

use sconce_formats::Entity as Keys;
use sconce_shared::{Course, Stance};
use serde::{Deserialize, Serialize};

use super::travel::{Pace, crush, crushes};
use super::{has_flag, number};
use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::signal::shortened;
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

const START_ON: u32 = 1;
const TOGGLE: u32 = 2;
const BLOCK_STOPS: u32 = 4;
/// Of a corner: a train is put there at once.
const TELEPORT: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Corner {
    /// If negative, the train stops until it is triggered.
    pub wait_seconds: f32,
    /// The name of the one after it. Its common `target` is what it fires.
    pub next: String,
    teleports: bool,
}

impl Class for Corner {
    fn manuals() -> Vec<Manual> {
        vec![
            Manual::point("path_corner", "A stop on a train's path, or on a monster's beat.")
                .key("target", Kind::Target, "The next")
                .key("wait", Kind::Amount, "Seconds that a train stays. At -1, until it is triggered")
                .key("pathtarget", Kind::Target, "Those that are triggered when one arrives")
                .flag(TELEPORT, "A train is put here at once"),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let next = std::mem::replace(&mut common.target, shortened(keys.get("pathtarget").unwrap_or_default()).into());
        Some(Self { wait_seconds: number(keys, "wait"), next, teleports: has_flag(keys, TELEPORT) })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Train {
    pace: Pace,
    damage: i32,
    toggles: bool,
    is_running: bool,
    /// The name of the corner that it is bound for, or will be.
    next: String,
    is_between_corners: bool,
}

impl Class for Train {
    fn manuals() -> Vec<Manual> {
        let help = "Brushes whose lowest corner follows a path. With a name, they wait to be triggered.";
        vec![
            crushes(Pace::keys(Manual::brushes("func_train", help), 100.0, None), 20.0)
                .key("target", Kind::Target, "The path_corner that it starts at")
                .flag(START_ON, "Starts even if it has a name")
                .flag(TOGGLE, "A trigger also stops it")
                .flag(BLOCK_STOPS, "Waits for what is in its way, and does no harm")
                .signal("Start", "Sets it going")
                .signal("Stop", "Halts it")
                .signal("Toggle", "Does the other")
                .signal("GoTo(CORNER)", "Sends it straight there, if it is at rest")
                .output("OnArrived", "It has reached a corner"),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        Some(Self {
            pace: Pace::of(keys),
            damage: if has_flag(keys, BLOCK_STOPS) { 0 } else { number(keys, "dmg") as i32 },
            toggles: has_flag(keys, TOGGLE),
            is_running: has_flag(keys, START_ON) || common.targetname.is_empty(),
            next: std::mem::take(&mut common.target),
            is_between_corners: false,
        })
    }

    fn start(&mut self, me: &mut Me) {
        if let Some((corner, place, _)) = self.next_corner(me) {
            me.steer(Course::at(place));
            self.next = corner.next;
        }
        if self.is_running {
            me.think_after(1);
        }
    }

    fn think(&mut self, me: &mut Me) {
        if std::mem::take(&mut self.is_between_corners)
            && let Some((corner, _, id)) = self.next_corner(me)
        {
            self.next = corner.next;
            me.fire_targets_of(id);
            me.emit("arrived");
            match corner.wait_seconds {
                ..0.0 => return self.is_running = false,
                0.0 => {}
                seconds => return me.think_after(ticks(seconds)),
            }
        }
        self.set_off(me);
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match (signal.name.as_str(), self.is_running) {
            (TRIGGER | "toggle" | "start", false) => self.set_off(me),
            (TRIGGER, true) if self.toggles => self.halt(me),
            ("toggle" | "stop", true) => self.halt(me),
            ("goto", false) if me.world().named(&signal.argument).next().is_some() => {
                self.next.clone_from(&signal.argument);
                self.set_off(me);
            }
            _ => {}
        }
    }

    fn blocked(&mut self, me: &mut Me, victim: EntityId) {
        crush(me, victim, self.damage);
    }
}

impl Train {
    /// The corner, where the train is when it is there, and the corner's id.
    fn next_corner(&self, me: &Me) -> Option<(Corner, Stance, EntityId)> {
        let mut named = me.world().named(&self.next).filter_map(|id| Some((id, me.world().entity(id)?)));
        let (id, corner, common) = named.find_map(|(id, it)| Some((id, it.state::<Corner>()?, it.common())))?;
        let origin = me.common().origin + common.origin - me.bounds().min.as_vec3();
        Some((corner.clone(), Stance { origin, ..Stance::default() }, id))
    }

    fn set_off(&mut self, me: &mut Me) {
        let Some((corner, place, _)) = self.next_corner(me) else { return self.is_running = false };
        (self.is_running, self.is_between_corners) = (true, true);
        if corner.teleports {
            me.steer(Course::at(place));
        }
        self.pace.go(me, place);
    }

    fn halt(&mut self, me: &mut Me) {
        self.is_running = false;
        me.stop_thinking();
        me.steer(Course::at(me.stance()));
    }
}
