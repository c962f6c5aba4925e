//! Fighting, swing by swing: whoever has a foe swings at them whenever they are ready and near enough.

use std::collections::{BTreeMap, BTreeSet};

use sconce_server::EntityId;
use sconce_server::service::Call;
use sconce_shared::animation::Deed;
use sconce_shared::{Button, Cue, Tick};

use crate::bus::{Beaten, Begun, Bus, For, Leaving, Slain};
use crate::lore::Item;
use crate::people::Person;
use crate::turn::{self, EARSHOT_UNITS, Turn};
use crate::words::{Answer, refuse_unless};

const ARM_UNITS: f64 = 88.0;
/// Between swings with no grace, and what each point takes off.
const SWING_SECONDS: f32 = 1.6;
const SECONDS_PER_GRACE: f32 = 0.06;
/// Of a hit between equals, and what each point of grace or skill that the attacker has more adds.
const CHANCE: f32 = 0.8;
const CHANCE_PER_POINT: f32 = 0.03;
/// So much armour halves a blow.
const HALVING_ARMOUR: i32 = 10;
/// One who has not been hurt for so long gets back a twentieth of their health this often.
const CALM_SECONDS: f32 = 6.0;
const REST_SECONDS: f32 = 2.0;
/// How often one whose foe is out of reach looks again.
const WAIT_SECONDS: f32 = 0.2;

#[derive(Default)]
struct Fights {
    /// One who is here has a timer running, even when they have no foe, so that nothing gains them an early swing.
    foes: BTreeMap<EntityId, Option<EntityId>>,
    hurt_at: BTreeMap<EntityId, Tick>,
    /// Whom each has last struck.
    struck: BTreeMap<EntityId, EntityId>,
    /// Those who have just pressed the attack key. It can come in every tick, and a search is dear.
    searching: BTreeSet<EntityId>,
    /// The blows of this tick, which the world takes off in the next.
    owed: (Tick, BTreeMap<EntityId, i32>),
}

pub(super) fn register(bus: &mut Bus) {
    let help = "fight the nearest foe, or the nearest of that name, as the attack key would";
    bus.command(For::TheLiving, "attack [NAME]", help, |turn, who, words| attack(turn, who, words.rest()));
    bus.command(For::People, "stop", "stop fighting, or whatever you are busy with", |turn, who, _| {
        turn.state::<Fights>().foes.entry(who).and_modify(|foe| *foe = None);
        turn.person_mut(who)?.effort = None;
        turn.tell(who, "You stop.");
        Ok(())
    });
    bus.on_call(|turn, call| match *call {
        Call::Hurt(victim, attacker) => suffer(turn, victim, attacker),
        Call::Pressed(client, buttons, _) if buttons.contains(Button::Attack) => {
            let who = turn.clients.get(&client).copied().filter(|&who| For::TheLiving.admit(turn, who).is_ok());
            if let Some(who) = who.filter(|&who| turn.state::<Fights>().searching.insert(who)) {
                drop(attack(turn, who, ""));
                turn.after(WAIT_SECONDS, move |turn| _ = turn.state::<Fights>().searching.remove(&who));
            }
        }
        _ => {}
    });
    bus.on(|turn, Begun| turn.every(REST_SECONDS, rest));
    bus.on(|turn, Leaving(who)| {
        turn.state::<Fights>().foes.entry(*who).and_modify(|foe| *foe = None);
        turn.state::<Fights>().hurt_at.remove(who);
        turn.state::<Fights>().struck.remove(who);
    });
}

/// The wild and the tame may fight each other, and two players who duel.
pub(super) fn may_fight(turn: &Turn, who: EntityId, foe: EntityId) -> bool {
    let is_wild = |person: &Person| person.breed.as_ref().is_some_and(|breed| turn.lore.breeds[breed].is_wild);
    let Some((one, other)) = turn.people.get(&who).zip(turn.people.get(&foe)) else { return false };
    !one.is_dead && !other.is_dead && (is_wild(one) != is_wild(other) || one.rival == Some(foe))
}

pub(super) fn foe_of(turn: &mut Turn, who: EntityId) -> Option<EntityId> {
    turn.state::<Fights>().foes.get(&who).copied().flatten().filter(|&foe| may_fight(turn, who, foe))
}

/// Their foe, or else one near by whom they have last struck.
pub(super) fn quarry(turn: &mut Turn, who: EntityId) -> Option<EntityId> {
    let struck = turn.state::<Fights>().struck.get(&who).copied();
    let is_game = |turn: &Turn, foe| may_fight(turn, who, foe) && turn.distance(who, foe) <= EARSHOT_UNITS;
    foe_of(turn, who).or(struck.filter(|&foe| is_game(turn, foe)))
}

/// With no name, a rival or the present foe comes before the nearest.
pub(super) fn choose_foe(turn: &mut Turn, who: EntityId, name: &str) -> Answer<EntityId> {
    let present = turn.person(who)?.rival.or(foe_of(turn, who)).filter(|&foe| turn.distance(who, foe) <= ARM_UNITS);
    let is_meant = |person: &Person| name.is_empty() || person.name.eq_ignore_ascii_case(name);
    let nearest = || turn.nearest(who, EARSHOT_UNITS, |foe, person| is_meant(person) && may_fight(turn, who, foe));
    let foe = present.filter(|_| name.is_empty()).or_else(nearest);
    refuse_unless!(foe.is_some() || turn.player_named(name).is_err(), "Players fight only by consent: /duel NAME.");
    Ok(foe.ok_or("There is nothing like that to fight near here.")?)
}

