//! Lights that are switched and dimmed. How they look is the client's business.

use sconce_formats::{Entity as Keys, LightStyle};
use serde::{Deserialize, Serialize};

use super::{has_flag, look_keys, number, switched, switches};
use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::{Class, Common, Me, Signal, TRIGGER};

pub(super) const START_OFF: u32 = 1;
/// Of a ramp: it runs the other way each time.
const TOGGLE: u32 = 1;
const MAX_BRIGHTNESS: f32 = 100.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Light {
    brightness: f32,
}

impl Class for Light {
    fn manuals() -> Vec<Manual> {
        let manuals = [
            Manual::point("light", "A lamp. With a name, it can be switched and dimmed."),
            Manual::point("light_spotlight", "The same, shining in a cone."),
        ];
        Vec::from(manuals.map(|manual| {
            let manual =
                manual.with(look_keys::of_light).flag(START_OFF, "Starts off, if it has a name").with(switches);
            manual.with(Self::dims)
        }))
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self { brightness: (!has_flag(keys, START_OFF)).into() })
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        let dimmed = || signal.number().filter(|it| signal.name == "dim" && (0.0..=MAX_BRIGHTNESS).contains(it));
        if let Some(brightness) = switched(self.is_on(), signal).map(f32::from).or_else(dimmed) {
            self.brightness = brightness;
            me.world.set_light(me.common().index, brightness);
        }
    }
}

impl Light {
    pub fn dims(manual: Manual) -> Manual {
        manual.signal("Dim(BRIGHTNESS)", "Makes it this many times as bright as it was built")
    }

    pub fn is_on(&self) -> bool {
        self.brightness > 0.0
    }
}

/// Takes the lights that it targets from one letter of a light style to another.
#[derive(Serialize, Deserialize)]
pub(super) struct Ramp {
    ends: [f32; 2],
    ticks: u32,
    ticks_done: u32,
    toggles: bool,
}

impl Class for Ramp {
    fn manuals() -> Vec<Manual> {
        vec![
            Manual::point("target_lightramp", "Fades the lights that it targets, when triggered.")
                .key("message", Kind::Text, "Two letters, from and to: a is dark, m as built, z twice that")
                .number("speed", 1.0, "How many seconds it takes")
                .flag(TOGGLE, "Goes back the next time"),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let levels = LightStyle::new(&common.message).map(|style| Vec::from_iter(style.levels()));
        let Some(ends) = levels.and_then(|levels| <[f32; 2]>::try_from(levels).ok()) else {
            tracing::warn!("the target_lightramp at {} is left out: its \"message\" is not two letters", common.origin);
            return None;
        };
        let ticks = ticks(number(keys, "speed")).max(1);
        Some(Self { ends, ticks, ticks_done: 0, toggles: has_flag(keys, TOGGLE) })
    }

    fn think(&mut self, me: &mut Me) {
        self.ticks_done += 1;
        let [from, to] = self.ends;
        let brightness = (from + (to - from) * self.ticks_done as f32 / self.ticks as f32).max(0.0);
        let target = me.common().target.clone();
        me.send(&target, &Signal::new("dim").with_argument(brightness), 0.0);
        if self.ticks_done < self.ticks {
            me.think_after(1);
        } else if self.toggles {
            self.ends.reverse();
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == TRIGGER {
            self.ticks_done = 0;
            me.think_after(1);
        }
    }
}
