//! The realm's rules. A manager is a file with a `register` function, and a line below.

mod accounts;
mod admin;
mod belongings;
mod characters;
mod chat;
mod combat;
mod conduct;
mod drivers;
mod duels;
mod gauges;
mod groups;
mod guilds;
mod invitations;
mod merchants;
pub(crate) mod sessions;
mod shrines;
mod spawns;
mod spells;
mod trade;
mod travel;
mod weather;
mod work;

use serde_json::json;

use crate::bus::Bus;
use crate::turn::Turn;

pub(crate) fn all() -> Bus {
    let mut bus = Bus::default();
    let managers = [
        sessions::register,
        accounts::register,
        characters::register,
        travel::register,
        belongings::register,
        chat::register,
        invitations::register,
        groups::register,
        guilds::register,
        duels::register,
        trade::register,
        merchants::register,
        combat::register,
        spells::register,
        work::register,
        spawns::register,
        shrines::register,
        drivers::register,
        weather::register,
        gauges::register,
        admin::register,
        conduct::register,
    ];
    managers.into_iter().for_each(|register| register(&mut bus));
    bus
}

/// What the console's `realm` prints.
pub(crate) fn status(turn: &mut Turn) -> serde_json::Value {
    let players = Vec::from_iter(turn.players().map(|(_, person)| person.name.clone()));
    let (shares, walking) = drivers::census(turn);
    json!({
        "level": turn.level,
        "tick": turn.hall.now().0,
        "database": if turn.store.is_away() { "away" } else { "ok" },
        "npcs": turn.people.len() - players.len(),
        "players": players,
        "walking": walking,
        "drivers": shares,
    })
}
