//! What the things that lie about are worth to a bot. A client is told only how they look.

use sconce_shared::{ARMOUR, Shape, Weapon};

use crate::visit::Visit;

const FULL_HEALTH: f64 = 100.0;
/// It wants no more armour than this.
const ENOUGH_ARMOUR: f64 = 100.0;
/// Each is about how many seconds it is worth running for, to one who has none.
const WEAPON_WORTH: f64 = 12.0;
const HEALTH_WORTH: f64 = 16.0;
const ARMOUR_WORTH: f64 = 8.0;
const AMMUNITION_WORTH: f64 = 6.0;
/// The share of that for the small kinds.
const SCRAP_SHARE: f64 = 0.25;

/// Zero for what is not an item, or is of no use.
pub(super) fn worth(visit: &Visit, shape: &Shape) -> f64 {
    let Shape::Model { file, .. } = shape else { return 0.0 };
    let armour = visit.inventory.get(ARMOUR).copied().unwrap_or_default();
    let health = HEALTH_WORTH * lack(visit.health.into(), FULL_HEALTH);
    let armour = ARMOUR_WORTH * lack(armour.into(), ENOUGH_ARMOUR);
    match file.as_str() {
        "models/items/health.glb" => health,
        "models/items/health_small.glb" => health * SCRAP_SHARE,
        "models/items/armour.glb" => armour,
        "models/items/armour_shard.glb" => armour * SCRAP_SHARE,
        "models/items/shells.glb" => rounds_worth(visit, Weapon::SHOTGUN),
        "models/items/rockets.glb" => rounds_worth(visit, Weapon::LAUNCHER),
        file => match [Weapon::SHOTGUN, Weapon::LAUNCHER].into_iter().find(|weapon| weapon.model == file) {
            Some(weapon) if count(visit, weapon.item) == 0.0 => WEAPON_WORTH,
            Some(weapon) => rounds_worth(visit, weapon),
            None => 0.0,
        },
    }
}

fn rounds_worth(visit: &Visit, weapon: Weapon) -> f64 {
    let share = if count(visit, weapon.item) == 0.0 { SCRAP_SHARE } else { 1.0 };
    weapon.ammunition.map_or(0.0, |it| AMMUNITION_WORTH * share * lack(count(visit, it.item), f64::from(it.most) / 2.0))
}

fn count(visit: &Visit, item: &str) -> f64 {
    visit.pawn.arms().count(item).unwrap_or_default().into()
}

/// From 1 with none to 0 with enough.
fn lack(has: f64, enough: f64) -> f64 {
    (1.0 - has / enough).clamp(0.0, 1.0)
}
