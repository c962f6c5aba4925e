//! Explosions and splashes that are set off by a trigger.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::Cue;
use serde::{Deserialize, Serialize};

use super::number;
use super::travel::direction;
use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::{Class, Common, Me, Signal, TRIGGER};

/// A cue of strength 1 shows this much damage, or this many drops.
const USUAL_DAMAGE: f32 = 150.0;
const USUAL_COUNT: f32 = 32.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Blast {
    cue: Cue,
    damage: f32,
}

impl Class for Blast {
    fn manuals() -> Vec<Manual> {
        let harms = |manual: Manual| manual.key("dmg", Kind::Amount, "The damage at its middle; 1 less each 2 units");
        vec![
            Manual::point("target_explosion", "Explodes when triggered, after its delay, and then fires.").with(harms),
            Manual::point("target_splash", "Sprays along its angles when triggered.")
                .number("sounds", 1.0, "1 sparks, 2 water, 3 mud, 4 slime, 5 lava, 6 blood")
                .number("count", USUAL_COUNT, "How much")
                .with(harms),
        ]
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        let damage = number(keys, "dmg");
        let cue = if keys.classname() == "target_splash" {
            let kind = (number(keys, "sounds") as usize).clamp(1, Cue::SPLASHES.len());
            let cue = Cue::new(Cue::SPLASHES[kind - 1], Vec3::ZERO).towards(direction(keys));
            cue.with_strength(number(keys, "count") / USUAL_COUNT)
        } else {
            Cue::new(Cue::EXPLOSION, Vec3::ZERO).with_strength(strength(damage))
        };
        Some(Self { cue, damage })
    }

    fn think(&mut self, me: &mut Me) {
        let mut cue = self.cue.clone();
        cue.origin = me.center().as_vec3();
        me.show(cue);
        if self.damage > 0.0 {
            me.explode(self.damage);
        }
        me.fire_targets_now();
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == TRIGGER {
            me.think_after(ticks(me.common().delay_seconds));
        }
    }
}

/// How large an explosion looks. One that is only for show is of the usual size.
pub(super) fn strength(damage: f32) -> f32 {
    if damage > 0.0 { (damage / USUAL_DAMAGE).clamp(0.4, 3.0) } else { 1.0 }
}
