//! Handing a player to another server: they are stored and let go here, before they are given a ticket to claim them there.

use sconce_server::EntityId;
use sconce_server::service::Call;

use super::sessions;
use crate::bus::{Begun, Bus, For};
use crate::fixtures::PORTAL;
use crate::store::{self, Ledger, Sql};
use crate::turn::Turn;
use crate::words::{Answer, refuse_unless};

const TICKET_MS: i64 = 120_000;
/// Nobody is sent to a server that has missed two heartbeats.
const FRESH_MS: i64 = 2500;
const CENSUS_SECONDS: f32 = 5.0;

pub(super) struct Destination {
    pub id: String,
    address: String,
    level: String,
}

pub(super) fn register(bus: &mut Bus) {
    bus.on_call(|turn, call| {
        if let &Call::Used(id, who) = call
            && let Some(portal) = turn.fixture(PORTAL, id)
            && For::Players.admit(turn, who).is_ok()
        {
            cross(turn, who, portal.name);
        }
    });
    bus.on(|turn, Begun| turn.every(CENSUS_SECONDS, count_players));
}

/// Of equals, this one, unless it is left out.
pub(super) fn least_loaded(ledger: &mut Ledger, level: &String, may_be_here: bool) -> Sql<Option<Destination>> {
    let sql = "SELECT id, address FROM servers WHERE level = $1 AND renewed_ms > $2 AND address <> '' AND ($4 = 1 OR id <> $3)
               ORDER BY players, id <> $3, id LIMIT 1";
    let found =
        ledger.row(sql, &[level, &(ledger.now_ms - FRESH_MS), &ledger.server.clone(), &i64::from(may_be_here)])?;
    Ok(found.map(|(id, address)| Destination { id, address, level: level.clone() }))
}

/// At once, so that a crowd that logs in together is spread. A row that is busy is left to its own server's census.
pub(super) fn count_in(ledger: &mut Ledger, server: &String) -> Sql<()> {
    if *server == ledger.server {
        return ledger.run("UPDATE servers SET players = players + 1 WHERE id = $1", &[server]).map(drop);
    }
    let sql = "UPDATE servers SET players = players + 1
               WHERE id IN (SELECT id FROM servers WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED)";
    ledger.run(sql, &[server]).map(drop)
}

fn count_players(turn: &mut Turn) {
    let (count, sql) = (turn.players().count() as i64, "UPDATE servers SET players = $2, address = $3 WHERE id = $1");
    let address = turn.hall.rules().hosting.get("address").cloned().unwrap_or_default();
    let report =
        move |ledger: &mut Ledger| ledger.run(sql, &[&ledger.server.clone(), &count, &address]).map(|_| ledger.now_ms);
    // Ticks that a stall has skipped would leave this server's clock behind the others'.
    turn.ask(report, |turn, now_ms| turn.store.opened_ms += now_ms.map_or(0, |ms| (ms - turn.now_ms()).max(0)));
}

fn cross(turn: &mut Turn, who: EntityId, level: String) {
    let find = move |ledger: &mut Ledger| {
        let server = least_loaded(ledger, &level, false)?;
        Ok(server.ok_or(format!("The portal is shut: no other server is running {level:.40}.").into()))
    };
    turn.ask_for(who, find, move |turn, server| -> Answer {
        refuse_unless!(!turn.person(who)?.is_dead, "The dead cannot cross.");
        hand_over(turn, who, server);
        Ok(())
    });
}

pub(super) fn hand_over(turn: &mut Turn, who: EntityId, server: Destination) {
    let Some(account) = turn.account(who).map(|account| account.name.clone()) else { return };
    let (ticket, Destination { address, level, .. }) = (store::secret(), server);
    let issue = "UPDATE accounts SET ticket = $2, ticket_until_ms = $3 WHERE name = $1";
    let stored = ticket.clone();
    turn.keep(move |ledger| ledger.run(issue, &[&account, &stored, &(ledger.now_ms + TICKET_MS)]).map(drop), |_| {});
    // They arrive at the start, and not where this portal is.
    turn.people
        .entry(who)
        .and_modify(|person| (person.sheet.level, person.sheet.place, person.is_crossing) = (level, None, true));
    sessions::log_out(turn, who);
    turn.keep(
        |_| Ok(()),
        move |turn| {
            if let Some(client) = turn.sessions.get(&who).map(|session| session.client) {
                turn.hall.refer(client, address, ticket);
            }
        },
    );
}
