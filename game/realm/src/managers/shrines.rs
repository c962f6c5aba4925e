//! Where and when dead players return: where they choose and as soon as they may, or at home if they do not choose.

use std::collections::BTreeMap;

use glam::DVec3;
use sconce_server::EntityId;
use sconce_shared::{Panel, Tick};

use super::spawns;
use crate::bus::{Bus, Entered, For, Leaving, Slain};
use crate::fixtures::SHRINE;
use crate::turn::{self, Turn};
use crate::words::{Answer, Words, refuse_unless};

const MIN_WAIT_SECONDS: f32 = 5.0;
const MAX_WAIT_SECONDS: f32 = 60.0;

/// When each died.
#[derive(Default)]
struct Dead(BTreeMap<EntityId, Tick>);

pub(super) fn register(bus: &mut Bus) {
    bus.command(For::Players, "return [SHRINE]", "when dead, come back at a shrine, or at home", choose);
    bus.command(For::Players, "home", "make the shrine beside you your home", |turn, who, _| {
        let name = turn.fixtures_near(SHRINE, who).into_iter().next().ok_or("There is no shrine near.")?.name;
        turn.require_store()?;
        turn.person_mut(who)?.sheet.home.clone_from(&name);
        turn.save(who, move |turn| turn.tell(who, format!("Your home is now the {name}.")));
        Ok(())
    });
    bus.on(|turn, &Slain(who, _)| mourn(turn, who));
    bus.on(|turn, Leaving(who)| {
        turn.state::<Dead>().0.remove(who);
    });
    bus.on(|turn, &Entered(who)| {
        if turn.person(who).is_ok_and(|person| person.sheet.wounds >= person.full_health()) {
            drop(bring_back(turn, who, None));
        }
    });
}

fn mourn(turn: &mut Turn, who: EntityId) {
    let (true, now) = (turn.account(who).is_some(), turn.hall.now()) else { return };
    turn.state::<Dead>().0.insert(who, now);
    let shrines = turn.fixtures(SHRINE).map(|shrine| (format!("/return {}", shrine.name), ""));
    let page = Panel::new("You have died").with_rows([("/return", "at home")]).with_rows(shrines);
    turn.show_page(who, page);
    return_after(turn, who, now, MAX_WAIT_SECONDS, None);
}

fn return_after(turn: &mut Turn, who: EntityId, died: Tick, seconds: f32, shrine: Option<String>) {
    turn.after(seconds, move |turn| {
        if turn.state::<Dead>().0.get(&who) == Some(&died) {
            drop(bring_back(turn, who, shrine));
        }
    });
}

fn choose(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let (died, name) = (*turn.state::<Dead>().0.get(&who).ok_or("You are alive.")?, words.thing().ok());
    refuse_unless!(
        name.iter().all(|name| turn.fixtures(SHRINE).any(|it| it.name == *name)),
        "There is no such shrine here."
    );
    let left = died.after(turn::ticks(MIN_WAIT_SECONDS).into()).seconds() - turn.hall.now().seconds();
    if left > 0.0 {
        turn.tell(who, format!("You will return in {} seconds.", left.ceil()));
    }
    return_after(turn, who, died, left.max(0.0) as f32, name);
    Ok(())
}

fn bring_back(turn: &mut Turn, who: EntityId, shrine: Option<String>) -> Answer {
    let name = shrine.unwrap_or(turn.person(who)?.sheet.home.clone());
    let shrine = turn.fixtures(SHRINE).find(|shrine| shrine.name == name);
    let place = shrine.map_or_else(|| turn.hall.start(), |it| (it.at + DVec3::Z * spawns::STANDING_UNITS, it.yaw));
    turn.state::<Dead>().0.remove(&who);
    turn.close_page(who);
    turn.tell(who, "You live again.");
    spawns::raise(turn, who, place)
}
