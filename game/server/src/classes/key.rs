//! Keys that players pick up, and the relay that asks for one.

use std::collections::BTreeSet;

use sconce_formats::Entity as Keys;
use sconce_shared::Tick;
use sconce_shared::message::Change;
use serde::{Deserialize, Serialize};

use super::item::lie_waiting;
use super::{fire, fires};
use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

const TRIGGER_SPAWN: u32 = 1;
/// A lock says what it wants no more often than this.
const QUIET_SECONDS: f32 = 2.0;

/// Each class of key, and what a player is told that it is.
const KEYS: [(&str, &str); 9] = [
    ("key_airstrike_target", "marker"),
    ("key_blue_key", "blue key"),
    ("key_commander_head", "commander's seal"),
    ("key_data_cd", "data disc"),
    ("key_data_spinner", "data spinner"),
    ("key_pass", "pass"),
    ("key_power_cube", "power cube"),
    ("key_pyramid", "pyramid key"),
    ("key_red_key", "red key"),
];

fn name_of(item: &str) -> String {
    KEYS.iter().find(|(class, _)| item.eq_ignore_ascii_case(class)).map_or(item, |(_, name)| name).replace('_', " ")
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Key {
    /// In co-op it stays for every player, so that nobody can leave with the only one.
    takers: BTreeSet<EntityId>,
}

impl Class for Key {
    fn manuals() -> Vec<Manual> {
        let help = "A key for a trigger_key. It fires when a player picks it up.";
        let manual = |name| Manual::point(name, help).flag(TRIGGER_SPAWN, "Appears when triggered").with(fires);
        KEYS.into_iter().map(|(class, _)| manual(class)).collect()
    }

    fn spawn(_: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self::default())
    }

    fn start(&mut self, me: &mut Me) {
        lie_waiting(me);
    }

    fn touch(&mut self, me: &mut Me, player: EntityId) {
        let item = me.common().classname.clone();
        if !me.is_present() || me.world.entity(player).is_none() || !self.takers.insert(player) {
            return;
        }
        me.world.entities[player].common.give(&item, 1);
        me.world.announce(Some(player), Change::Took(name_of(&item)));
        me.tell(&format!("You have the {}.", name_of(&item)));
        if self.takers.len() == 1 {
            fire(me);
        }
        if !me.world.setting.mode.shares_items() {
            me.set_present(false);
            // It has yet to fire if it has a delay.
            me.send_to([me.id], &Signal::new("kill"), me.common().delay_seconds);
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == TRIGGER {
            me.set_present(true);
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Lock {
    item: String,
    quiet_until: Tick,
}

impl Class for Lock {
    fn manuals() -> Vec<Manual> {
        vec![
            Manual::point("trigger_key", "Fires, once, when triggered by a player who has its item, which it takes.")
                .key_or("item", Kind::Text, "key_blue_key", "A key's class, or anything that a script gives")
                .with(fires),
        ]
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self { item: keys.get("item")?.trim().into(), quiet_until: Tick::default() })
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        let player = me.activator.and_then(|id| me.world.entities.get_mut(id));
        let Some(player) = player.filter(|_| signal.name == TRIGGER && !self.item.is_empty()) else { return };
        if player.common.count(&self.item) > 0 {
            player.common.give(&std::mem::take(&mut self.item), -1);
            fire(me);
        } else if me.now() >= self.quiet_until {
            self.quiet_until = me.now().after(ticks(QUIET_SECONDS).into());
            me.tell(&format!("You need the {}.", name_of(&self.item)));
        }
    }
}
