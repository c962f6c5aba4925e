//! Keeps the record that `sconce watch` reads, which is when players did things and never what they said; and tells staff
//! what it has found.

use std::collections::BTreeMap;

use sconce_server::service::Call;
use sconce_shared::{Button, ClientId};

use super::admin;
use crate::bus::{Begun, Bus, For};
use crate::people::Role;
use crate::store::Ledger;
use crate::turn::Turn;
use crate::watch::Record;

const WRITING_SECONDS: f32 = 5.0;
const KEPT_MS: i64 = 15 * 60_000;
const WATCHED: [Button; 8] = {
    use Button::*;
    [Forward, Back, MoveLeft, MoveRight, Jump, Crouch, Use, Attack]
};

#[derive(Default)]
struct Conduct {
    records: BTreeMap<String, Record>,
    /// Staff have been told of the reports up to then.
    told_ms: Option<i64>,
}

pub(super) fn register(bus: &mut Bus) {
    bus.on_call(observe);
    bus.on(|turn, Begun| turn.every(WRITING_SECONDS, write));
    bus.command(For::Staff(Role::Moderator), "reports", "show what `sconce watch` has found lately", |turn, who, _| {
        let sql = "SELECT at_ms, account || ' ' || detail FROM reports ORDER BY at_ms DESC LIMIT $1";
        admin::list(turn, who, "Reports", sql);
        Ok(())
    });
}

fn observe(turn: &mut Turn, call: &Call) {
    let now = turn.hall.now().0;
    match *call {
        Call::Lead(client, ticks) => note(turn, client, |record| record.leads.push(ticks)),
        Call::Throttled(client) => note(turn, client, |record| record.refusals += 1),
        Call::Command(client, _) => note(turn, client, |it| it.inputs.entry("commands".into()).or_default().push(now)),
        Call::Pressed(client, buttons, tick) => note(turn, client, |record| {
            for button in WATCHED.into_iter().filter(|&button| buttons.contains(button)) {
                record.inputs.entry(format!("{button:?} presses").to_lowercase()).or_default().push(tick.0);
            }
        }),
        _ => {}
    }
}

fn note(turn: &mut Turn, client: ClientId, change: impl FnOnce(&mut Record)) {
    if let Some(account) = turn.clients.get(&client).and_then(|&who| turn.account(who)).map(|it| it.name.clone()) {
        change(turn.state::<Conduct>().records.entry(account).or_default());
    }
}

fn write(turn: &mut Turn) {
    let opened_ms = turn.store.opened_ms;
    let conduct = turn.state::<Conduct>();
    let (records, told_ms) = (std::mem::take(&mut conduct.records), conduct.told_ms.unwrap_or(opened_ms));
    let work = move |ledger: &mut Ledger| {
        let now = ledger.now_ms;
        for (account, record) in &records {
            let record = serde_json::json!(record).to_string();
            ledger
                .run("INSERT INTO conduct (at_ms, account, record) VALUES ($1, $2, $3)", &[&now, account, &record])?;
        }
        ledger.run("DELETE FROM conduct WHERE at_ms < $1", &[&(now - KEPT_MS)])?;
        ledger.rows::<(i64, String, String)>(
            "SELECT at_ms, account, detail FROM reports WHERE at_ms > $1 ORDER BY at_ms",
            &[&told_ms],
        )
    };
    turn.ask(work, |turn, reports| {
        let told_ms = turn.state::<Conduct>().told_ms;
        for (at_ms, account, detail) in reports.into_iter().flatten().filter(|report| Some(report.0) > told_ms) {
            turn.state::<Conduct>().told_ms = Some(at_ms);
            let staff = Vec::from_iter(turn.sessions.keys().copied().filter(|&who| turn.role(who) >= Role::Moderator));
            staff.into_iter().for_each(|who| turn.tell(who, format!("Watch: {account} {detail}.")));
        }
    });
}
