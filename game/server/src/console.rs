//! The server's console commands.

use glam::Vec3;
use sconce_shared::{CommandError, CommandHelp, Stance};
use serde::Serialize;

use crate::{Signal, TRIGGER, World};

pub(crate) const ENTITIES: CommandHelp =
    CommandHelp { usage: "entities [TEXT]", effect: "list, as JSON, the entities whose class or name contains TEXT" };

pub(crate) const FIRE: CommandHelp =
    CommandHelp { usage: "fire NAME [SIGNAL [ARG]]", effect: "trigger or signal the entities with a targetname" };

#[derive(Serialize)]
struct Listed<'a> {
    id: u64,
    classname: &'a str,
    targetname: &'a str,
    origin: Vec3,
    angles: Vec3,
    health: i32,
}

pub(crate) fn entities(world: &mut World, arguments: &[&str]) -> Result<String, CommandError> {
    let text = match arguments {
        [] => String::new(),
        [text] => text.to_lowercase(),
        _ => return Err(ENTITIES.misused(format!("expected at most 1 argument, got {}", arguments.len()))),
    };
    let listed = world.entities().map(|(id, entity)| {
        let common = entity.common();
        let (Stance { origin, angles }, health) = (world.stance(id).unwrap_or_default(), common.health);
        Listed { id: id.number(), classname: &common.classname, targetname: &common.targetname, origin, angles, health }
    });
    let matches = |name: &str| name.to_lowercase().contains(&text);
    let listed: Vec<_> = listed.filter(|entity| matches(entity.classname) || matches(entity.targetname)).collect();
    Ok(serde_json::to_string(&listed).expect("plain data always has a JSON form"))
}

pub(crate) fn fire(world: &mut World, arguments: &[&str]) -> Result<String, CommandError> {
    let (name, signal, argument) = match *arguments {
        [name] => (name, TRIGGER, ""),
        [name, signal] => (name, signal, ""),
        [name, signal, argument] => (name, signal, argument),
        _ => return Err(FIRE.misused(format!("expected 1 to 3 arguments, got {}", arguments.len()))),
    };
    let activator = world.players().next().map(|(id, _)| id);
    match world.signal(name, &Signal { argument: argument.into(), activator, ..Signal::new(signal) }) {
        0 => Err(FIRE.misused(format!("nothing is named {name:?}"))),
        _ => Ok(String::new()),
    }
}
