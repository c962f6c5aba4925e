//! Asking first. A player has one invitation at a time, whatever it is to.

use std::collections::BTreeMap;

use sconce_server::EntityId;

use crate::bus::{Bus, For, Invitation, Leaving};
use crate::turn::Turn;
use crate::words::{Answer, refuse_unless};

const EXPIRY_SECONDS: f32 = 30.0;

/// By whom each is to, with a number that its timer knows it by.
#[derive(Default)]
struct Pending(BTreeMap<EntityId, (u64, Invitation)>);

pub(super) fn register(bus: &mut Bus) {
    bus.on(|turn, invitation: &Invitation| {
        let answer = extend(turn, invitation.clone());
        turn.answer(invitation.from, answer);
    });
    bus.on(|turn, &Leaving(who)| turn.state::<Pending>().0.retain(|_, (_, it)| it.from != who && it.to != who));
    bus.command(For::Players, "accept", "accept the invitation that you have", |turn, who, _| {
        let Invitation { from, to, then, .. } = take(turn, who)?;
        then(turn, from, to)
    });
    bus.command(For::Players, "decline", "decline the invitation that you have", |turn, who, _| {
        let Invitation { from, what, .. } = take(turn, who)?;
        turn.tell(from, format!("{} declines to {what}.", turn.name(who)));
        turn.tell(who, "You decline.");
        Ok(())
    });
}

fn take(turn: &mut Turn, who: EntityId) -> Answer<Invitation> {
    Ok(turn.state::<Pending>().0.remove(&who).ok_or("You have no invitation.")?.1)
}

fn extend(turn: &mut Turn, invitation: Invitation) -> Answer {
    let (Invitation { from, to, what, .. }, number) = (invitation.clone(), turn.number());
    let (host, guest) = (turn.name(from), turn.name(to));
    refuse_unless!(from != to, "You cannot invite yourself.");
    refuse_unless!(!turn.person(to)?.sheet.ignored.contains(&host.to_lowercase()), "{guest} declines to {what}.");
    refuse_unless!(!turn.state::<Pending>().0.contains_key(&to), "{guest} has an invitation to answer already.");
    turn.state::<Pending>().0.insert(to, (number, invitation));
    turn.tell(from, format!("You invite {guest} to {what}."));
    turn.tell(to, format!("{host} invites you to {what}: /accept or /decline."));
    turn.after(EXPIRY_SECONDS, move |turn| {
        if turn.state::<Pending>().0.extract_if(to..=to, |_, (pending, _)| *pending == number).next().is_some() {
            [from, to].into_iter().for_each(|who| turn.tell(who, format!("The invitation to {what} has expired.")));
        }
    });
    Ok(())
}
