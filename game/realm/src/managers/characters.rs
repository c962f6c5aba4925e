//! Making characters, and bringing them into play.

use sconce_server::EntityId;
use sconce_shared::{Guise, Panel};

use super::accounts::LoggedIn;
use super::{sessions, travel};
use crate::bag::{Bag, MAX_COUNT};
use crate::bus::{Begun, Bus, Entered, For};
use crate::keeping::Record;
use crate::people::{Person, Sheet, Stats};
use crate::store::{LEASE_MS, Ledger, Sql};
use crate::turn::{AWAY, Turn};
use crate::words::{self, Answer, Refusal, Words, refuse_unless};

const MAX_CHARACTERS: usize = 4;
/// A new character shares these out among three stats.
const POINTS: u32 = 15;
const MAX_STAT: u32 = 9;
/// A crash loses at most so much walking.
const SAVING_SECONDS: f32 = 20.0;
const MAX_LISTED: i64 = 200;

pub(super) fn register(bus: &mut Bus) {
    let making = "make a character; the look is red, blue or MODEL/SKIN, and the stats are 1 to 9 and add up to 15";
    bus.command(For::Accounts, "create NAME [LOOK] [MIGHT GRACE WITS]", making, create);
    bus.command(For::Accounts, "play NAME", "play one of your characters", |turn, who, mut words| {
        play(turn, who, words.word()?.to_lowercase(), false)
    });
    bus.command(For::Accounts, "characters", "list your characters", |turn, who, _| list(turn, who));
    bus.command(For::Players, "stats", "show your stats and skills", stats);
    bus.command(For::Players, "who", "list who is playing, on every server", who_is_on);
    bus.on(|turn, LoggedIn(who, character)| {
        let answer = character.clone().map_or(Ok(None), |id| play(turn, *who, id, true).map(Some));
        let answer = answer.and_then(|played| played.map_or_else(|| list(turn, *who), Ok));
        turn.answer(*who, answer);
    });
    bus.on(|turn, Begun| turn.every(SAVING_SECONDS, save_all));
}

fn account_of(turn: &Turn, who: EntityId) -> Answer<String> {
    Ok(turn.account(who).ok_or("Log in first.")?.name.clone())
}

fn list(turn: &mut Turn, who: EntityId) -> Answer {
    let account = account_of(turn, who)?;
    let sql = "SELECT name FROM characters WHERE account = $1 ORDER BY id";
    let read = move |ledger: &mut Ledger| ledger.rows::<(String,)>(sql, &[&account]).map(Ok);
    turn.ask_for(who, read, move |turn, names| {
        let rows = names.iter().map(|(name,)| (format!("/play {name}"), ""));
        let page = Panel::new("Characters").with_rows(rows).with_rows([("/create NAME", "a new one")]);
        if !turn.people.contains_key(&who) {
            turn.tell(who, "You are logged in.");
            turn.show_page(who, page.with_footer("Or with a look and stats: /create Ada blue 7 5 3"));
        }
        Ok(())
    });
    Ok(())
}

fn create(turn: &mut Turn, who: EntityId, mut words: Words) -> Answer {
    let (account, name) = (account_of(turn, who)?, words::name(words.word()?)?.to_owned());
    let id = name.to_lowercase();
    refuse_unless!(!turn.lore.breeds.contains_key(&id), "That name is taken.");
    let sheet = Sheet { level: turn.level.clone(), ..choices(&Vec::from_iter(words))? };
    let bag = Bag::from_iter(turn.lore.items.iter().map(|(name, item)| (name.clone(), item.at_start.min(MAX_COUNT))));
    let record = Record { id, sheet: serde_json::to_string(&sheet).map_err(|_| AWAY)?, bag: Some(bag) };
    let insert = move |ledger: &mut Ledger| {
        if ledger.rows::<(String,)>("SELECT id FROM characters WHERE account = $1", &[&account])?.len()
            >= MAX_CHARACTERS
        {
            return Ok(Err(format!("An account may have {MAX_CHARACTERS} characters.").into()));
        }
        let sql = "INSERT INTO characters (id, name, account, sheet) SELECT $1, $2, $3, '{}'
                   WHERE NOT EXISTS (SELECT 1 FROM accounts WHERE name = $1 AND name <> $3) ON CONFLICT DO NOTHING";
        if !ledger.run(sql, &[&record.id, &name, &account])? {
            return Ok(Err("That name is taken.".into()));
        }
        record.write(ledger).map(|()| Ok(record.id.clone()))
    };
    turn.ask_for(who, insert, move |turn, id| play(turn, who, id, false));
    Ok(())
}

fn choices(words: &[&str]) -> Answer<Sheet> {
    let (look, numbers) =
        if words.len() % 3 == 1 { (words[0].to_lowercase(), &words[1..]) } else { ("red".into(), words) };
    refuse_unless!(matches!(&*look, "red" | "blue") || look.contains('/'), "A look is red, blue or MODEL/SKIN.");
    let stats = match numbers.iter().map(|word| word.parse()).collect::<Result<Vec<u8>, _>>().as_deref() {
        Ok([]) => Stats::default(),
        Ok(&[might, grace, wits]) => Stats { might, grace, wits },
        _ => return Err(Refusal::Usage),
    };
    let points = [stats.might, stats.grace, stats.wits].map(u32::from);
    let is_fair = points.iter().sum::<u32>() == POINTS && points.iter().all(|it| (1..=MAX_STAT).contains(it));
    refuse_unless!(is_fair, "Might, grace and wits are each from 1 to {MAX_STAT}, and add up to {POINTS}.");
    Ok(Sheet { look, stats, ..Sheet::default() })
}

