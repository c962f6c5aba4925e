//! Two players each make an offer, and both confirm. Nothing moves until then, and then all of it does.

use std::collections::BTreeMap;

use sconce_server::EntityId;
use sconce_shared::{Panel, Tick};

use super::belongings;
use crate::bag::Bag;
use crate::bus::{Bus, For, Invitation, Leaving};
use crate::keeping::Deal;
use crate::turn::{self, EARSHOT_UNITS, Turn};
use crate::words::{Answer, Words, refuse_unless};

/// Nobody can confirm for so long after the other's offer has shrunk, so that it cannot be switched as they do.
const WARINESS_SECONDS: f32 = 3.0;

#[derive(Clone, Default)]
struct Side {
    other: EntityId,
    offer: Bag,
    has_confirmed: bool,
    wary_until: Tick,
}

#[derive(Default)]
struct Trades(BTreeMap<EntityId, Side>);

pub(super) fn register(bus: &mut Bus) {
    bus.command(For::Players, "trade NAME", "ask a player who is near to trade", |turn, from, mut words| {
        let to = turn.player_named(words.word()?)?;
        check(turn, from, to)?;
        turn.emit(Invitation { from, to, what: "trade".into(), then: open });
        Ok(())
    });
    bus.command(For::Players, "offer [COUNT] ITEM", "set how much of something you offer", |turn, who, words| {
        let (count, item) = belongings::amount(turn, words)?;
        offer(turn, who, &item, count)
    });
    bus.command(For::Players, "withhold ITEM", "take something out of your offer", |turn, who, words| {
        let (_, item) = belongings::amount(turn, words)?;
        offer(turn, who, &item, 0)
    });
    bus.command(For::Players, "confirm", "agree to the trade as it stands", confirm);
    bus.command(For::Players, "cancel", "call the trade off", |turn, who, _| cancel(turn, who));
    bus.on(|turn, &Leaving(who)| drop(cancel(turn, who)));
}

fn check(turn: &mut Turn, one: EntityId, other: EntityId) -> Answer {
    turn.require_store()?;
    refuse_unless!(turn.distance(one, other) <= EARSHOT_UNITS, "You are too far apart to trade.");
    let trades = &turn.state::<Trades>().0;
    refuse_unless!(!trades.contains_key(&one) && !trades.contains_key(&other), "One of you is trading already.");
    Ok(())
}

fn side<'a>(turn: &'a mut Turn, who: EntityId) -> Answer<&'a mut Side> {
    Ok(turn.state::<Trades>().0.get_mut(&who).ok_or("You are not trading. Begin with /trade NAME.")?)
}

fn open(turn: &mut Turn, one: EntityId, other: EntityId) -> Answer {
    check(turn, one, other)?;
    for (who, other) in [(one, other), (other, one)] {
        turn.state::<Trades>().0.insert(who, Side { other, ..Side::default() });
        turn.tell(who, format!("You are trading with {}.", turn.name(other)));
    }
    show(turn, one)
}

/// To both sides.
fn show(turn: &mut Turn, one: EntityId) -> Answer {
    let (mut panel, both) =
        (Panel::new("Trade").with_footer("/offer COUNT ITEM, /confirm, /cancel"), [one, side(turn, one)?.other]);
    for who in if both[0] < both[1] { both } else { [both[1], both[0]] } {
        let Side { offer, has_confirmed, .. } = side(turn, who)?.clone();
        panel = panel.with_rows([(format!("{} offers", turn.name(who)), if has_confirmed { "confirmed" } else { "" })]);
        panel = panel.with_rows(offer.iter().map(|(item, count)| (format!("- {item}"), count)));
    }
    both.into_iter().for_each(|who| turn.show(who, "trade", Some(panel.clone())));
    Ok(())
}

fn offer(turn: &mut Turn, who: EntityId, item: &str, count: u32) -> Answer {
    let Side { other, offer: before, .. } = side(turn, who)?.clone();
    let (offer, wary_until) = (before.with(item, count), turn.hall.now().after(turn::ticks(WARINESS_SECONDS).into()));
    turn.person(who)?.bag.exchanged(&offer, &Bag::default())?;
    let news = format!("{} offers {offer}.", turn.name(who));
    side(turn, who)?.offer = offer;
    if count < before.count(item) {
        side(turn, other)?.wary_until = wary_until;
    }
    for it in [who, other] {
        side(turn, it)?.has_confirmed = false;
        turn.tell(it, news.clone());
    }
    show(turn, who)
}

fn close(turn: &mut Turn, who: EntityId) -> Answer<[EntityId; 2]> {
    let both = [who, side(turn, who)?.other];
    for it in both {
        turn.state::<Trades>().0.remove(&it);
        turn.show(it, "trade", None);
    }
    Ok(both)
}

fn cancel(turn: &mut Turn, who: EntityId) -> Answer {
    close(turn, who)?.into_iter().for_each(|it| turn.tell(it, "The trade is off."));
    Ok(())
}

fn confirm(turn: &mut Turn, who: EntityId, _: Words) -> Answer {
    let own = side(turn, who)?.clone();
    turn.require_store()?;
    refuse_unless!(turn.hall.now() >= own.wary_until, "Their offer has just shrunk. Look at it again first.");
    side(turn, who)?.has_confirmed = true;
    let theirs = side(turn, own.other)?.clone();
    if !theirs.has_confirmed {
        return show(turn, who);
    }
    let both = close(turn, who)?;
    let names = both.map(|it| turn.name(it));
    let deals = [(who, &own.offer, &theirs.offer), (own.other, &theirs.offer, &own.offer)].map(|(who, gives, gets)| {
        Deal::new(who, gives.clone(), gets.clone(), format!("The trade is done: you gave {gives}, and got {gets}."))
    });
    // The database may have gone since it last answered, and then the trade is refused, and not left hanging.
    turn.ask(
        |_| Ok(()),
        move |turn, answered| {
            let is_on = answered.is_some() && both.map(|it| turn.name(it)) == names;
            if !is_on || turn.settle(deals).is_err() {
                let cause = if answered.is_none() { turn::AWAY } else { "What was offered is no longer there." };
                both.into_iter().for_each(|it| turn.tell(it, format!("The trade is off. {cause}")));
            }
        },
    );
    Ok(())
}
