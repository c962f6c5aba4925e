//! Registering and logging in. An account is held by one server at a time, and there by one session.

use std::collections::BTreeMap;

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use sconce_server::EntityId;
use sconce_server::service::Call;

use super::sessions::{self, LoggingOut};
use crate::bus::{Bus, Fenced, For};
use crate::people::{Account, Role};
use crate::store::{LEASE_MS, Ledger, Sql};
use crate::turn::{AWAY, Turn};
use crate::words::{self, Answer, Words, refuse_unless};

const MIN_PASSWORD_CHARACTERS: usize = 8;
/// So many tries at an account's password, each within so long of the last, shut it for as long.
const MAX_ATTEMPTS: i64 = 5;
const LOCKOUT_MS: i64 = 60_000;
/// One connection may have so many passwords hashed.
const MAX_HASHES: u32 = 10;
const WRONG: &str = "That name and password do not match.";
const IN_USE: &str = "That account is logged in already. If its server has just stopped, try again in ten seconds.";

/// A session has an account. If it has been handed here, this is the character that it was playing.
pub(super) struct LoggedIn(pub EntityId, pub Option<String>);

#[derive(Default)]
struct Accounts {
    /// From before a claim is queued until its release is, so that the two always reach the database in turn.
    held: BTreeMap<String, EntityId>,
    hashes: BTreeMap<EntityId, u32>,
}

pub(super) fn register(bus: &mut Bus) {
    bus.command(For::Strangers, "register NAME PASSWORD", "make an account", make);
    bus.command(For::Strangers, "login NAME PASSWORD", "log in", log_in);
    bus.on_call(|turn, call| {
        if let Call::Ticket(client, ticket) = call
            && let Some(&who) = turn.clients.get(client)
        {
            let answer = For::Strangers.admit(turn, who).and_then(|()| redeem(turn, who, ticket.replace('\0', "")));
            turn.answer(who, answer);
        }
    });
    bus.on(|turn, &LoggingOut(who)| release(turn, who));
    bus.on(|turn, Fenced| turn.state::<Accounts>().held.clear());
}

fn credentials(turn: &mut Turn, who: EntityId, mut words: Words, least: usize) -> Answer<(String, String)> {
    let (name, password) = (words::name(words.word()?)?.to_lowercase(), words.text()?.to_owned());
    refuse_unless!(password.chars().count() >= least, "A password needs {least} characters or more.");
    sessions::begin_waiting(turn, who)?;
    let present = Vec::from_iter(turn.sessions.keys().copied());
    let hashes = &mut turn.state::<Accounts>().hashes;
    hashes.retain(|who, _| present.contains(who));
    if *hashes.entry(who).and_modify(|count| *count += 1).or_insert(1) > MAX_HASHES {
        sessions::dismiss(turn, who, "too many attempts to log in");
        return Err("Too many attempts.".into());
    }
    Ok((name, password))
}

/// One step on the way in. If it fails, the session is told, and may try again.
fn step<T>(who: EntityId, next: impl FnOnce(&mut Turn, T)) -> impl FnOnce(&mut Turn, Option<Answer<T>>) {
    move |turn, outcome| match outcome.unwrap_or(Err(AWAY.into())) {
        Ok(value) => next(turn, value),
        Err(refusal) => sessions::end_waiting(turn, who, Err(refusal)),
    }
}

fn make(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let (name, password) = credentials(turn, who, words, MIN_PASSWORD_CHARACTERS)?;
    let hash = move || Ok(Argon2::default().hash_password(password.as_bytes()).map_err(|_| AWAY)?.to_string());
    let store = move |turn: &mut Turn, hash: String| {
        let insert = move |ledger: &mut Ledger| {
            // Staff name either, so no name may be one player's account and another's character.
            let sql = "INSERT INTO accounts (name, password_hash) SELECT $1, $2
                       WHERE NOT EXISTS (SELECT 1 FROM characters WHERE id = $1) ON CONFLICT DO NOTHING";
            Ok(if ledger.run(sql, &[&name, &hash])? { Ok(name.clone()) } else { Err("That name is taken.".into()) })
        };
        turn.ask(insert, step(who, move |turn, name| claim(turn, who, name, None)));
    };
    turn.compute(hash, step(who, store));
    Ok(())
}

