//! The server's console commands.

use glam::Vec3;
use sconce_shared::{CommandError, CommandHelp};
use serde::Serialize;

use crate::World;

pub(crate) const ENTITIES: CommandHelp =
    CommandHelp { usage: "entities [TEXT]", effect: "list, as JSON, the entities whose class or name contains TEXT" };

#[derive(Serialize)]
struct Listed<'a> {
    id: u64,
    classname: &'a str,
    targetname: &'a str,
    origin: Vec3,
    angles: Vec3,
    health: i32,
}

pub(crate) fn entities(world: &World, arguments: &[&str]) -> Result<String, CommandError> {
    let text = match arguments {
        [] => String::new(),
        [text] => text.to_lowercase(),
        _ => return Err(ENTITIES.misused(format!("expected at most 1 argument, got {}", arguments.len()))),
    };
    let listed = world.entities().map(|(id, entity)| {
        let common = entity.common();
        let (origin, angles, health) = (common.origin, common.angles, common.health);
        Listed { id: id.number(), classname: &common.classname, targetname: &common.targetname, origin, angles, health }
    });
    let matches = |name: &str| name.to_lowercase().contains(&text);
    let listed: Vec<_> = listed.filter(|entity| matches(entity.classname) || matches(entity.targetname)).collect();
    Ok(serde_json::to_string(&listed).expect("plain data always has a JSON form"))
}
