//! The only way that one player may harm another: both have agreed, and nobody dies of it.

use sconce_server::EntityId;

use crate::bus::{Beaten, Bus, For, Invitation, Leaving, Slain};
use crate::turn::{EARSHOT_UNITS, Turn};
use crate::words::{Answer, refuse_unless};

pub(super) fn register(bus: &mut Bus) {
    bus.command(For::TheLiving, "duel NAME", "challenge a player who is near", |turn, from, mut words| {
        let to = turn.player_named(words.word()?)?;
        check(turn, from, to)?;
        turn.emit(Invitation { from, to, what: "duel".into(), then: begin });
        Ok(())
    });
    bus.command(For::Players, "yield", "give up a duel", |turn, who, _| lose(turn, who));
    bus.on(|turn, &Beaten(who)| drop(lose(turn, who)));
    bus.on(|turn, &Slain(who, _)| drop(lose(turn, who)));
    bus.on(|turn, &Leaving(who)| drop(lose(turn, who)));
}

fn check(turn: &Turn, one: EntityId, other: EntityId) -> Answer {
    refuse_unless!(turn.distance(one, other) <= EARSHOT_UNITS, "You are too far apart to duel.");
    [one, other].into_iter().try_for_each(|who| {
        let person = turn.person(who)?;
        refuse_unless!(person.rival.is_none() && !person.is_dead, "{} cannot duel now.", person.name);
        Ok(())
    })
}

fn begin(turn: &mut Turn, one: EntityId, other: EntityId) -> Answer {
    check(turn, one, other)?;
    for (who, rival) in [(one, other), (other, one)] {
        turn.person_mut(who)?.rival = Some(rival);
        turn.tell(who, format!("The duel with {} begins: /attack, or /yield.", turn.name(rival)));
    }
    Ok(())
}

fn lose(turn: &mut Turn, loser: EntityId) -> Answer {
    let winner = turn.person_mut(loser)?.rival.take().ok_or("You are not in a duel.")?;
    turn.person_mut(winner)?.rival = None;
    [loser, winner].into_iter().for_each(|who| turn.tell(who, format!("{} wins the duel.", turn.name(winner))));
    Ok(())
}
