//! Brushes that are shot or triggered away, and may harm those near them as they go.

use sconce_formats::Entity as Keys;

use super::{has_flag, number_or};
use crate::{Class, Common, Me, Signal, TRIGGER};

const TRIGGER_SPAWN: u32 = 1;

pub(super) struct Breakable {
    damage: f64,
    is_broken: bool,
}

impl Class for Breakable {
    const NAMES: &'static [&'static str] = &["func_explosive", "func_breakable"];

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let waits_for_trigger = !common.targetname.is_empty() && !has_flag(keys, TRIGGER_SPAWN);
        let is_shootable = keys.classname() == "func_breakable" || !waits_for_trigger;
        common.health = if is_shootable { number_or(keys, "health", 100.0) as i32 } else { 0 };
        Some(Self { damage: number_or(keys, "dmg", 0.0).into(), is_broken: false })
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match signal.name.as_str() {
            TRIGGER if !me.is_present() && !self.is_broken => me.set_present(true),
            TRIGGER | "break" => self.die(me),
            _ => {}
        }
    }

    fn die(&mut self, me: &mut Me) {
        if std::mem::replace(&mut self.is_broken, true) {
            return;
        }
        me.set_present(false);
        let centre = me.bounds().center();
        let harms = me.world().players().map(|(id, pawn)| (id, self.damage - pawn.origin().distance(centre) / 2.0));
        for (player, damage) in harms.collect::<Vec<_>>() {
            me.hurt(player, damage as i32);
        }
        me.fire_targets();
        me.emit("broken");
    }
}
