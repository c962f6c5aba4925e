//! Keeping order. Staff act only on those of a lower role, and all that they do is written down.

use glam::DVec3;
use sconce_server::EntityId;
use sconce_shared::Panel;
use serde::{Deserialize, Serialize};

use super::{belongings, sessions};
use crate::bag::Bag;
use crate::bus::{Begun, Bus, For, RECHECK_SECONDS, Rumour};
use crate::keeping::Deal;
use crate::people::Role;
use crate::store::{Ledger, Sql};
use crate::turn::Turn;
use crate::words::{self, Answer, Refusal, Words, refuse_unless};

const MAX_MUTE_MINUTES: u32 = 525_600;
const MAX_LISTED: i64 = 20;
const MAX_COORDINATE: f64 = 1e6;

#[derive(Clone, Serialize, Deserialize)]
enum Measure {
    Kick(String),
    /// With no reason, it is lifted.
    Ban(String),
    MuteUntil(i64),
    Role(Role),
}

/// It is stored by then, and whichever server has the account carries it out.
#[derive(Serialize, Deserialize)]
struct Sanction(String, Measure);

impl Rumour for Sanction {
    const TOPIC: &str = "sanction";
}

pub(super) fn register(bus: &mut Bus) {
    let (moderators, admins) = (For::Staff(Role::Moderator), For::Staff(Role::Admin));
    bus.command(
        moderators,
        "kick NAME [REASON]",
        "put a character or an account off its server",
        |turn, who, mut words| {
            let (name, reason) = (words.word()?, reason(words));
            impose(turn, who, name, format!("kicked {name}: {reason}"), Measure::Kick(reason))
        },
    );
    bus.command(moderators, "mute NAME MINUTES", "silence someone; 0 minutes ends it", |turn, who, mut words| {
        let (name, minutes) = (words.word()?, words.number(0..=MAX_MUTE_MINUTES)?);
        let until = if minutes == 0 { 0 } else { turn.now_ms() + i64::from(minutes) * 60_000 };
        impose(turn, who, name, format!("muted {name} for {minutes} minutes"), Measure::MuteUntil(until))
    });
    bus.command(admins, "ban NAME [REASON]", "shut someone's account out", |turn, who, mut words| {
        let (name, reason) = (words.word()?, reason(words));
        impose(turn, who, name, format!("banned {name}: {reason}"), Measure::Ban(reason))
    });
    bus.command(admins, "unban NAME", "let a banned account back in", |turn, who, mut words| {
        let name = words.word()?;
        impose(turn, who, name, format!("unbanned {name}"), Measure::Ban(String::new()))
    });
    bus.command(
        admins,
        "role NAME player|moderator|admin",
        "give someone a role below your own",
        |turn, who, mut words| {
            let (name, role) = (words.word()?, Role::named(words.word()?).ok_or(Refusal::Usage)?);
            refuse_unless!(role < turn.role(who), "Only the server's console can make an admin.");
            impose(turn, who, name, format!("gave {name} the role of {}", role.name()), Measure::Role(role))
        },
    );
    bus.command(
        admins,
        "teleport NAME OTHER|X Y Z",
        "move a character who is here to another, or to a place",
        teleport,
    );
    bus.command(admins, "give NAME [COUNT] ITEM", "give a character who is here something from nowhere", give);
    bus.command(moderators, "audit", "show what staff have done lately", |turn, who, _| {
        list(turn, who, "Audit", "SELECT at_ms, actor || ' ' || deed FROM audit ORDER BY at_ms DESC LIMIT $1");
        Ok(())
    });
    bus.on_rumour(carry_out);
    bus.on(|turn, Begun| turn.every(RECHECK_SECONDS, recheck));
}

fn recheck(turn: &mut Turn) {
    let sql = "SELECT name, role, ban, muted_until_ms FROM accounts WHERE server = $1";
    let read = |ledger: &mut Ledger| ledger.rows::<(String, String, String, i64)>(sql, &[&ledger.server.clone()]);
    turn.ask(read, |turn, rows| {
        for (name, role, ban, muted_until_ms) in rows.into_iter().flatten() {
            let measures = [Measure::Ban(ban), Measure::MuteUntil(muted_until_ms)]
                .into_iter()
                .chain(Role::named(&role).map(Measure::Role));
            measures.for_each(|measure| carry_out(turn, &Sanction(name.clone(), measure)));
        }
    });
}

fn reason(words: Words) -> String {
    words.text().unwrap_or("no reason was given").into()
}

fn actor(turn: &Turn, who: EntityId) -> String {
    turn.account(who).map_or("(console)".into(), |account| account.name.clone())
}

fn write_down(ledger: &mut Ledger, actor: &String, deed: &String) -> Sql<()> {
    ledger
        .run("INSERT INTO audit (at_ms, actor, deed) VALUES ($1, $2, $3)", &[&{ ledger.now_ms }, actor, deed])
        .map(drop)
}

/// Writes down something that has been done, in words such as "kicked Ada", and then tells whoever did it.
pub(super) fn audit(turn: &mut Turn, who: EntityId, deed: String) {
    let (actor, receipt) = (actor(turn, who), format!("You {deed}."));
    turn.keep(move |ledger| write_down(ledger, &actor, &deed), move |turn| turn.tell(who, receipt));
}

