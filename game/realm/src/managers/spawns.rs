//! NPCs come into the level by the spawn rules, and come back by them when they have been killed.

use std::collections::BTreeMap;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec3};
use sconce_server::EntityId;
use sconce_shared::{Body, Shape};

use super::{characters, combat};
use crate::bus::{Begun, Bus, For, Slain};
use crate::fixtures::SITE;
use crate::lore::{self, Amount, MAX_NPCS, Spawn};
use crate::people::{Person, Role, Sheet};
use crate::turn::Turn;
use crate::words::{Answer, Words, refuse_unless};

const PLACING_TRIES: usize = 12;
/// A site is on the ground, and a pawn's origin is so far over it.
pub(super) const STANDING_UNITS: f64 = 24.0;
/// For those that `/populate` brings.
const RETURN_SECONDS: f32 = 30.0;

/// An NPC is in play for the first time.
#[derive(Clone)]
pub(super) struct Born {
    pub who: EntityId,
    pub home: DVec3,
    pub route: Vec<DVec3>,
    yaw: f32,
    returns_seconds: f32,
}

#[derive(Default)]
struct Natives(BTreeMap<EntityId, Born>);

pub(super) fn register(bus: &mut Bus) {
    bus.on(|turn, Begun| {
        let lore = Arc::clone(&turn.lore);
        for (name, rule) in &lore.spawns {
            if rule.level.eq_ignore_ascii_case(&turn.level)
                && let Err(crate::words::Refusal::Because(reason)) = populate(turn, rule)
            {
                tracing::warn!("realm/spawns.toml: [{name}]: {reason}");
            }
        }
    });
    bus.on(|turn, &Slain(who, _)| {
        if let Some(born) = turn.state::<Natives>().0.get(&who).cloned() {
            turn.after(born.returns_seconds, move |turn| drop(bring_back(turn, &born)));
        }
    });
    let help = "scatter NPCs around the start, until the server stops";
    bus.command(For::Staff(Role::Admin), "populate COUNT RADIUS BREED", help, populate_by_hand);
}

fn populate_by_hand(turn: &mut Turn, who: EntityId, mut words: Words) -> Answer {
    let (count, radius) = (words.number(1..=MAX_NPCS)?, Amount(words.number(0..=100_000)? as f32));
    let breed = lore::find(&turn.lore.breeds, "breed", &words.thing()?)?.0.to_owned();
    let deed = format!("brought {count} {breed}");
    populate(
        turn,
        &Spawn { level: String::new(), breed, sites: Vec::new(), count, radius, returns: Amount(RETURN_SECONDS) },
    )?;
    super::admin::audit(turn, who, deed);
    Ok(())
}

fn populate(turn: &mut Turn, rule: &Spawn) -> Answer {
    let count = turn.state::<Natives>().0.len() as u32;
    refuse_unless!(count + rule.count <= MAX_NPCS, "A level may have {MAX_NPCS} NPCs.");
    let site = |name: &String| {
        let found = turn.fixtures(SITE).find(|site| site.name.eq_ignore_ascii_case(name));
        Ok(found
            .map(|it| (it.at + DVec3::Z * STANDING_UNITS, it.yaw))
            .ok_or(format!("the level has no {SITE} {name:?}"))?)
    };
    let sites: Vec<_> = rule.sites.iter().map(site).collect::<Answer<_>>()?;
    let (middle, yaw) = sites.first().copied().unwrap_or_else(|| turn.hall.start());
    for _ in 0..rule.count {
        let (home, route) = (scatter(turn, middle, rule.radius.0.into()), sites.iter().map(|(at, _)| *at).collect());
        let born = Born { who: turn.hall.add_player(), home, route, yaw, returns_seconds: rule.returns.0 };
        bring(turn, &born, &rule.breed);
        turn.state::<Natives>().0.insert(born.who, born.clone());
        turn.emit(born);
    }
    Ok(())
}

/// A spot within the radius that can be walked to.
fn scatter(turn: &mut Turn, middle: DVec3, radius: f64) -> DVec3 {
    let (mesh, random) = (turn.hall.nav_mesh(), &mut turn.realm.random);
    let spots = (0..PLACING_TRIES).filter_map(|_| {
        let offset = DVec2::from_angle(random.f64() * TAU) * random.f64().sqrt() * radius;
        mesh.footing(middle + offset.extend(0.0)).filter(|&spot| mesh.distance(spot, middle).is_some())
    });
    { spots }.next().unwrap_or(middle)
}

fn bring(turn: &mut Turn, born: &Born, name: &str) {
    let lore = Arc::clone(&turn.lore);
    let (breed, place) = (&lore.breeds[name], Some((born.home, born.yaw)));
    let sheet =
        Sheet { look: breed.look.clone(), stats: breed.stats, level: turn.level.clone(), place, ..Sheet::default() };
    let title = String::from_iter(name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)));
    if let Some(file) = breed.model.clone() {
        turn.hall.set_body(born.who, Body::new(Shape::Character { file }, Vec3::ZERO, Vec3::ZERO));
    }
    let person =
        Person { name: title, breed: Some(name.into()), sheet, bag: breed.carries.clone(), ..Person::default() };
    characters::enter(turn, born.who, person);
}

fn bring_back(turn: &mut Turn, born: &Born) -> Answer {
    let lore = Arc::clone(&turn.lore);
    let person = turn.person_mut(born.who)?;
    person.bag = person.breed.as_ref().map(|breed| lore.breeds[breed].carries.clone()).unwrap_or_default();
    raise(turn, born.who, (born.home, born.yaw))
}

/// Has one who is dead be alive and well somewhere.
pub(super) fn raise(turn: &mut Turn, who: EntityId, (origin, yaw): (DVec3, f32)) -> Answer {
    turn.person_mut(who)?.is_dead = false;
    turn.hall.revive(who, 1);
    turn.hall.place(who, origin, yaw);
    combat::heal(turn, who, i32::MAX);
    Ok(())
}
