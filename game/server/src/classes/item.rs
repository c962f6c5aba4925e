//! Weapons, ammunition, health and armour, lying about.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::message::Change;
use sconce_shared::{ARMOUR, Course, Sound, Stance, TICKS_PER_SECOND, Weapon, stand_in};
use serde::{Deserialize, Serialize};

use super::{FULL_HEALTH, fire, fires, number};
use crate::events::ticks;
use crate::manual::Manual;
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

const TRIGGER_SPAWN: u32 = 1;
const DEGREES_A_SECOND: f32 = 90.0;
const FULL_ARMOUR: u32 = 100;
/// In a contest. Weapons come back sooner, as a player without one has no fight.
const RESPAWN_SECONDS: f32 = 25.0;
const WEAPON_RESPAWN_SECONDS: f32 = 8.0;

#[derive(Clone, Copy)]
enum Gift {
    Health,
    Armour,
    Rounds(&'static Weapon),
    Weapon(&'static Weapon),
}

/// Each class, what a player is told that it is, what it gives, and how much.
const ITEMS: [(&str, &str, Gift, f32); 10] = [
    ("item_health", "repair kit", Gift::Health, 25.0),
    ("item_health_small", "oil flask", Gift::Health, 5.0),
    ("item_armor_combat", "breastplate", Gift::Armour, 50.0),
    ("item_armor_shard", "armour plate", Gift::Armour, 5.0),
    ("ammo_shells", "shells", Gift::Rounds(&Weapon::SHOTGUN), 10.0),
    ("ammo_rockets", "rockets", Gift::Rounds(&Weapon::LAUNCHER), 5.0),
    ("ammo_flares", "flares", Gift::Rounds(&Weapon::FLARE_GUN), 5.0),
    (Weapon::SHOTGUN.item, Weapon::SHOTGUN.name, Gift::Weapon(&Weapon::SHOTGUN), 10.0),
    (Weapon::LAUNCHER.item, Weapon::LAUNCHER.name, Gift::Weapon(&Weapon::LAUNCHER), 5.0),
    (Weapon::FLARE_GUN.item, Weapon::FLARE_GUN.name, Gift::Weapon(&Weapon::FLARE_GUN), 8.0),
];

#[derive(Serialize, Deserialize)]
pub(super) struct Item {
    count: i32,
    /// It fires only the first time.
    has_fired: bool,
}

impl Class for Item {
    fn manuals() -> Vec<Manual> {
        let manual = |(class, _, gift, count)| {
            let (help, amount) = match gift {
                Gift::Health => ("Health, up to 100. It fires when it is first picked up.", "How much"),
                Gift::Armour => ("Armour, up to 100. It fires when it is first picked up.", "How much"),
                Gift::Rounds(_) => ("Ammunition. It fires when it is first picked up.", "How many"),
                Gift::Weapon(_) => ("A weapon. It fires when it is first picked up.", "How many rounds come with it"),
            };
            let manual = Manual::point(class, help).number("count", count, amount);
            manual.flag(TRIGGER_SPAWN, "Appears when triggered").with(fires)
        };
        ITEMS.map(manual).into()
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self { count: number(keys, "count").max(1.0) as i32, has_fired: false })
    }

    fn start(&mut self, me: &mut Me) {
        lie_waiting(me);
    }

    fn touch(&mut self, me: &mut Me, player: EntityId) {
        let Some((_, name, gift, _)) = ITEMS.into_iter().find(|(class, ..)| *class == stand_in(&me.common().classname))
        else {
            return;
        };
        let (mode, is_present) = (&me.world.setting.mode, me.is_present());
        // In co-op there is a weapon for everyone.
        let (is_contest, stays) = (mode.is_contest(), matches!(gift, Gift::Weapon(_)) && mode.shares_items());
        let Some(taker) = me.world.entities.get_mut(player).map(|it| &mut it.common).filter(|_| is_present) else {
            return;
        };
        // A level may hang on its being picked up, so one that fires is taken even if it is of no use.
        let is_taken = gift.give(taker, self.count, stays) || (!self.has_fired && !me.common().target.is_empty());
        if !is_taken {
            return;
        }
        me.world.announce(Some(player), Change::Took(name.into()));
        if !std::mem::replace(&mut self.has_fired, true) {
            fire(me);
        }
        if stays {
            return;
        }
        me.set_present(false);
        match gift {
            Gift::Weapon(_) if is_contest => me.think_after(ticks(WEAPON_RESPAWN_SECONDS)),
            // A way that only a flare can open must never be shut for want of one.
            Gift::Rounds(weapon) if *weapon == Weapon::FLARE_GUN => me.think_after(ticks(RESPAWN_SECONDS)),
            _ if is_contest => me.think_after(ticks(RESPAWN_SECONDS)),
            _ => me.send_to([me.id], &Signal::new("kill"), me.common().delay_seconds),
        }
    }

    fn think(&mut self, me: &mut Me) {
        me.set_present(true);
        me.play(Sound::new("world/respawn", 0.7, 2.0));
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == TRIGGER && !self.has_fired {
            me.set_present(true);
        }
    }
}

impl Gift {
    /// False if the player has no use for it. A weapon that `stays` is of none to one who has it.
    fn give(self, player: &mut Common, count: i32, stays: bool) -> bool {
        let before = (player.health, player.count(ARMOUR), player.pawn);
        match self {
            Self::Health => player.health = player.health.max(player.health.saturating_add(count).min(FULL_HEALTH)),
            Self::Armour => player.give(ARMOUR, count.min(FULL_ARMOUR.saturating_sub(before.1) as i32)),
            Self::Weapon(weapon) if stays && player.count(weapon.item) > 0 => {}
            Self::Weapon(weapon) | Self::Rounds(weapon) => {
                weapon.ammunition.inspect(|rounds| player.give(rounds.item, count));
                player.give(weapon.item, matches!(self, Self::Weapon(_)).into());
            }
        }
        before != (player.health, player.count(ARMOUR), player.pawn)
    }
}

/// Has an entity turn on the spot until a player touches it.
pub(super) fn lie_waiting(me: &mut Me) {
    let from = me.stance();
    let to = Stance { angles: from.angles + Vec3::Y * DEGREES_A_SECOND, ..from };
    let mut course = Course::new(me.now(), from, to, TICKS_PER_SECOND);
    course.is_endless = true;
    me.steer(course);
    me.watch(me.bounds());
}
