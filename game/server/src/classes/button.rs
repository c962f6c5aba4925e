//! A button, which is pressed by touch, by hand, by a shot or by a signal.

use glam::{DVec3, Vec3};
use sconce_formats::Entity as Keys;
use serde::{Deserialize, Serialize};

use super::shuttle::{Phase, Shuttle};
use super::travel::{Pace, direction, slid, slides};
use super::{number, switch};
use crate::manual::{Kind, Manual};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER, Usage};

#[derive(Serialize, Deserialize)]
pub(super) struct PushButton {
    shuttle: Shuttle,
    way: Vec3,
    lip: f32,
    health: i32,
    starts_pressed: bool,
    toggles: bool,
    feels_touch: bool,
}

impl Class for PushButton {
    fn manuals() -> Vec<Manual> {
        let help = "Slides in and fires when a player touches or uses it or, if it has a name or health, only when it \
                    is triggered or shot.";
        let manual = Pace::keys(Manual::brushes("func_button", help).with(slides), 40.0, None);
        vec![
            Shuttle::keys(manual, 3.0)
                .number("lip", 4.0, "How much of it is left standing out")
                .key("health", Kind::Amount, "The damage that presses it")
                .key("touch", Kind::Switch, "Whether a touch presses it")
                .key("toggle", Kind::Switch, "It stays in until it is pressed again, and fires both ways")
                .key("pressed", Kind::Switch, "It starts in")
                .key("pathtarget", Kind::Target, "The floor that it calls a trigger_elevator to")
                .signal("Press", "Presses it")
                .signal("Release", "Lets it out")
                .signal("UnPress", "As Release")
                .signal("Toggle", "Does the other")
                .output("OnPressed", "It is all the way in")
                .output("OnReleased", "It is all the way out"),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let mut shuttle = Shuttle::new(keys);
        let toggles = switch(keys, "toggle") == Some(true) || matches!(common.usage, Some(Usage::Toggle | Usage::Hold));
        shuttle.wait_ticks.take_if(|_| toggles);
        let is_by_hand = common.usage.is_some() && keys.get("use").is_some();
        let feels_touch =
            switch(keys, "touch").unwrap_or(common.health <= 0 && common.targetname.is_empty() && !is_by_hand);
        if feels_touch {
            common.offer_use();
        }
        Some(Self {
            shuttle,
            way: direction(keys),
            lip: number(keys, "lip"),
            health: common.health,
            starts_pressed: switch(keys, "pressed") == Some(true),
            toggles,
            feels_touch,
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
        self.press(me);
    }

    fn let_go(&mut self, me: &mut Me, _: EntityId) {
        self.shuttle.come_back(me);
    }

    fn verb(&self) -> &'static str {
        "press"
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match signal.name.as_str() {
            TRIGGER | "press" => self.press(me),
            "toggle" if !self.shuttle.is_out() => self.press(me),
            "toggle" | "release" | "unpress" => self.shuttle.come_back(me),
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
