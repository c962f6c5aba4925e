//! Talk: within earshot, across the level, and to one person anywhere. Groups and guilds have theirs through here too.

use std::collections::BTreeSet;

use sconce_server::EntityId;
use serde::{Deserialize, Serialize};

use crate::bus::{Bus, For, Overheard, Rumour};
use crate::store::{LEASE_MS, Ledger};
use crate::turn::{EARSHOT_UNITS, Turn};
use crate::words::{self, Answer, Words, refuse_unless};

const MAX_IGNORED: usize = 100;
/// A shout costs everyone bytes that their snapshots need.
const BREATH_SECONDS: f32 = 5.0;

/// Those who have just shouted.
#[derive(Default)]
struct Breathless(BTreeSet<EntityId>);

#[derive(Serialize, Deserialize)]
struct Tell {
    from: String,
    to: String,
    text: String,
}

impl Rumour for Tell {
    const TOPIC: &str = "tell";
}

pub(super) fn register(bus: &mut Bus) {
    bus.command(For::People, "say TEXT", "speak to those within earshot, as plain chat does", say);
    bus.command(For::People, "shout TEXT", "speak to the whole level", |turn, who, words| {
        let text = speech(turn, who, words)?;
        refuse_unless!(turn.state::<Breathless>().0.insert(who), "You are out of breath.");
        turn.after(BREATH_SECONDS, move |turn| _ = turn.state::<Breathless>().0.remove(&who));
        deliver(turn, &turn.name(who), " shouts", &text, |_, _| true);
        Ok(())
    });
    bus.command(For::Players, "tell NAME TEXT", "speak to one player, on any server", tell);
    bus.command(
        For::Players,
        "ignore [NAME]",
        "stop hearing from someone, or start again; or list whom you ignore",
        ignore,
    );
    bus.on_rumour(|turn, Tell { from, to, text }| {
        deliver(turn, from, " tells you", text, |turn, hearer| turn.name(hearer).eq_ignore_ascii_case(to));
    });
}

/// What someone wants to say, if they may.
pub(super) fn speech(turn: &Turn, who: EntityId, words: Words) -> Answer<String> {
    let left_ms = turn.account(who).map_or(0, |account| account.muted_until_ms - turn.now_ms());
    refuse_unless!(left_ms <= 0, "You are muted for {} more minutes.", left_ms / 60_000 + 1);
    Ok(words.text()?.into())
}

/// To the players here who are meant, unless they ignore the speaker. `manner` follows the speaker's name.
pub(super) fn deliver(
    turn: &mut Turn,
    speaker: &str,
    manner: &str,
    text: &str,
    is_meant: impl Fn(&Turn, EntityId) -> bool,
) {
    let id = speaker.to_lowercase();
    let hearers =
        turn.players().filter(|(hearer, person)| !person.sheet.ignored.contains(&id) && is_meant(turn, *hearer));
    for client in Vec::from_iter(hearers.map(|(hearer, _)| turn.sessions[&hearer].client)) {
        turn.hall.relay(client, format!("{speaker}{manner}"), text.into());
    }
}

fn say(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let text = speech(turn, who, words)?;
    let is_near = |turn: &Turn, hearer| turn.distance(who, hearer) <= EARSHOT_UNITS;
    deliver(turn, &turn.name(who), "", &text, is_near);
    if turn.account(who).is_some() {
        let npcs = turn.people.iter().filter(|(npc, person)| person.breed.is_some() && is_near(turn, **npc));
        Vec::from_iter(npcs.map(|(npc, _)| *npc))
            .into_iter()
            .for_each(|npc| turn.emit(Overheard(who, npc, text.clone())));
    }
    Ok(())
}

fn tell(turn: &mut Turn, who: EntityId, mut words: Words) -> Answer {
    let (from, to) = (turn.name(who), words::name(words.word()?)?.to_owned());
    let text = speech(turn, who, words)?;
    if let Ok(hearer) = turn.player_named(&to) {
        let to = turn.name(hearer);
        turn.tell(who, format!("You tell {to}: {text}"));
        turn.emit(Tell { from, to, text });
        return Ok(());
    }
    let find = move |ledger: &mut Ledger| {
        let sql = "SELECT characters.name FROM characters JOIN accounts ON accounts.name = account
                   JOIN servers ON servers.id = server WHERE characters.id = $1 AND playing = $1 AND renewed_ms > $2";
        let found = ledger.row::<(String,)>(sql, &[&to.to_lowercase(), &(ledger.now_ms - LEASE_MS)])?;
        Ok(found.ok_or(format!("Nobody called {to} is playing.").into()))
    };
    turn.ask_for(who, find, move |turn, (to,)| {
        turn.tell(who, format!("You tell {to}: {text}"));
        turn.spread(Tell { from, to, text });
        Ok(())
    });
    Ok(())
}

fn ignore(turn: &mut Turn, who: EntityId, mut words: Words) -> Answer {
    let ignored = &mut turn.person_mut(who)?.sheet.ignored;
    let news = match words.next().map(words::name).transpose()? {
        None if ignored.is_empty() => "You ignore nobody.".into(),
        None => format!("You ignore {}.", words::list(&*ignored)),
        Some(name) if ignored.remove(&name.to_lowercase()) => format!("You hear {name} again."),
        Some(name) => {
            refuse_unless!(ignored.len() < MAX_IGNORED, "You can ignore {MAX_IGNORED} at most.");
            ignored.insert(name.to_lowercase());
            format!("You ignore {name}.")
        }
    };
    // While the database is away it holds all the same, and is stored when they leave.
    if turn.store.is_away() {
        turn.tell(who, news);
    } else {
        turn.save(who, move |turn| turn.tell(who, news));
    }
    Ok(())
}