fn log_in(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let (name, password) = credentials(turn, who, words, 1)?;
    let account = name.clone();
    let verify = move |turn: &mut Turn, hash: String| {
        let check =
            move || Ok(Argon2::default().verify_password(password.as_bytes(), hash.as_str()).map_err(|_| WRONG)?);
        turn.compute(check, step(who, move |turn, ()| claim(turn, who, name, None)));
    };
    turn.ask(move |ledger| count_attempt(ledger, &account), step(who, verify));
    Ok(())
}

/// It is counted before it is judged, so that many at once gain nothing. Gives the hash to judge it by.
fn count_attempt(ledger: &mut Ledger, name: &String) -> Sql<Answer<String>> {
    let count =
        "UPDATE accounts SET attempts = CASE WHEN attempted_ms < $3 THEN 1 ELSE attempts + 1 END, attempted_ms = $2
                 WHERE name = $1 AND (attempts < $4 OR attempted_ms < $3) RETURNING password_hash";
    let now = ledger.now_ms;
    if let Some((hash,)) = ledger.row(count, &[name, &now, &(now - LOCKOUT_MS), &MAX_ATTEMPTS])? {
        return Ok(Ok(hash));
    }
    let exists = ledger.row::<(String,)>("SELECT name FROM accounts WHERE name = $1", &[name])?.is_some();
    Ok(Err(if exists { "Too many wrong passwords. Try again in a minute." } else { WRONG }.into()))
}

fn redeem(turn: &mut Turn, who: EntityId, ticket: String) -> Answer {
    sessions::begin_waiting(turn, who)?;
    let punch = move |ledger: &mut Ledger| {
        let sql =
            "UPDATE accounts SET ticket = NULL WHERE ticket = $1 AND ticket_until_ms > $2 RETURNING name, playing";
        let holder = ledger.row::<(String, String)>(sql, &[&ticket, &{ ledger.now_ms }])?;
        Ok(holder.ok_or("The way here has closed behind you. Log in to go on.".into()))
    };
    turn.ask(punch, step(who, move |turn, (name, character)| claim(turn, who, name, Some(character))));
    Ok(())
}

fn claim(turn: &mut Turn, who: EntityId, name: String, character: Option<String>) {
    if !turn.sessions.contains_key(&who) || *turn.state::<Accounts>().held.entry(name.clone()).or_insert(who) != who {
        return sessions::end_waiting(turn, who, Err(IN_USE.into()));
    }
    turn.ask(
        move |ledger| take(ledger, &name),
        move |turn, taken| {
            let is_wanted = turn.state::<Accounts>().held.values().any(|holder| *holder == who);
            match taken.unwrap_or(Err(AWAY.into())) {
                Ok(account) if is_wanted => {
                    tracing::info!("the account {} has logged in", account.name);
                    turn.sessions.entry(who).and_modify(|session| session.account = Some(account));
                    sessions::end_waiting(turn, who, Ok(()));
                    turn.emit(LoggedIn(who, character));
                }
                other => {
                    release(turn, who);
                    sessions::end_waiting(turn, who, other.map(drop));
                }
            }
        },
    );
}

fn take(ledger: &mut Ledger, name: &String) -> Sql<Answer<Account>> {
    let (me, lapsed) = (ledger.server.clone(), ledger.now_ms - LEASE_MS);
    let evict = "DELETE FROM servers WHERE renewed_ms < $2 AND id IN (SELECT server FROM accounts WHERE name = $1)";
    ledger.run(evict, &[name, &lapsed])?;
    ledger.run("UPDATE accounts SET attempts = 0 WHERE name = $1", &[name])?;
    let take = "UPDATE accounts SET server = $2, playing = '', ticket = NULL
                WHERE name = $1 AND (server IS NULL OR server = $2) RETURNING role, ban, muted_until_ms";
    Ok(match ledger.row::<(String, String, i64)>(take, &[name, &me])? {
        None => Err(IN_USE.into()),
        Some((_, ban, _)) if !ban.is_empty() => Err(format!("That account is banned: {ban}").into()),
        Some((role, _, muted_until_ms)) => {
            Ok(Account { name: name.clone(), role: Role::named(&role).unwrap_or(Role::Player), muted_until_ms })
        }
    })
}

fn release(turn: &mut Turn, who: EntityId) {
    let held = turn.state::<Accounts>().held.extract_if(.., |_, holder| *holder == who);
    for (name, _) in Vec::from_iter(held) {
        let sql = "UPDATE accounts SET server = NULL WHERE name = $1 AND server = $2";
        turn.keep(move |ledger| ledger.run(sql, &[&name, &ledger.server.clone()]).map(drop), |_| {});
    }
}
