//! The server's console commands.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::message::{MAX_CHAT_CHARACTERS, as_line};
use sconce_shared::{ARMOUR, CommandError, CommandHelp, Stance, Weapon};
use serde::Serialize;
use serde_json::json;

use crate::{Signal, TRIGGER, World};

type Outcome = Result<String, CommandError>;
type Action = fn(&mut World, &CommandHelp, &[&str]) -> Outcome;

const COMMANDS: [(&str, &str, Action); 6] = [
    ("entities [TEXT]", "list, as JSON, the entities whose class or name contains TEXT", entities),
    ("fire NAME [SIGNAL [ARG]]", "trigger or signal the entities with a targetname", fire),
    ("give ITEM", "give the player an item, such as weapon_shotgun or key_pass, or `all`", give),
    ("lua CODE", "run Lua in the level's script, and print what it returns", lua),
    ("progress", "print, as JSON, the secrets, goals, help and the player's items", progress),
    ("announce TEXT", "say something to every player, as the server", announce),
];

pub(crate) fn help() -> Vec<CommandHelp> {
    COMMANDS.into_iter().map(|(usage, effect, _)| CommandHelp { usage, effect }).collect()
}

pub(crate) fn find(name: &str) -> Result<(CommandHelp, Action), CommandError> {
    let found = help().into_iter().zip(COMMANDS).find(|(help, _)| help.name() == name);
    found.map(|(help, (.., action))| (help, action)).ok_or_else(|| CommandError::Unknown(name.into()))
}

#[derive(Serialize)]
struct Listed<'a> {
    id: u64,
    classname: &'a str,
    targetname: &'a str,
    origin: Vec3,
    angles: Vec3,
    health: i32,
}

fn entities(world: &mut World, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let text = match arguments {
        [] => String::new(),
        [text] => text.to_lowercase(),
        _ => return Err(help.misused(format!("expected at most 1 argument, got {}", arguments.len()))),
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

fn fire(world: &mut World, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let (name, signal, argument) = match *arguments {
        [name] => (name, TRIGGER, ""),
        [name, signal] => (name, signal, ""),
        [name, signal, argument] => (name, signal, argument),
        _ => return Err(help.misused(format!("expected 1 to 3 arguments, got {}", arguments.len()))),
    };
    match world.signal(name, &Signal::new(signal).with_argument(argument)) {
        0 => Err(help.misused(format!("nothing is named {name:?}"))),
        _ => Ok(String::new()),
    }
}

fn give(world: &mut World, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [item] = arguments else { return Err(help.misused("expected one item")) };
    let (player, _) = world.players().next().ok_or_else(|| CommandError::Failed("there is no player".into()))?;
    let common = &mut world.entities[player].common;
    if item.eq_ignore_ascii_case("all") {
        let rounds = Weapon::ALL.iter().filter_map(|weapon| weapon.ammunition).map(|it| (it.item, it.most.into()));
        let weapons = Weapon::ALL.iter().map(|weapon| (weapon.item, 1));
        rounds.chain(weapons).chain([(ARMOUR, 100)]).for_each(|(item, count)| common.give(item, count));
    } else if ["weapon_", "ammo_", "item_"].iter().any(|start| item.starts_with(start)) {
        let keys = Keys::new(item).with_vector("origin", common.origin);
        world.spawn(&keys);
    } else {
        common.give(item, 1);
    }
    Ok(String::new())
}

fn lua(world: &mut World, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    if arguments.is_empty() {
        return Err(help.misused("expected some code"));
    }
    world.run_lua(&arguments.join(" ")).map_err(CommandError::Failed)
}

fn progress(world: &mut World, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let [] = help.numbers(arguments)?;
    let items = world.players().next().map(|(id, _)| &world.entities[id].common.inventory);
    let (secrets, goals) = (world.progress.secrets, world.progress.goals);
    Ok(json!({ "secrets": secrets, "goals": goals, "help": world.unit.help, "items": items }).to_string())
}

fn announce(world: &mut World, help: &CommandHelp, arguments: &[&str]) -> Outcome {
    let text = Some(as_line(&arguments.join(" "), MAX_CHAT_CHARACTERS)).filter(|text| !text.is_empty());
    world.say(None, text.ok_or_else(|| help.misused("expected some words"))?, false);
    Ok(String::new())
}
