//! Which of our classes takes the place of each of Quake II's weapons, items and monsters.

/// Our class, and how the names of those that it stands for begin. The first that fits counts.
const STAND_INS: [(&str, &[&str]); 14] = [
    ("weapon_flaregun", &["weapon_flare"]),
    ("weapon_rocketlauncher", &["weapon_rocket", "weapon_grenade", "weapon_bfg", "weapon_prox", "weapon_phalanx"]),
    ("weapon_shotgun", &["weapon_"]),
    ("ammo_flares", &["ammo_flare"]),
    ("ammo_rockets", &["ammo_rocket", "ammo_grenade", "ammo_prox", "ammo_magslug"]),
    ("ammo_shells", &["ammo_", "item_bandolier", "item_pack"]),
    ("item_health_small", &["item_health_small"]),
    ("item_health", &["item_health", "item_adrenaline", "item_ancient_head"]),
    ("item_armor_shard", &["item_armor_shard"]),
    ("item_armor_combat", &["item_"]),
    ("monster_stoker", &["monster_stoker", "monster_tank", "monster_supertank", "monster_gladiator", "monster_chick"]),
    ("monster_stoker", &["monster_boss", "monster_jorg", "monster_makron", "monster_carrier", "monster_widow"]),
    (
        "monster_scuttler",
        &[
            "monster_scuttler",
            "monster_berserk",
            "monster_mutant",
            "monster_parasite",
            "monster_brain",
            "monster_flipper",
            "monster_gekk",
            "monster_stalker",
        ],
    ),
    ("monster_sentry", &["monster_"]),
];
/// These are named like the rest, and are scenery or belong to other modes.
const STRANGERS: [&str; 4] = ["monster_commander_body", "monster_boss3_stand", "item_flag", "item_tech"];

/// The class that an entity is played as: the nearest that Sconce has, if it is a weapon, an item or a monster.
pub fn stand_in(class: &str) -> &str {
    let begins_like = |starts: &[&str]| starts.iter().any(|start| class.starts_with(start));
    let found = STAND_INS.iter().find(|(_, starts)| begins_like(starts) && !begins_like(&STRANGERS));
    found.map_or(class, |(ours, _)| ours)
}
