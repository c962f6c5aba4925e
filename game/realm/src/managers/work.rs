//! Gathering, and crafting at a station. A recipe's makings are taken in the same change that gives what it makes.

use std::collections::BTreeSet;
use std::sync::Arc;

use sconce_server::EntityId;
use sconce_server::service::Call;
use sconce_shared::{Cue, Panel};

use crate::bag::Bag;
use crate::bus::{Begun, Bus, For};
use crate::fixtures::{Found, RESOURCE, STATION};
use crate::keeping::Deal;
use crate::lore::{self, Recipe};
use crate::turn::Turn;
use crate::words::{Answer, Words, refuse_unless};

/// Each level of a skill makes its work quicker by this share.
const HASTE: f32 = 0.05;

/// The resources that have yet to grow back.
#[derive(Default)]
struct Spent(BTreeSet<EntityId>);

pub(super) fn register(bus: &mut Bus) {
    bus.command(For::TheLiving, "gather", "gather from what is beside you, as the use key would", |turn, who, _| {
        let near = turn.fixtures_near(RESOURCE, who).into_iter().find(|it| !turn.state::<Spent>().0.contains(&it.id));
        gather(turn, who, near.ok_or("There is nothing to gather within reach.")?)
    });
    bus.command(For::TheLiving, "craft RECIPE", "make something, at its station", craft);
    bus.command(For::Players, "recipes", "list what can be made", |turn, who, _| recipes(turn, who));
    bus.on(|turn, Begun| warn_of_strays(turn));
    bus.on_call(|turn, call| {
        let &Call::Used(id, who) = call else { return };
        let answer = match (turn.fixture(RESOURCE, id), turn.fixture(STATION, id)) {
            (Some(found), _) => For::TheLiving.admit(turn, who).and_then(|()| gather(turn, who, found)),
            (_, Some(_)) => recipes(turn, who),
            _ => Ok(()),
        };
        turn.answer(who, answer);
    });
}

/// Other levels of the realm may have other stations, so that is no error.
fn warn_of_strays(turn: &Turn) {
    let stations = BTreeSet::from_iter(turn.fixtures(STATION).map(|station| station.name));
    for (name, recipe) in
        turn.lore.recipes.iter().filter(|(_, it)| !stations.is_empty() && !stations.contains(&it.station))
    {
        tracing::warn!("realm/recipes.toml: [{name}] is made at a {:?}, and this level has none", recipe.station);
    }
    for Found { name, .. } in turn.fixtures(RESOURCE).filter(|it| !turn.lore.resources.contains_key(&it.name)) {
        tracing::warn!("this level has a {RESOURCE} called {name:?}, which is not in realm/resources.toml");
    }
}

fn seconds_for(turn: &Turn, who: EntityId, skill: &str, seconds: f32) -> Answer<f32> {
    turn.require_store()?;
    Ok(seconds / (1.0 + HASTE * turn.person(who)?.skill(skill) as f32))
}

fn gather(turn: &mut Turn, who: EntityId, Found { id, name, at, .. }: Found) -> Answer {
    let lore = Arc::clone(&turn.lore);
    let resource = lore.resources.get(&name).ok_or(format!("Nothing can be got from the {name:.40}."))?;
    let seconds = seconds_for(turn, who, &resource.skill, resource.seconds.0)?;
    turn.begin_effort(who, format!("gathering from the {name}"), seconds, move |turn| {
        let resource = &lore.resources[&name];
        refuse_unless!(!turn.state::<Spent>().0.contains(&id), "Someone has been quicker.");
        turn.practise(who, &resource.skill, 3);
        turn.settle([Deal::new(
            who,
            Bag::default(),
            resource.gives.clone(),
            format!("You gather {}.", resource.gives),
        )])?;
        turn.perform(at, None, "player/pick_up");
        set_spent(turn, id, true);
        turn.after(resource.regrows.0, move |turn| set_spent(turn, id, false));
        Ok(())
    })
}

fn set_spent(turn: &mut Turn, id: EntityId, is_spent: bool) {
    let spent = &mut turn.state::<Spent>().0;
    let is_changed = if is_spent { spent.insert(id) } else { spent.remove(&id) };
    if let Some(mut body) = turn.hall.entity(id).and_then(|it| it.common().body.clone()).filter(|_| is_changed) {
        body.is_present = !is_spent;
        turn.hall.set_body(id, body);
    }
}

fn recipes(turn: &mut Turn, who: EntityId) -> Answer {
    let needs = |it: &Recipe| if it.level > 0 { format!(", {} {}", it.skill, it.level) } else { String::new() };
    let rows = turn.lore.recipes.iter().map(|(name, it)| (format!("{name} ({}{})", it.station, needs(it)), &it.takes));
    let page = Panel::new("Recipes").with_rows(rows).with_footer("/craft RECIPE");
    turn.show_page(who, page);
    Ok(())
}

fn craft(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let lore = Arc::clone(&turn.lore);
    let (count, typed) = words.amount()?;
    refuse_unless!(count == 1, "Things are made one at a time.");
    let (name, recipe) = lore::find(&lore.recipes, "recipe", &typed)?;
    let station = turn.fixtures_near(STATION, who).into_iter().find(|station| station.name == recipe.station);
    let at = station.ok_or(format!("That is made at a {}.", recipe.station))?.at + glam::DVec3::Z * 36.0;
    refuse_unless!(
        turn.person(who)?.skill(&recipe.skill) >= recipe.level,
        "That takes {} {}.",
        recipe.skill,
        recipe.level
    );
    turn.person(who)?.bag.exchanged(&recipe.takes, &recipe.makes)?;
    let (seconds, skill) = (seconds_for(turn, who, &recipe.skill, recipe.seconds.0)?, recipe.skill.clone());
    let deal = Deal::new(who, recipe.takes.clone(), recipe.makes.clone(), format!("You make {}.", recipe.makes));
    turn.begin_effort(who, format!("making {name}"), seconds, move |turn| {
        turn.settle([deal])?;
        turn.practise(who, &skill, 5);
        turn.perform(at, Some(Cue::new(Cue::SPLASHES[0], at.as_vec3())), "effects/sparks");
        Ok(())
    })
}
