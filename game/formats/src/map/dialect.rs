//! Maps made for Q2RTXPerimental, which say so in their first line, and count on that engine's light.

use crate::text::EntityText;

const FIRST_LINE: &str = "// Game: Q2RTXP";
/// It always has a physical sky.
const TIME_OF_DAY: &str = "10:00";
/// Its eye adapts to any darkness, so its authors make lamps far dimmer than a compiler would need.
const FACE_LIGHT_SCALE: &str = "32";

/// Gives the world of such a map the keys that it leaves unsaid.
pub fn translate(text: &str, written: &mut [EntityText]) {
    if !text.lines().next().is_some_and(|line| line.split_whitespace().eq(FIRST_LINE.split(' '))) {
        return;
    }
    for world in written.iter_mut().map(|text| &mut text.entity).filter(|it| it.classname() == "worldspawn") {
        if !world.describes_sky() {
            world.set("_time_of_day", TIME_OF_DAY);
        }
        if world.get("_surflightscale").is_none() {
            world.set("_surflightscale", FACE_LIGHT_SCALE);
        }
    }
}
