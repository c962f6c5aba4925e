//! What a player has and how they stand, as their own client is told of it.

use std::collections::BTreeMap;

use sconce_shared::ARMOUR;
use sconce_shared::message::Change;

use super::World;
use crate::EntityId;

/// The share of each blow that armour takes, for as long as it lasts.
const ARMOUR_SHARE: f32 = 0.6;
/// How often a player is told whether they are lit.
const GLANCE_TICKS: u64 = 4;

/// What a client has last been told.
#[derive(Default)]
pub(crate) struct Told {
    inventory: BTreeMap<String, u32>,
    is_lit: Option<bool>,
}

impl World {
    /// What is left of a blow.
    pub(super) fn absorb(&mut self, id: EntityId, damage: i32) -> i32 {
        let common = &mut self.entities[id].common;
        let absorbed = ((damage as f32 * ARMOUR_SHARE) as u32).min(common.count(ARMOUR)) as i32;
        common.give(ARMOUR, -absorbed);
        damage - absorbed
    }

    pub(super) fn tell_belongings(&mut self) {
        let glances = self.tick.0.is_multiple_of(GLANCE_TICKS) && self.has_sentries;
        for id in self.members.keys().copied().collect::<Vec<_>>() {
            let is_lit = glances.then(|| self.is_lit(id));
            let (told, inventory) =
                (&mut self.presences.entry(id).or_default().told, &self.entities[id].common.inventory);
            let lit = is_lit.filter(|&is_lit| told.is_lit.replace(is_lit) != Some(is_lit)).map(Change::Lit);
            let owned = (told.inventory != *inventory).then(|| {
                told.inventory.clone_from(inventory);
                Change::Inventory(inventory.clone())
            });
            lit.into_iter().chain(owned).for_each(|change| self.announce(Some(id), change));
        }
    }
}
