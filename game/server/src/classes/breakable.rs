//! Brushes that are shot or triggered to pieces, and may harm what is near them as they go.

use sconce_formats::Entity as Keys;
use sconce_shared::Cue;
use serde::{Deserialize, Serialize};

use super::{debris, has_flag, number};
use crate::manual::{Kind, Manual};
use crate::{Class, Common, Me, Signal, TRIGGER};

const TRIGGER_SPAWN: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Breakable {
    damage: f32,
    mass: f32,
    health: i32,
    is_broken: bool,
}

impl Class for Breakable {
    fn manuals() -> Vec<Manual> {
        let explosive = "Brushes that break and fire when they are shot or, if they have a name, only when triggered.";
        let breakable = "Brushes that break and fire when they are shot or triggered.";
        let manuals = [Manual::brushes("func_explosive", explosive), Manual::brushes("func_breakable", breakable)];
        Vec::from(manuals.map(|manual| {
            manual
                .number("health", 100.0, "The damage that breaks it")
                .key("dmg", Kind::Amount, "The damage of its blast, if it has one")
                .number("mass", 75.0, "It leaves a piece of debris for each 12")
                .flag(TRIGGER_SPAWN, "Appears when first triggered")
                .signal("Break", "Breaks it, as Explode does")
                .signal("Explode", "Breaks it")
                .signal("Revive", "Makes it whole again")
                .output("OnBroken", "It has broken")
        }))
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let waits_for_trigger = !common.targetname.is_empty() && !has_flag(keys, TRIGGER_SPAWN);
        if waits_for_trigger && keys.classname() == "func_explosive" {
            common.health = 0;
        }
        Some(Self { damage: number(keys, "dmg"), mass: number(keys, "mass"), health: common.health, is_broken: false })
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match signal.name.as_str() {
            TRIGGER if !me.is_present() && !self.is_broken => me.set_present(true),
            TRIGGER | "break" | "explode" => self.die(me),
            "revive" if std::mem::take(&mut self.is_broken) => {
                me.common_mut().health = self.health;
                me.set_present(true);
            }
            _ => {}
        }
    }

    fn die(&mut self, me: &mut Me) {
        if std::mem::replace(&mut self.is_broken, true) {
            return;
        }
        me.common_mut().health = 0;
        me.set_present(false);
        shatter(me, self.mass, self.damage);
        me.fire_targets();
    }
}

/// All that comes of an entity's breaking, but for its going and its firing.
pub(super) fn shatter(me: &mut Me, mass: f32, damage: f32) {
    if damage > 0.0 {
        me.show(Cue::new(Cue::EXPLOSION, me.center().as_vec3()).with_strength(super::blast::strength(damage)));
        me.explode(damage);
    }
    debris::scatter(me, mass, damage);
    me.emit("broken");
}
