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

type Register = fn(&mut Bus);

/// Each with the heading of its commands.
const MANAGERS: &[(&str, Register)] = &[
    ("General", sessions::register),
    ("General", accounts::register),
    ("Yourself", characters::register),
    ("General", travel::register),
    ("Yourself", belongings::register),
    ("Talk", chat::register),
    ("Company", invitations::register),
    ("Company", groups::register),
    ("Guilds", guilds::register),
    ("Fighting", duels::register),
    ("Trade", trade::register),
    ("Merchants", merchants::register),
    ("Fighting", combat::register),
    ("Fighting", spells::register),
    ("Work", work::register),
    ("Staff", spawns::register),
    ("Death", shrines::register),
    ("General", drivers::register),
    ("General", weather::register),
    ("General", gauges::register),
    ("Staff", admin::register),
    ("Staff", conduct::register),
];

pub(crate) fn all() -> Bus {
    let mut bus = Bus::default();
    for &(heading, register) in MANAGERS {
        bus.heading = heading;
        register(&mut bus);
    }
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
