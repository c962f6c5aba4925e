//! A few players on one server, who talk among themselves and share what they kill.

use sconce_server::EntityId;

use super::chat;
use crate::bag::Bag;
use crate::bus::{Bus, For, Invitation, Leaving, Slain};
use crate::keeping::Deal;
use crate::turn::{EARSHOT_UNITS, Turn};
use crate::words::{Answer, Words, refuse_unless};

const MAX_MEMBERS: usize = 6;
const SHARING_UNITS: f64 = 2.0 * EARSHOT_UNITS;

pub(super) fn register(bus: &mut Bus) {
    bus.command(For::Players, "invite NAME", "invite someone to your group", |turn, from, mut words| {
        let to = turn.player_named(words.word()?)?;
        check(turn, from, to)?;
        turn.emit(Invitation { from, to, what: "join a group".into(), then: join });
        Ok(())
    });
    bus.command(For::Players, "leave", "leave your group", |turn, who, _| leave(turn, who));
    bus.command(For::Players, "group TEXT", "speak to your group", speak);
    bus.command(For::Players, "team TEXT", "speak to your group, as the key for team chat does", speak);
    bus.on(|turn, &Leaving(who)| drop(leave(turn, who)));
    bus.on(share_spoils);
}

/// With no group, it is only themselves.
pub(super) fn members(turn: &Turn, who: EntityId) -> Vec<EntityId> {
    let group = turn.people.get(&who).and_then(|person| person.group);
    let members = turn.players().filter(|(other, person)| *other == who || (group.is_some() && person.group == group));
    members.map(|(member, _)| member).collect()
}

fn check(turn: &Turn, host: EntityId, guest: EntityId) -> Answer {
    refuse_unless!(turn.person(guest)?.group.is_none(), "{} is in a group already.", turn.name(guest));
    refuse_unless!(members(turn, host).len() < MAX_MEMBERS, "A group may have {MAX_MEMBERS} members.");
    Ok(())
}

fn join(turn: &mut Turn, host: EntityId, guest: EntityId) -> Answer {
    check(turn, host, guest)?;
    let new = turn.number();
    turn.person_mut(guest)?.group = Some(*turn.person_mut(host)?.group.get_or_insert(new));
    members(turn, host).into_iter().for_each(|it| turn.tell(it, format!("{} joins the group.", turn.name(guest))));
    Ok(())
}

fn leave(turn: &mut Turn, who: EntityId) -> Answer {
    let members = members(turn, who);
    turn.person_mut(who)?.group.take().ok_or("You are not in a group.")?;
    for &member in &members {
        turn.person_mut(member)?.group.take_if(|_| members.len() == 2);
        turn.tell(member, format!("{} leaves the group.", turn.name(who)));
    }
    Ok(())
}

fn speak(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let (text, members) = (chat::speech(turn, who, words)?, members(turn, who));
    refuse_unless!(members.len() > 1, "You are not in a group.");
    chat::deliver(turn, &turn.name(who), " (group)", &text, |_, hearer| members.contains(&hearer));
    Ok(())
}

/// An NPC's belongings, and the practice, go evenly to those of the killer's group who are near. Odd ones go by lot.
fn share_spoils(turn: &mut Turn, &Slain(victim, killer): &Slain) {
    let Some((killer, prey)) = killer.zip(turn.people.get(&victim).filter(|it| it.breed.is_some())) else { return };
    let (name, spoils, practice) = (prey.name.clone(), prey.bag.clone(), u32::from(prey.sheet.stats.might) * 4);
    let mut sharers = members(turn, killer);
    sharers.retain(|&member| member == killer || turn.distance(member, victim) <= SHARING_UNITS);
    turn.random.shuffle(&mut sharers);
    let (count, mut deals) =
        (sharers.len() as u32, vec![Deal::new(victim, spoils.clone(), Bag::default(), String::new())]);
    for (place, &sharer) in (0..).zip(&sharers) {
        let part = |(index, (item, all)): (u32, (&str, u32))| (item.into(), (all + (place + index) % count) / count);
        let share = Bag::from_iter((0..).zip(spoils.iter()).map(part));
        turn.practise(sharer, "fighting", practice.div_ceil(count));
        deals.push(Deal::new(sharer, Bag::default(), share.clone(), format!("The {name} is slain. You get {share}.")));
    }
    if count > 0 {
        let answer = turn.settle(deals);
        turn.answer(killer, answer);
    }
}
