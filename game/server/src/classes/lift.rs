//! A lift. It is built at the top, rests at the bottom, and rises when it is stepped on.

use glam::{DVec3, Vec3};
use sconce_formats::Entity as Keys;
use sconce_shared::{Course, Stance, Tick};
use serde::{Deserialize, Serialize};

use super::Monster;
use super::shuttle::{Phase, Shuttle};
use super::travel::{Pace, crushes};
use super::{has_flag, number, switch};
use crate::manual::{Kind, Manual};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

const LOW_TRIGGER: u32 = 1;
/// A player must be this far in from its edge to be on it.
const MARGIN: f64 = 25.0;
/// And within this far of its top.
const HEADROOM: f64 = 8.0;
/// One who has been out of its shaft for this long, which is more than a jump takes, has come to it anew.
const ABSENCE_TICKS: u64 = 30;

#[derive(Serialize, Deserialize)]
pub(super) struct Lift {
    shuttle: Shuttle,
    height: Option<f32>,
    lip: f32,
    damage: i32,
    feels_only_bottom: bool,
    /// It stays at the top until it is first triggered.
    is_held: bool,
    toggles: bool,
    both_ways: bool,
    /// Until then, a touch is by someone who has not left.
    occupied_until: Tick,
}

impl Class for Lift {
    fn manuals() -> Vec<Manual> {
        let help = "A lift. It is built at the top, rests at the bottom, and rises when it is stepped on. With a name, it \
                    stays at the top until it is triggered.";
        let manual = crushes(Pace::keys(Manual::brushes("func_plat", help), 200.0, Some(50.0)), 2.0);
        vec![
            Shuttle::keys(manual, 3.0)
                .key("height", Kind::Number, "How far it goes, if that is not its own height less its lip")
                .number("lip", 8.0, "How much of it is left standing out at the bottom")
                .key("toggle", Kind::Switch, "Only signals move it")
                .key("both_ways", Kind::Switch, "Stepping on sends it to its other end, from either")
                .key("lowered", Kind::Switch, "It starts at the bottom even if it has a name")
                .flag(LOW_TRIGGER, "Feels players only at the bottom")
                .signal("Raise", "Sends it up")
                .signal("Lower", "Sends it down")
                .signal("Toggle", "Does the other")
                .output("OnTop", "It has reached the top")
                .output("OnBottom", "It has reached the bottom"),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let mut shuttle = Shuttle::new(keys);
        let toggles = switch(keys, "toggle") == Some(true);
        let both_ways = switch(keys, "both_ways") == Some(true);
        shuttle.wait_ticks.take_if(|_| toggles);
        Some(Self {
            shuttle,
            height: keys.number("height").filter(|&height| height != 0.0),
            lip: number(keys, "lip"),
            damage: number(keys, "dmg") as i32,
            feels_only_bottom: has_flag(keys, LOW_TRIGGER) && !both_ways,
            is_held: !common.targetname.is_empty() && switch(keys, "lowered") != Some(true),
            toggles,
            both_ways,
            occupied_until: Tick::default(),
        })
    }

    fn start(&mut self, me: &mut Me) {
        let (top, bounds) = (me.stance(), me.bounds());
        let height = self.height.unwrap_or(bounds.size().z as f32 - self.lip);
        (self.shuttle.home, self.shuttle.away) = (Stance { origin: top.origin - Vec3::Z * height, ..top }, top);
        if self.is_held {
            self.shuttle.begin_away(me)
        } else {
            me.steer(Course::at(self.shuttle.home))
        }

        let mut shaft = bounds.grown(-(bounds.size() / 2.0).min(DVec3::splat(MARGIN)));
        shaft.min.z = bounds.max.z - f64::from(height);
        shaft.max.z = if self.feels_only_bottom { shaft.min.z } else { bounds.max.z } + HEADROOM;
        me.watch(shaft);
    }

    fn think(&mut self, me: &mut Me) {
        match self.shuttle.think(me) {
            Phase::Away => me.emit("top"),
            Phase::Home => me.emit("bottom"),
            _ => {}
        }
    }

    fn touch_monster(&mut self, me: &mut Me, monster: EntityId) {
        if Monster::is_going(me.world, monster) {
            self.touch(me, monster);
        }
    }

    fn touch(&mut self, me: &mut Me, _: EntityId) {
        let is_new = std::mem::replace(&mut self.occupied_until, me.now().after(ABSENCE_TICKS)) <= me.now();
        match self.shuttle.phase {
            Phase::Home | Phase::Away if self.both_ways && is_new => self.go(me, !self.shuttle.is_out()),
            Phase::Home if self.both_ways => {}
            Phase::Home | Phase::Away if !self.is_held && !self.toggles => self.go(me, true),
            _ => {}
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match signal.name.as_str() {
            TRIGGER | "toggle" => self.go(me, !self.shuttle.is_out()),
            "raise" => self.go(me, true),
            "lower" => self.go(me, false),
            other => self.shuttle.mind_lock(other),
        }
    }

    fn blocked(&mut self, me: &mut Me, victim: EntityId) {
        me.hurt(victim, self.damage);
        if matches!(self.shuttle.phase, Phase::Leaving | Phase::Returning) {
            self.go(me, !self.shuttle.is_out());
        }
    }
}

impl Lift {
    fn go(&mut self, me: &mut Me, up: bool) {
        if !self.shuttle.is_locked {
            self.is_held = false;
            if up {
                self.shuttle.leave(me);
            } else {
                self.shuttle.come_back(me);
            }
        }
    }
}
