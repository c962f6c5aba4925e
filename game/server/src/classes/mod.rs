//! The classes that Sconce ships.

mod breakable;
mod button;
mod door;
mod exit;
mod field;
mod lift;
mod light;
mod logic;
mod misc_model;
mod player;
mod rotator;
mod secret_door;
mod shuttle;
mod start;
mod teleporter;
mod train;
mod travel;
mod trigger;
mod wall;

pub(crate) use exit::Exit;
pub(crate) use player::Player;
use sconce_formats::Entity as Keys;
pub(crate) use start::PlayerStart;

use crate::class::Classes;
use crate::{Signal, TRIGGER};

pub(crate) fn standard() -> Classes {
    let mut classes = Classes::default();
    classes.register::<breakable::Breakable>();
    classes.register::<button::PushButton>();
    classes.register::<door::Door>();
    classes.register::<exit::ChangeLevel>();
    classes.register::<field::Field>();
    classes.register::<field::KillBox>();
    classes.register::<lift::Lift>();
    classes.register::<light::Light>();
    classes.register::<light::Ramp>();
    classes.register::<logic::Relay>();
    classes.register::<logic::Timer>();
    classes.register::<misc_model::MiscModel>();
    classes.register::<rotator::Rotator>();
    classes.register::<secret_door::SecretDoor>();
    classes.register::<teleporter::Teleporter>();
    classes.register::<train::Corner>();
    classes.register::<train::Train>();
    classes.register::<trigger::Trigger>();
    classes.register::<wall::Wall>();
    classes.register::<PlayerStart>();
    classes
}

/// A number for which zero, as in Quake II, means the default.
fn number_or(keys: &Keys, key: &str, default: f32) -> f32 {
    keys.number(key).filter(|&number| number != 0.0).unwrap_or(default)
}

/// A key that is 1 or 0.
fn switch(keys: &Keys, key: &str) -> Option<bool> {
    keys.number(key).map(|number| number != 0.0)
}

fn has_flag(keys: &Keys, flag: u32) -> bool {
    keys.spawnflags() & flag != 0
}

/// Whether the `use` key lets a player use it by hand, if there is one.
fn is_usable(keys: &Keys) -> Option<bool> {
    keys.get("use").map(|way| !["none", "0"].iter().any(|no| way.trim().eq_ignore_ascii_case(no)))
}

/// What a signal makes of something that is on or off, if it is one that switches.
fn switched(is_on: bool, signal: &Signal) -> Option<bool> {
    match signal.name.as_str() {
        TRIGGER | "toggle" => Some(!is_on),
        "turnon" => Some(true),
        "turnoff" => Some(false),
        _ => None,
    }
}
