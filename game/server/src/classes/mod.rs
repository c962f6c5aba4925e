//! The classes that Sconce ships.

mod blast;
mod breakable;
mod button;
mod conveyor;
mod debris;
mod decoration;
mod door;
mod elevator;
mod ending;
mod exit;
mod field;
mod fittings;
mod item;
mod key;
mod laser;
mod lift;
mod light;
mod logic;
mod look_keys;
mod loose;
mod mark;
mod misc_model;
mod missile;
mod monster;
mod optics;
mod player;
mod quake;
mod quest;
mod rotator;
mod secret_door;
mod shuttle;
mod spawner;
mod speaker;
mod start;
mod teleporter;
mod train;
mod travel;
mod trigger;
mod wall;

pub(crate) use exit::Exit;
pub(crate) use mark::Mark;
pub(crate) use missile::{FLARE_CLASS, Launch, ROCKET_CLASS};
pub(crate) use monster::{Duty, Monster, hear_shot};
pub(crate) use player::{FULL_HEALTH, Player};
use sconce_formats::Entity as Keys;
pub(crate) use start::PlayerStart;

use crate::manual::Manual;
use crate::registry::Classes;
use crate::{Me, Signal, TRIGGER};

pub(crate) fn standard() -> Classes {
    let mut classes = Classes::default();
    classes.register::<blast::Blast>();
    classes.register::<breakable::Breakable>();
    classes.register::<button::PushButton>();
    classes.register::<conveyor::Conveyor>();
    classes.register::<debris::Debris>();
    classes.register::<decoration::Decoration>();
    classes.register::<door::Door>();
    classes.register::<elevator::Elevator>();
    classes.register::<ending::Ending>();
    classes.register::<exit::ChangeLevel>();
    classes.register::<field::Field>();
    classes.register::<field::KillBox>();
    classes.register::<fittings::Lamp>();
    classes.register::<fittings::Sconce>();
    classes.register::<item::Item>();
    classes.register::<key::Key>();
    classes.register::<key::Lock>();
    classes.register::<laser::Laser>();
    classes.register::<lift::Lift>();
    classes.register::<light::Light>();
    classes.register::<light::Ramp>();
    classes.register::<logic::Relay>();
    classes.register::<logic::Timer>();
    classes.register::<loose::Loose>();
    classes.register::<misc_model::MiscModel>();
    classes.register::<missile::Flare>();
    classes.register::<missile::Missile>();
    classes.register::<optics::Mirror>();
    classes.register::<optics::Receiver>();
    classes.register::<quake::Quake>();
    classes.register::<quest::CrossLevel>();
    classes.register::<quest::Milestone>();
    classes.register::<rotator::Rotator>();
    classes.register::<secret_door::SecretDoor>();
    classes.register::<spawner::Spawner>();
    classes.register::<speaker::Speaker>();
    classes.register::<teleporter::Teleporter>();
    classes.register::<train::Corner>();
    classes.register::<train::Train>();
    classes.register::<trigger::Trigger>();
    classes.register::<wall::Wall>();
    classes.register::<Mark>();
    classes.register::<Monster>();
    classes.register::<Player>();
    classes.register::<PlayerStart>();
    classes
}

/// A key's number, which is its manual's default if the level gives none, or else zero.
fn number(keys: &Keys, key: &str) -> f32 {
    keys.number(key).unwrap_or_default()
}

/// A key that is 1 or 0.
fn switch(keys: &Keys, key: &str) -> Option<bool> {
    keys.number(key).map(|number| number != 0.0)
}

fn has_flag(keys: &Keys, flag: u32) -> bool {
    keys.spawnflags() & flag != 0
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

/// The signals of such a thing.
fn switches(manual: Manual) -> Manual {
    manual.signal("TurnOn", "Turns it on").signal("TurnOff", "Turns it off").signal("Toggle", "Does the other")
}

fn fire(me: &mut Me) {
    me.fire_targets();
    me.emit(TRIGGER);
}

/// The output of a class that does that.
fn fires(manual: Manual) -> Manual {
    manual.output("OnTrigger", "It has fired")
}