/// One who has been handed here stays. Another may be sent on to where they belong, or to an emptier copy of it.
fn play(turn: &mut Turn, who: EntityId, id: String, is_handed_here: bool) -> Answer {
    For::Accounts.admit(turn, who)?;
    let account = account_of(turn, who)?;
    sessions::begin_waiting(turn, who)?;
    let (owner, here) = (account.clone(), turn.level.clone());
    let read = move |ledger: &mut Ledger| {
        let Some(person) = load(ledger, &account, &id)? else { return Ok(None) };
        let levels = if is_handed_here { vec![] } else { vec![&person.sheet.level, &here] };
        let server =
            levels.into_iter().find_map(|level| travel::least_loaded(ledger, level, true).transpose()).transpose()?;
        let elsewhere = server.filter(|server| server.id != ledger.server);
        ledger.run("UPDATE accounts SET playing = $2 WHERE name = $1", &[&account, &id])?;
        travel::count_in(ledger, &elsewhere.as_ref().map_or(&ledger.server, |it| &it.id).clone())?;
        Ok(Some((person, elsewhere)))
    };
    turn.ask(read, move |turn, found| {
        let answer = found.ok_or(AWAY).and_then(|found| found.ok_or("You have no character of that name."));
        sessions::end_waiting(turn, who, answer.as_ref().map(drop).map_err(|&reason| reason.into()));
        match answer {
            _ if turn.account(who).is_none_or(|account| account.name != owner) => {}
            Ok((_, Some(server))) => travel::hand_over(turn, who, server),
            Ok((person, None)) => enter(turn, who, person),
            Err(_) => {}
        }
    });
    Ok(())
}

fn load(ledger: &mut Ledger, account: &String, id: &String) -> Sql<Option<Person>> {
    let sql = "SELECT name, sheet FROM characters WHERE id = $1 AND account = $2";
    let Some((name, sheet)) = ledger.row::<(String, String)>(sql, &[id, account])? else { return Ok(None) };
    let sheet = serde_json::from_str(&sheet).map_err(|error| sqlx::Error::Decode(error.into()))?;
    let holdings = ledger.rows::<(String, i64)>("SELECT item, count FROM holdings WHERE owner = $1", &[id])?;
    let bag = Bag::from_iter(holdings.into_iter().map(|(item, count)| (item, count.clamp(0, MAX_COUNT.into()) as u32)));
    Ok(Some(Person { name, sheet, kept: bag.clone(), bag, ..Person::default() }))
}

/// Brings a character or an NPC into play, where their sheet has them.
pub(super) fn enter(turn: &mut Turn, who: EntityId, mut person: Person) {
    let is_here = std::mem::replace(&mut person.sheet.level, turn.level.clone()) == turn.level;
    let (origin, yaw) = person.sheet.place.filter(|_| is_here).unwrap_or_else(|| turn.hall.start());
    let (model, skin) = person.sheet.look.split_once('/').unwrap_or(("", &person.sheet.look));
    turn.hall.admit(who, &person.name, Guise::new(model, skin));
    turn.hall.revive(who, person.full_health().saturating_sub(person.sheet.wounds));
    turn.hall.place(who, origin, yaw);
    let greeting = format!("Welcome, {}. /help lists what you can do.", person.name);
    turn.people.insert(who, person);
    if turn.sessions.contains_key(&who) {
        turn.close_page(who);
        turn.tell(who, greeting);
    }
    turn.emit(Entered(who));
}

fn save_all(turn: &mut Turn) {
    let players = Vec::from_iter(turn.players().map(|(who, _)| who));
    let records = Vec::from_iter(players.into_iter().filter_map(|who| turn.record(who)));
    turn.ask(move |ledger| records.iter().try_for_each(|record| record.write(ledger)), |_, _| {});
}

fn stats(turn: &mut Turn, who: EntityId, _: Words) -> Answer {
    let person = turn.person(who)?;
    let Stats { might, grace, wits } = person.sheet.stats;
    let page = Panel::new(&person.name)
        .with_rows([("might", might), ("grace", grace), ("wits", wits)])
        .with_rows([("health", format!("{} / {}", turn.health(who).max(0), person.full_health()))])
        .with_rows(
            person.sheet.practice.iter().map(|(skill, it)| (skill, format!("{} ({it} practice)", person.skill(skill)))),
        );
    turn.show_page(who, page);
    Ok(())
}

fn who_is_on(turn: &mut Turn, who: EntityId, _: Words) -> Answer {
    let sql = "SELECT characters.name, level FROM accounts JOIN servers ON servers.id = server
               JOIN characters ON characters.id = playing WHERE renewed_ms > $1 ORDER BY characters.id LIMIT $2";
    let read = |ledger: &mut Ledger| ledger.rows::<(String, String)>(sql, &[&(ledger.now_ms - LEASE_MS), &MAX_LISTED]);
    turn.ask(read, move |turn, everyone| {
        let here = || Vec::from_iter(turn.players().map(|(_, person)| (person.name.clone(), turn.level.clone())));
        let rows = everyone.unwrap_or_else(here);
        turn.show_page(who, Panel::new("Who").with_footer(format!("{} playing", rows.len())).with_rows(rows));
    });
    Ok(())
}
