//! A button, which is pressed by touch, by hand, by a shot or by a signal.

use glam::{DVec3, Vec3};
use sconce_formats::Entity as Keys;

use super::shuttle::{Phase, Shuttle};
use super::travel::{Pace, direction, slid};
use super::{is_usable, number_or, switch};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

pub(super) struct PushButton {
    shuttle: Shuttle,
    way: Vec3,
    lip: f32,
    health: i32,
    starts_pressed: bool,
    toggles: bool,
    feels_touch: bool,
    is_usable: bool,
}

impl Class for PushButton {
    const NAMES: &'static [&'static str] = &["func_button"];

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let mut shuttle = Shuttle::new(keys, Pace::of(keys, 40.0, f32::INFINITY), 3.0);
        let toggles = switch(keys, "toggle") == Some(true);
        shuttle.wait_ticks.take_if(|_| toggles);
        let feels_touch = switch(keys, "touch").unwrap_or(common.health <= 0 && common.targetname.is_empty());
        Some(Self {
            shuttle,
            way: direction(keys),
            lip: number_or(keys, "lip", 4.0),
            health: common.health,
            starts_pressed: switch(keys, "pressed") == Some(true),
            toggles,
            feels_touch,
            is_usable: is_usable(keys).unwrap_or(feels_touch),
        })
    }

    fn start(&mut self, me: &mut Me) {
        (self.shuttle.home, self.shuttle.away) = (me.stance(), slid(me, me.stance(), self.way, self.lip));
        if self.starts_pressed {
            self.shuttle.begin_away(me);
            self.shuttle.leave(me);
        }
        if self.feels_touch {
            me.watch(me.bounds().grown(DVec3::splat(0.5)));
        }
    }

    fn think(&mut self, me: &mut Me) {
        let (output, fires) = match self.shuttle.think(me) {
            Phase::Away => ("pressed", true),
            Phase::Home => ("released", self.toggles),
            _ => return,
        };
        me.common_mut().health = self.health;
        if fires {
            me.fire_targets();
        }
        me.emit(output);
    }

    fn touch(&mut self, me: &mut Me, _: EntityId) {
        if self.shuttle.phase == Phase::Home {
            self.press(me);
        }
    }

    fn used(&mut self, me: &mut Me, _: EntityId) {
        if self.is_usable {
            self.press(me);
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match signal.name.as_str() {
            TRIGGER | "press" => self.press(me),
            "release" => self.shuttle.come_back(me),
            other => self.shuttle.mind_lock(other),
        }
    }

    fn die(&mut self, me: &mut Me) {
        me.common_mut().health = self.health;
        self.press(me);
    }
}

impl PushButton {
    fn press(&mut self, me: &mut Me) {
        match self.shuttle.phase {
            _ if self.shuttle.is_locked => {}
            Phase::Away if self.toggles => self.shuttle.come_back(me),
            Phase::Home | Phase::Returning => _ = self.shuttle.leave(me),
            _ => {}
        }
    }
}