fn attack(turn: &mut Turn, who: EntityId, name: &str) -> Answer {
    let foe = choose_foe(turn, who, name)?;
    let before = turn.state::<Fights>().foes.insert(who, Some(foe));
    if before != Some(Some(foe)) {
        let advice = if turn.distance(who, foe) > ARM_UNITS { " Go closer, to swing." } else { "" };
        turn.tell(who, format!("You attack {}.{advice}", turn.name(foe)));
    }
    if before.is_none() {
        swing(turn, who);
    }
    Ok(())
}

fn best(turn: &Turn, person: &Person, worth: fn(&Item) -> u16) -> i32 {
    person.bag.iter().filter_map(|(item, _)| turn.lore.items.get(item)).map(worth).max().unwrap_or(0).into()
}

fn swing(turn: &mut Turn, who: EntityId) {
    let Some(foe) = foe_of(turn, who).filter(|&foe| turn.distance(who, foe) <= 2.0 * EARSHOT_UNITS) else {
        turn.state::<Fights>().foes.remove(&who);
        return;
    };
    if turn.distance(who, foe) > ARM_UNITS || !turn.hall.is_clear(turn.origin(who), turn.origin(foe)) {
        return turn.after(WAIT_SECONDS, move |turn| swing(turn, who));
    }
    let (one, other) = (&turn.people[&who], &turn.people[&foe]);
    let deftness = |person: &Person| f32::from(person.sheet.stats.grace) + person.skill("fighting") as f32;
    let chance = (CHANCE + CHANCE_PER_POINT * (deftness(one) - deftness(other))).clamp(0.3, 0.95);
    let most = 2 + i32::from(one.sheet.stats.might) + best(turn, one, |item| item.damage);
    let seconds = (SWING_SECONDS - SECONDS_PER_GRACE * f32::from(one.sheet.stats.grace)).max(2.0 * WAIT_SECONDS);
    turn.hall.enact(who, Deed::Attack);
    if turn.random.f32() < chance {
        let damage = turn.random.i32(most / 2..=most);
        strike(turn, who, foe, damage);
    } else {
        turn.tell(who, format!("You miss {}.", turn.name(foe)));
        turn.perform(turn.origin(who), None, "player/draw");
    }
    turn.after(seconds, move |turn| swing(turn, who));
}

/// A blow or a spell has landed. Armour takes its share, and a rival is spared.
pub(super) fn strike(turn: &mut Turn, who: EntityId, foe: EntityId, damage: i32) {
    let Some(victim) = turn.people.get(&foe) else { return };
    let warded: i32 = victim.boons.iter().map(|boon| i32::from(turn.lore.spells[&boon.spell].armour)).sum();
    let (is_duel, armour) = (victim.rival == Some(who), warded + best(turn, victim, |item| item.armour));
    let (now, health) = (turn.hall.now(), turn.health(foe));
    let (tick, owed) = &mut turn.state::<Fights>().owed;
    if std::mem::replace(tick, now) != now {
        owed.clear();
    }
    let (owed, mut damage) =
        (owed.entry(foe).or_default(), (damage * HALVING_ARMOUR / (HALVING_ARMOUR + armour)).max(1));
    let is_beaten = is_duel && *owed + damage >= health - 1;
    damage = if is_beaten { health - 1 - *owed } else { damage };
    *owed += damage;
    if damage > 0 {
        turn.hall.hurt(foe, damage, Some(who));
        turn.state::<Fights>().struck.insert(who, foe);
        turn.tell(who, format!("You hit {} for {damage}.", turn.name(foe)));
        let at = turn.origin(foe);
        turn.perform(at, Some(Cue::new(Cue::SPLASHES[0], at.as_vec3())), "weapons/ricochet");
    }
    if is_beaten {
        turn.emit(Beaten(foe));
    }
}

fn suffer(turn: &mut Turn, victim: EntityId, attacker: Option<EntityId>) {
    let (health, now) = (turn.health(victim), turn.hall.now());
    let Some(person) = turn.people.get_mut(&victim).filter(|person| !person.is_dead) else { return };
    (person.sheet.wounds, person.is_dead) = (person.full_health().saturating_sub(health), health <= 0);
    turn.state::<Fights>().hurt_at.insert(victim, now);
    if health <= 0 {
        turn.emit(Slain(victim, attacker.filter(|attacker| turn.people.contains_key(attacker))));
    }
}

pub(super) fn heal(turn: &mut Turn, who: EntityId, amount: i32) {
    let health = turn.health(who);
    let Some(person) = turn.people.get_mut(&who).filter(|person| !person.is_dead && health > 0) else { return };
    let health = health.saturating_add(amount).min(person.full_health());
    person.sheet.wounds = person.full_health() - health;
    turn.hall.revive(who, health);
}

fn rest(turn: &mut Turn) {
    let (now, wounded) = (turn.hall.now(), turn.people.iter().filter(|(_, person)| person.sheet.wounds > 0));
    for (who, full) in Vec::from_iter(wounded.map(|(who, person)| (*who, person.full_health()))) {
        if turn.state::<Fights>().hurt_at.get(&who).is_none_or(|at| now >= at.after(turn::ticks(CALM_SECONDS).into())) {
            heal(turn, who, (full / 20).max(1));
        }
    }
}
