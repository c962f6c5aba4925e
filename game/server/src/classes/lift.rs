//! A lift. It is built at the top, rests at the bottom, and rises when it is stepped on.

use glam::{DVec3, Vec3};
use sconce_formats::Entity as Keys;
use sconce_shared::{Course, Stance};

use super::shuttle::{Phase, Shuttle};
use super::travel::Pace;
use super::{has_flag, number_or, switch};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

const LOW_TRIGGER: u32 = 1;
/// A player must be this far in from its edge to be on it.
const MARGIN: f64 = 25.0;
/// And within this far of its top.
const HEADROOM: f64 = 8.0;

pub(super) struct Lift {
    shuttle: Shuttle,
    height: Option<f32>,
    lip: f32,
    damage: i32,
    feels_only_bottom: bool,
    /// It stays at the top until it is first triggered.
    is_held: bool,
    toggles: bool,
}

impl Class for Lift {
    const NAMES: &'static [&'static str] = &["func_plat"];

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let mut shuttle = Shuttle::new(keys, Pace::of(keys, 200.0, 50.0), 3.0);
        let toggles = switch(keys, "toggle") == Some(true);
        shuttle.wait_ticks.take_if(|_| toggles);
        Some(Self {
            shuttle,
            height: keys.number("height").filter(|&height| height != 0.0),
            lip: number_or(keys, "lip", 8.0),
            damage: number_or(keys, "dmg", 2.0) as i32,
            feels_only_bottom: has_flag(keys, LOW_TRIGGER),
            is_held: !common.targetname.is_empty() && switch(keys, "lowered") != Some(true),
            toggles,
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

    fn touch(&mut self, me: &mut Me, _: EntityId) {
        if !self.is_held && !self.toggles && self.shuttle.phase != Phase::Returning {
            self.go(me, true);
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

    fn blocked(&mut self, me: &mut Me, player: EntityId, is_new: bool) {
        me.hurt(player, self.damage);
        if is_new {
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
