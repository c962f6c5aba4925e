//! Lights that are switched and dimmed. How they look is the client's business.

use sconce_formats::Entity as Keys;

use super::{has_flag, number_or, switched};
use crate::events::ticks;
use crate::{Class, Common, Me, Signal, TRIGGER};

const START_OFF: u32 = 1;
/// Of a ramp: it runs the other way each time.
const TOGGLE: u32 = 1;
const MAX_BRIGHTNESS: f32 = 100.0;

pub(super) struct Light {
    brightness: f32,
}

impl Class for Light {
    const NAMES: &'static [&'static str] = &["light", "light_spot"];

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self { brightness: (!has_flag(keys, START_OFF)).into() })
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        let dimmed =
            || signal.argument.parse().ok().filter(|it| signal.name == "dim" && (0.0..=MAX_BRIGHTNESS).contains(it));
        if let Some(brightness) = switched(self.brightness > 0.0, signal).map(f32::from).or_else(dimmed) {
            self.brightness = brightness;
            me.world.set_light(me.common().index, brightness);
        }
    }
}

/// Takes the lights that it targets from one letter of a light style to another.
pub(super) struct Ramp {
    ends: [f32; 2],
    ticks: u32,
    ticks_done: u32,
    toggles: bool,
}

impl Class for Ramp {
    const NAMES: &'static [&'static str] = &["target_lightramp"];

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let letters = <[u8; 2]>::try_from(common.message.trim().to_ascii_lowercase().as_bytes()).ok();
        let Some(letters) = letters.filter(|letters| letters.iter().all(u8::is_ascii_lowercase)) else {
            tracing::warn!("the target_lightramp at {} is left out: its \"message\" is not two letters", common.origin);
            return None;
        };
        let ends = letters.map(|letter| f32::from(letter - b'a') / f32::from(b'm' - b'a'));
        let ticks = ticks(number_or(keys, "speed", 1.0)).max(1);
        Some(Self { ends, ticks, ticks_done: 0, toggles: has_flag(keys, TOGGLE) })
    }

    fn think(&mut self, me: &mut Me) {
        self.ticks_done += 1;
        let [from, to] = self.ends;
        let brightness = (from + (to - from) * self.ticks_done as f32 / self.ticks as f32).max(0.0);
        let target = me.common().target.clone();
        me.send(&target, &Signal { argument: brightness.to_string(), ..Signal::new("dim") }, 0.0);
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
