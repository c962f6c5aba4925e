//! A platform that follows a path of corners, which its own lowest corner passes through.

use sconce_formats::Entity as Keys;
use sconce_shared::{Course, Stance};

use super::travel::Pace;
use super::{has_flag, number_or};
use crate::events::ticks;
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

const START_ON: u32 = 1;
const TOGGLE: u32 = 2;
const BLOCK_STOPS: u32 = 4;
/// Of a corner: a train is put there at once.
const TELEPORT: u32 = 1;

#[derive(Clone)]
pub(super) struct Corner {
    /// If negative, the train stops until it is triggered.
    wait_seconds: f32,
    /// Triggered when a train arrives.
    pathtarget: String,
    teleports: bool,
}

impl Class for Corner {
    const NAMES: &'static [&'static str] = &["path_corner"];

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        let pathtarget = keys.get("pathtarget").unwrap_or_default().into();
        Some(Self { wait_seconds: number_or(keys, "wait", 0.0), pathtarget, teleports: has_flag(keys, TELEPORT) })
    }
}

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
    const NAMES: &'static [&'static str] = &["func_train"];

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        Some(Self {
            pace: Pace::of(keys, 100.0, f32::INFINITY),
            damage: if has_flag(keys, BLOCK_STOPS) { 0 } else { number_or(keys, "dmg", 20.0) as i32 },
            toggles: has_flag(keys, TOGGLE),
            is_running: has_flag(keys, START_ON) || common.targetname.is_empty(),
            next: std::mem::take(&mut common.target),
            is_between_corners: false,
        })
    }

    fn start(&mut self, me: &mut Me) {
        if let Some((_, place, after)) = self.next_corner(me) {
            me.steer(Course::at(place));
            self.next = after;
        }
        if self.is_running {
            me.think_after(1);
        }
    }

    fn think(&mut self, me: &mut Me) {
        if std::mem::take(&mut self.is_between_corners)
            && let Some((corner, _, after)) = self.next_corner(me)
        {
            self.next = after;
            me.send(&corner.pathtarget, &Signal::new(TRIGGER), 0.0);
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
            _ => {}
        }
    }

    fn blocked(&mut self, me: &mut Me, player: EntityId, _: bool) {
        me.hurt(player, self.damage);
    }
}

impl Train {
    /// The corner, where the train is when it is there, and the name of the one after.
    fn next_corner(&self, me: &Me) -> Option<(Corner, Stance, String)> {
        let mut named = me.world().named(&self.next).filter_map(|id| me.world().entity(id));
        let (corner, common) = named.find_map(|entity| Some((entity.state::<Corner>()?, entity.common())))?;
        let origin = me.common().origin + common.origin - me.bounds().min.as_vec3();
        Some((corner.clone(), Stance { origin, ..Stance::default() }, common.target.clone()))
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
