//! Clients come, type and go.

use std::collections::BTreeMap;
use std::iter;
use std::sync::Arc;

use sconce_server::EntityId;
use sconce_server::service::Call;
use sconce_shared::Panel;

use crate::bus::{Bus, Ending, Fenced, For, Leaving};
use crate::people::Session;
use crate::turn::Turn;
use crate::words::{self, Answer, Words, refuse_unless};

const NAMES_TO_A_ROW: usize = 5;

/// A session is about to lose its account. Its character has left, and been queued to be stored.
pub(super) struct LoggingOut(pub EntityId);

pub(super) fn register(bus: &mut Bus) {
    bus.on_call(hear);
    bus.on(|turn, Ending| Vec::from_iter(turn.sessions.keys().copied()).into_iter().for_each(|who| log_out(turn, who)));
    bus.on(|turn, Fenced| {
        // With no account, nothing of theirs is stored: it would be written over what another server has done since.
        turn.sessions.values_mut().for_each(|session| session.account = None);
        dismiss_all(turn, "this server has lost its hold on your character; join again");
    });
    bus.command(For::Anyone, "help [COMMAND]", "list what you can do, or explain a command", help);
    bus.command(For::Anyone, "close", "close the window", |turn, who, _| {
        turn.close_page(who);
        Ok(())
    });
    bus.command(For::Anyone, "logout", "leave the world, and log out", |turn, who, _| {
        log_out(turn, who);
        greet(turn, who);
        Ok(())
    });
}

fn hear(turn: &mut Turn, call: &Call) {
    match *call {
        Call::Arrived(client, who) => {
            turn.clients.insert(client, who);
            turn.sessions.insert(who, Session { client, account: None, is_waiting: false });
            greet(turn, who);
        }
        Call::Left(client, ref pawn) => {
            let Some(&who) = turn.clients.get(&client) else { return };
            pawn.iter().for_each(|pawn| turn.note_place(who, pawn));
            forget(turn, who);
        }
        Call::Command(client, ref line) => {
            let Some(&who) = turn.clients.get(&client) else { return };
            if let Err(refusal) = Arc::clone(&turn.bus).obey(turn, who, line) {
                turn.tell(who, refusal);
            }
        }
        _ => {}
    }
}

pub(super) fn greet(turn: &mut Turn, who: EntityId) {
    let ways = [("/register NAME PASSWORD", "if you are new here"), ("/login NAME PASSWORD", "if you are not")];
    turn.show_page(who, Panel::new("Welcome").with_rows(ways).with_footer("Type it as you would chat."));
}

/// Their client stays.
pub(super) fn log_out(turn: &mut Turn, who: EntityId) {
    if turn.people.contains_key(&who) {
        turn.emit(Leaving(who));
        turn.save(who, |_| {});
        turn.people.remove(&who);
        turn.hall.withdraw(who);
    }
    turn.emit(LoggingOut(who));
    turn.sessions.entry(who).and_modify(|session| session.account = None);
    turn.close_page(who);
}

fn forget(turn: &mut Turn, who: EntityId) -> Option<Session> {
    log_out(turn, who);
    turn.sessions.remove(&who).inspect(|session| turn.clients.retain(|client, _| *client != session.client))
}

pub(super) fn dismiss(turn: &mut Turn, who: EntityId, reason: &str) {
    if let Some(session) = forget(turn, who) {
        turn.hall.dismiss(session.client, reason.into());
    }
}

pub(crate) fn dismiss_all(turn: &mut Turn, reason: &str) {
    Vec::from_iter(turn.sessions.keys().copied()).into_iter().for_each(|who| dismiss(turn, who, reason));
}

/// Begins something that changes who a session is. It does one such thing at once.
pub(super) fn begin_waiting(turn: &mut Turn, who: EntityId) -> Answer {
    turn.require_store()?;
    let session = turn.sessions.get_mut(&who).ok_or("That is for players.")?;
    refuse_unless!(!std::mem::replace(&mut session.is_waiting, true), "One moment: the last is still being seen to.");
    Ok(())
}

/// Ends it.
pub(super) fn end_waiting(turn: &mut Turn, who: EntityId, answer: Answer) {
    turn.sessions.entry(who).and_modify(|session| session.is_waiting = false);
    turn.answer(who, answer);
}

fn help(turn: &mut Turn, who: EntityId, mut words: Words) -> Answer {
    let bus = Arc::clone(&turn.bus);
    if let Some(name) = words.next().map(|name| name.trim_start_matches('/').to_lowercase()) {
        let command = bus.commands.get(&*name).ok_or(format!("There is no command /{name:.24}."))?;
        turn.tell(who, format!("/{}: {}.", command.usage, command.help));
        return Ok(());
    }
    let allowed = bus.commands.iter().filter(|(_, command)| command.who.admit(turn, who).is_ok());
    let mut topics = BTreeMap::<_, Vec<_>>::new();
    allowed.for_each(|(name, command)| topics.entry(command.heading).or_default().push(name));
    let rows = topics.iter().flat_map(|(heading, names)| {
        names
            .chunks(NAMES_TO_A_ROW)
            .zip(iter::once(*heading).chain(iter::repeat("")))
            .map(|(names, heading)| (words::list(names), heading))
    });
    turn.show_page(
        who,
        Panel::new("Commands").with_rows(rows).with_footer("/help NAME explains one. /close shuts this."),
    );
    Ok(())
}