/// Shows the rows of a query that gives a time and a line.
pub(super) fn list(turn: &mut Turn, who: EntityId, title: &'static str, sql: &'static str) {
    let read = move |ledger: &mut Ledger| {
        let (rows, now) = (ledger.rows::<(i64, String)>(sql, &[&MAX_LISTED])?, ledger.now_ms);
        let rows = rows.into_iter().map(|(at, line)| (line, format!("{} min ago", (now - at) / 60_000)));
        Ok(Some(Panel::new(title).with_rows(rows))
            .filter(|page| !page.rows.is_empty())
            .ok_or("There is nothing yet.".into()))
    };
    turn.ask_for(who, read, move |turn, page| {
        turn.show_page(who, page);
        Ok(())
    });
}

/// `name` is a character's if there is such a one, or else an account's.
fn impose(turn: &mut Turn, who: EntityId, name: &str, deed: String, measure: Measure) -> Answer {
    let (name, actor, own) = (words::name(name)?.to_lowercase(), actor(turn, who), turn.role(who));
    let receipt = format!("You {deed}.");
    let work = move |ledger: &mut Ledger| {
        let find =
            "SELECT name, role FROM accounts WHERE name = COALESCE((SELECT account FROM characters WHERE id = $1), $1)";
        let Some((account, role)) = ledger.row::<(String, String)>(find, &[&name])? else {
            return Ok(Err(format!("There is no character or account called {name}.").into()));
        };
        if Role::named(&role).is_some_and(|role| role >= own) {
            return Ok(Err("That is only for those of a lower role than yours.".into()));
        }
        match &measure {
            Measure::Kick(_) => true,
            Measure::Ban(reason) => ledger.run("UPDATE accounts SET ban = $2 WHERE name = $1", &[&account, reason])?,
            Measure::MuteUntil(ms) => {
                ledger.run("UPDATE accounts SET muted_until_ms = $2 WHERE name = $1", &[&account, ms])?
            }
            Measure::Role(role) => {
                ledger.run("UPDATE accounts SET role = $2 WHERE name = $1", &[&account, &role.name().to_owned()])?
            }
        };
        write_down(ledger, &actor, &deed).map(|()| Ok(Sanction(account, measure.clone())))
    };
    turn.ask_for(who, work, move |turn, sanction| {
        turn.spread(sanction);
        turn.tell(who, receipt);
        Ok(())
    });
    Ok(())
}

fn carry_out(turn: &mut Turn, Sanction(name, measure): &Sanction) {
    let accounts = turn.sessions.iter_mut().filter_map(|(who, session)| Some((*who, session.account.as_mut()?)));
    let Some((who, account)) = { accounts }.find(|(_, account)| account.name == *name) else { return };
    match *measure {
        Measure::Kick(ref reason) => sessions::dismiss(turn, who, &format!("you were kicked: {reason}")),
        Measure::Ban(ref reason) if reason.is_empty() => {}
        Measure::MuteUntil(ms) if ms == account.muted_until_ms => {}
        Measure::Role(role) if role == account.role => {}
        Measure::Ban(ref reason) => sessions::dismiss(turn, who, &format!("you were banned: {reason}")),
        Measure::MuteUntil(ms) => {
            account.muted_until_ms = ms;
            turn.tell(who, if ms == 0 { "You may speak again." } else { "You have been muted." });
        }
        Measure::Role(role) => {
            account.role = role;
            turn.tell(who, format!("You now have the role of {}.", role.name()));
        }
    }
}

fn teleport(turn: &mut Turn, who: EntityId, mut words: Words) -> Answer {
    let moved = turn.player_named(words.word()?)?;
    let to = match Vec::from_iter(words)[..] {
        [other] => turn.origin(turn.player_named(other)?),
        [x, y, z] => DVec3::from([x, y, z].map(|word| word.parse().unwrap_or(f64::NAN))),
        _ => return Err(Refusal::Usage),
    };
    refuse_unless!(to.abs().cmple(DVec3::splat(MAX_COORDINATE)).all(), "That is not a place.");
    let yaw = turn.hall.pawn(moved).map_or(0.0, |pawn| pawn.angles().yaw_degrees() as f32);
    turn.hall.place(moved, to, yaw);
    audit(turn, who, format!("moved {} to {:.0} {:.0} {:.0}", turn.name(moved), to.x, to.y, to.z));
    Ok(())
}

fn give(turn: &mut Turn, who: EntityId, mut words: Words) -> Answer {
    let (to, (count, item)) = (turn.player_named(words.word()?)?, belongings::amount(turn, words)?);
    let (actor, deed) = (actor(turn, who), format!("gave {} {count} {item}", turn.name(to)));
    let (deal, receipt) = (
        Deal::new(to, Bag::default(), Bag::of(&item, count), format!("You are given {count} {item}.")),
        format!("You {deed}."),
    );
    turn.require_store()?;
    turn.settle_with([deal], move |ledger| write_down(ledger, &actor, &deed), move |turn| turn.tell(who, receipt))
}
