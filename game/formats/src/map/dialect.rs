//! Maps made for Q2RTXPerimental, which say so in their first line, count on that engine's light, and give
//! several spawnflags other meanings. What Quake II has no flag for becomes a key.

use crate::Entity;
use crate::text::EntityText;

const FIRST_LINE: &str = "// Game: Q2RTXP";
/// It always has a physical sky.
const TIME_OF_DAY: &str = "10:00";
/// Its eye adapts to any darkness, so its authors make lamps far dimmer than a compiler would need.
const FACE_LIGHT_SCALE: &str = "32";

/// What one of their spawnflags becomes.
#[derive(Clone, Copy)]
enum Meaning {
    Flag(u32),
    /// A key that is 1 or 0.
    Key(&'static str),
    /// A value of the key `use`.
    Use(&'static str),
    /// Without it, `health` means nothing.
    Shootable,
}

use Meaning::{Flag, Key, Shootable, Use};

const OF_ALL: [(u32, Meaning); 9] = [
    (1 << 16, Use("press")),
    (1 << 17, Use("toggle")),
    (1 << 18, Use("hold")),
    (1 << 15, Use("none")),
    (1 << 19, Flag(2048)),
    (1 << 20, Flag(4096)),
    (1 << 21, Flag(256)),
    (1 << 22, Flag(512)),
    (1 << 23, Flag(1024)),
];
const OF_DOORS: &[(u32, Meaning)] = &[
    (1, Key("locked")),
    (2, Flag(1)),
    (4, Flag(2)),
    (8, Flag(4)),
    (16, Flag(8)),
    (32, Key("approach")),
    (64, Shootable),
    (128, Flag(32)),
    (1024, Flag(64)),
    (2048, Flag(128)),
    (4096, Key("both_ways")),
];
const OF_BUTTONS: &[(u32, Meaning)] =
    &[(1, Key("pressed")), (4, Key("touch")), (8, Shootable), (16, Key("toggle")), (32, Key("locked"))];
const OF_LIFTS: &[(u32, Meaning)] = &[(1, Key("lowered")), (2, Key("both_ways")), (4, Flag(1)), (8, Key("toggle"))];
const OF_ROTATORS: &[(u32, Meaning)] =
    &[(1, Flag(1)), (2, Flag(2)), (8, Flag(4)), (16, Flag(8)), (32, Flag(16)), (64, Flag(32))];
/// Those of other classes, below Quake II's bits for skill and mode, are the same in both.
const SHARED_BITS: u32 = 0xff;

/// Translates the spawnflags of such a map, and gives its world the keys that it leaves unsaid.
pub fn translate(text: &str, written: &mut [EntityText]) {
    if !text.lines().next().is_some_and(|line| line.split_whitespace().eq(FIRST_LINE.split(' '))) {
        return;
    }
    written.iter_mut().for_each(|text| translate_flags(&mut text.entity));
    written.iter_mut().map(|text| &mut text.entity).filter(|it| it.classname() == "target_laser").for_each(chain_laser);
    for world in written.iter_mut().map(|text| &mut text.entity).filter(|it| it.classname() == "worldspawn") {
        if !world.describes_sky() {
            world.set("_time_of_day", TIME_OF_DAY);
        }
        if world.get("_surflightscale").is_none() {
            world.set("_surflightscale", FACE_LIGHT_SCALE);
        }
    }
}

/// Their laser aims at its `pathtarget`, and switches its `target` after itself.
fn chain_laser(laser: &mut Entity) {
    if let Some(next) = laser.get("target") {
        laser.set("onswitched", format!("{next}.Trigger {}", laser.number("delay").unwrap_or_default().max(0.0)));
    }
    laser.set("target", laser.get("pathtarget").unwrap_or_default().to_owned());
}

fn translate_flags(entity: &mut Entity) {
    let theirs = entity.spawnflags();
    let (own, mut ours) = match entity.classname() {
        "func_door" | "func_door_rotating" => (OF_DOORS, 0),
        "func_button" => (OF_BUTTONS, 0),
        "func_plat" => (OF_LIFTS, 0),
        "func_rotating" => (OF_ROTATORS, 0),
        _ => (&[][..], theirs & SHARED_BITS),
    };
    for &(bit, meaning) in OF_ALL.iter().chain(own) {
        match (meaning, theirs & bit != 0) {
            (Flag(flag), true) => ours |= flag,
            (Key(key), is_set) => entity.set(key, u8::from(is_set).to_string()),
            (Use(way), true) => entity.set("use", way),
            (Shootable, true) if entity.get("health").is_none() => entity.set("health", "1"),
            (Shootable, false) => entity.set("health", "0"),
            _ => {}
        }
    }
    if ours != theirs {
        entity.set("spawnflags", ours.to_string());
    }
}
