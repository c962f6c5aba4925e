//! The small window that a player always has: their mana, what they are about, their foe, and their group.

use std::collections::BTreeMap;

use sconce_server::EntityId;
use sconce_shared::Panel;

use super::{combat, groups};
use crate::bus::{Begun, Bus, Leaving};
use crate::turn::Turn;

const NAME: &str = "gauge";
const REFRESH_SECONDS: f32 = 0.25;

/// What each was last sent.
#[derive(Default)]
struct Shown(BTreeMap<EntityId, Panel>);

pub(super) fn register(bus: &mut Bus) {
    bus.on(|turn, Begun| turn.every(REFRESH_SECONDS, refresh));
    bus.on(|turn, &Leaving(who)| {
        turn.state::<Shown>().0.remove(&who);
        turn.show(who, NAME, None);
    });
}

fn refresh(turn: &mut Turn) {
    for who in Vec::from_iter(turn.players().map(|(who, _)| who)) {
        let gauge = gauge(turn, who);
        if turn.state::<Shown>().0.insert(who, gauge.clone()).as_ref() != Some(&gauge) {
            turn.show(who, NAME, Some(gauge));
        }
    }
}

fn gauge(turn: &mut Turn, who: EntityId) -> Panel {
    let others = combat::quarry(turn, who).into_iter().chain(groups::members(turn, who)).filter(|other| *other != who);
    let health =
        |other| (turn.name(other), format!("{} / {}", turn.health(other).max(0), turn.people[&other].full_health()));
    let person = &turn.people[&who];
    let mut gauge = Panel::new(&person.name)
        .with_rows([("mana", format!("{} / {}", person.mana(), person.full_mana()))])
        .with_rows(person.boons.iter().map(|boon| (&boon.spell, "")))
        .with_rows(others.map(health))
        .with_footer(person.effort.as_ref().map_or("", |effort| &effort.what));
    gauge.is_gauge = true;
    gauge
}
