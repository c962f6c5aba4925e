//! Things that tumble: crates, barrels and loose brushes.

use sconce_formats::Entity as Keys;
use sconce_shared::Solidity;
use serde::{Deserialize, Serialize};

use super::breakable::shatter;
use super::number;
use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::physics::{Hull, Rigid};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER, Usage};

/// Of a `func_object`.
const TRIGGER_SPAWN: u32 = 1;
/// The most that a player can lift, in kilograms.
const PORTABLE_MASS: f32 = 100.0;
/// Between a barrel's death and its blast, so that a row of them goes off one by one.
const FUSE_SECONDS: f32 = 0.2;

#[derive(Serialize, Deserialize)]
pub(super) struct Loose {
    rigid: Rigid,
    /// Of its blast when it breaks, and to a player whom it falls on.
    blast_damage: f32,
    falling_damage: i32,
    is_broken: bool,
}

impl Class for Loose {
    fn manuals() -> Vec<Manual> {
        let tumbles = |manual: Manual, mass, density| {
            manual
                .number("mass", mass, "In kilograms. Players carry up to 100, and push more than that slowly")
                .number("density", density, "Beside water's: below 1, it floats")
                .signal("Break", "Breaks it")
                .output("OnBroken", "It has broken, and fired")
        };
        let unbreakable = |manual: Manual| manual.key("health", Kind::Amount, "The damage that breaks it, if any does");
        let modelled = |manual: Manual| {
            let manual = manual.key("model", Kind::File, "A model to wear in place of its own");
            manual.number("scale", 1.0, "How many times its own size it is")
        };
        let object = Manual::brushes("func_object", "Brushes that fall and tumble.")
            .number("dmg", 100.0, "To a player whom it falls on")
            .flag(TRIGGER_SPAWN, "Appears when triggered");
        let barrel = Manual::point("misc_explobox", "A barrel that explodes when it is shot or triggered.")
            .number("health", 10.0, "The damage that sets it off")
            .number("dmg", 150.0, "The damage of its blast");
        vec![
            tumbles(Manual::point("misc_crate", "A crate, a metre each way."), 40.0, 0.4)
                .with(unbreakable)
                .with(modelled),
            tumbles(barrel, 60.0, 0.6).with(modelled),
            tumbles(object, 400.0, 2.0).with(unbreakable),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let (is_barrel, damage) = (keys.classname() == "misc_explobox", number(keys, "dmg"));
        let hull = if is_barrel { Hull::Cylinder } else { Hull::Own };
        let mut rigid = Rigid::new(hull, number(keys, "mass"), number(keys, "density"));
        // A `use` key is its author's say in what the use key does.
        rigid.is_portable = rigid.mass <= PORTABLE_MASS && keys.get("use").is_none();
        common.usage = common.usage.or(rigid.is_portable.then_some(Usage::Press));
        common.body.as_mut()?.solidity = Solidity::Loose;
        let (blast_damage, falling_damage) = if is_barrel { (damage, 0) } else { (0.0, damage as i32) };
        Some(Self { rigid, blast_damage, falling_damage, is_broken: false })
    }

    fn start(&mut self, me: &mut Me) {
        if me.is_present() && !me.world.loosen(me.id, self.rigid) {
            me.world.warn_of_crowd(me.id);
        }
    }

    fn think(&mut self, me: &mut Me) {
        me.set_present(false);
        shatter(me, self.rigid.mass * 2.0, self.blast_damage);
        me.fire_targets();
        me.remove();
    }

    fn touch(&mut self, me: &mut Me, player: EntityId) {
        me.hurt(player, self.falling_damage);
    }

    fn used(&mut self, _: &mut Me, _: EntityId) {}

    fn verb(&self) -> &'static str {
        if self.rigid.is_portable { "pick up" } else { "use" }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match signal.name.as_str() {
            TRIGGER if !me.is_present() => {
                me.set_present(true);
                self.start(me);
            }
            TRIGGER if self.blast_damage > 0.0 => self.die(me),
            "break" => self.die(me),
            _ => {}
        }
    }

    fn die(&mut self, me: &mut Me) {
        if !std::mem::replace(&mut self.is_broken, true) {
            me.think_after(if self.blast_damage > 0.0 { ticks(FUSE_SECONDS) } else { 1 });
        }
    }
}
