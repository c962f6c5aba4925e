//! What people carry, and what they leave on the ground. That is stored too, and shown by one server at a time.

use std::collections::BTreeMap;

use glam::DVec3;
use sconce_formats::Entity as Keys;
use sconce_server::EntityId;
use sconce_server::service::Call;
use sconce_shared::Panel;

use super::combat;
use crate::bag::{Bag, MAX_COUNT};
use crate::bus::{Begun, Bus, Fenced, For, Kept};
use crate::fixtures::ITEM;
use crate::keeping::Deal;
use crate::lore;
use crate::store::{self, LEASE_MS, Ledger, Sql};
use crate::turn::Turn;
use crate::words::{Answer, Words, refuse_unless};

const TITLE: &str = "Inventory";
const SACK: &str = "models/realm/sack.glb";
/// In a level, and of one account's.
const MAX_DROPS: usize = 1024;
const MAX_OWN_DROPS: usize = 32;
const ROTTING_SECONDS: f32 = 3600.0;
/// It looks this often for what a server that has stopped left lying in this level.
const CLAIMING_SECONDS: f32 = 5.0;
const TOSS_UNITS: f64 = 40.0;

#[derive(Clone)]
struct Lot {
    id: String,
    item: String,
    count: u32,
    at: DVec3,
    /// Their account, if it was on this server.
    dropper: Option<String>,
}

#[derive(Default)]
struct Ground(BTreeMap<EntityId, Lot>);

pub(super) fn register(bus: &mut Bus) {
    bus.command(For::Players, "inventory", "show what you carry", |turn, who, _| show(turn, who));
    bus.command(For::TheLiving, "drop [COUNT] ITEM", "leave something on the ground", leave);
    bus.command(For::TheLiving, "take", "pick up the nearest thing, as the use key would", |turn, who, _| {
        let nearest =
            turn.fixtures_near(ITEM, who).into_iter().find(|it| turn.state::<Ground>().0.contains_key(&it.id));
        take(turn, who, nearest.ok_or("There is nothing within reach.")?.id)
    });
    bus.command(For::TheLiving, "use ITEM", "eat or drink something", consume);
    bus.on_call(|turn, call| {
        if let &Call::Used(id, who) = call
            && turn.fixture(ITEM, id).is_some()
        {
            let answer = For::TheLiving.admit(turn, who).and_then(|()| take(turn, who, id));
            turn.answer(who, answer);
        }
    });
    bus.on(|turn, &Kept(who)| drop(turn.is_reading(who, TITLE).then(|| show(turn, who))));
    bus.on(|turn, Begun| turn.every(CLAIMING_SECONDS, claim));
    bus.on(|turn, Fenced| {
        std::mem::take(&mut turn.state::<Ground>().0).into_keys().for_each(|id| turn.hall.discard(id))
    });
}

fn show(turn: &mut Turn, who: EntityId) -> Answer {
    let page = Panel::new(TITLE).with_rows(turn.person(who)?.kept.iter()).with_footer("/use, /drop or /sell ITEM");
    turn.show_page(who, page);
    Ok(())
}

/// `[COUNT] ITEM`, by the item's own name.
pub(super) fn amount(turn: &Turn, words: Words) -> Answer<(u32, String)> {
    let (count, typed) = words.amount()?;
    Ok((count, lore::find(&turn.lore.items, "item", &typed)?.0.into()))
}

fn consume(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let (name, item) = lore::find(&turn.lore.items, "item", &words.thing()?)?;
    refuse_unless!(item.heals > 0, "The {name} does its work by being carried.");
    let (heals, deal) = (item.heals, Deal::new(who, Bag::of(name, 1), Bag::default(), format!("You use the {name}.")));
    turn.require_store().and_then(|()| turn.settle([deal]))?;
    combat::heal(turn, who, heals.into());
    Ok(())
}

fn leave(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let (count, item) = amount(turn, words)?;
    turn.require_store()?;
    let dropper = turn.account(who).map(|account| account.name.clone());
    let lots = &turn.state::<Ground>().0;
    let own = lots.values().filter(|lot| lot.dropper == dropper).count();
    refuse_unless!(lots.len() < MAX_DROPS && own < MAX_OWN_DROPS, "Too much is lying about already.");
    let pawn = turn.hall.pawn(who).filter(|pawn| pawn.on_ground()).ok_or("Stand on the ground first.")?;
    let toss = pawn.angles().gaze().truncate().normalize_or_zero() * TOSS_UNITS;
    let is_open = turn.hall.nav_mesh().is_open(pawn.origin(), toss);
    let landing = turn.hall.nav_mesh().footing(pawn.origin() + toss.extend(0.0)).filter(|_| is_open);
    let at = landing.unwrap_or(pawn.origin()) + (pawn.feet() - pawn.origin());
    let deal = Deal::new(who, Bag::of(&item, count), Bag::default(), format!("You drop {count} {item}."));
    let (lot, level) = (Lot { id: store::secret(), item, count, at, dropper }, turn.level.clone());
    let Lot { id, item, .. } = lot.clone();
    let insert = move |ledger: &mut Ledger| {
        let sql = "INSERT INTO drops (id, level, server, item, count, place) VALUES ($1, $2, $3, $4, $5, $6)
                   ON CONFLICT DO NOTHING";
        let place = serde_json::json!(at).to_string();
        ledger.run(sql, &[&id, &level, &ledger.server.clone(), &item, &i64::from(count), &place]).map(drop)
    };
    turn.settle_with([deal], insert, |turn| lay(turn, lot))
}

fn lay(turn: &mut Turn, lot: Lot) {
    let model = turn.lore.items.get(&lot.item).and_then(|item| item.model.as_deref()).unwrap_or(SACK);
    let keys = Keys::new(ITEM).with("model", model).with("name", format!("{} {}", lot.count, lot.item));
    let Some(entity) = turn.hall.spawn(&keys.with_vector("origin", lot.at.as_vec3())) else { return };
    turn.state::<Ground>().0.insert(entity, lot);
    turn.after(ROTTING_SECONDS, move |turn| {
        if let Some(Lot { id, .. }) = lift(turn, entity) {
            turn.keep(move |ledger| erase(ledger, &id), |_| {});
        }
    });
}

fn lift(turn: &mut Turn, entity: EntityId) -> Option<Lot> {
    turn.state::<Ground>().0.remove(&entity).inspect(|_| turn.hall.discard(entity))
}

fn erase(ledger: &mut Ledger, id: &String) -> Sql<()> {
    ledger.run("DELETE FROM drops WHERE id = $1", &[id]).map(drop)
}

fn take(turn: &mut Turn, who: EntityId, entity: EntityId) -> Answer {
    turn.require_store()?;
    let Lot { id, item, count, .. } = turn.state::<Ground>().0.get(&entity).cloned().ok_or("It has gone.")?;
    let deal = Deal::new(who, Bag::default(), Bag::of(&item, count), format!("You pick up {count} {item}."));
    turn.settle_with([deal], move |ledger| erase(ledger, &id), |_| {})?;
    lift(turn, entity);
    Ok(())
}

fn claim(turn: &mut Turn) {
    if turn.store.is_away() {
        return;
    }
    let (level, stamp) = (turn.level.clone(), store::secret());
    let undo = stamp.clone();
    let claim = move |ledger: &mut Ledger| {
        let me = ledger.server.clone();
        // One that has players may only be cut off, unless this server has taken its address.
        let evict =
            "DELETE FROM servers WHERE renewed_ms < $2 AND (address IN (SELECT address FROM servers WHERE id = $1)
                     OR NOT EXISTS (SELECT 1 FROM accounts WHERE server = servers.id))";
        ledger.run(evict, &[&me, &(ledger.now_ms - LEASE_MS)])?;
        let sql = "UPDATE drops SET server = $1, claim = $3 WHERE level = $2 AND server IS NULL RETURNING id, item, count, place";
        ledger.rows::<(String, String, i64, String)>(sql, &[&me, &level, &stamp])
    };
    turn.ask(claim, |turn, rows| {
        // It may have been done, and only the answer lost.
        let release = move |ledger: &mut Ledger| {
            ledger.run("UPDATE drops SET server = NULL WHERE claim = $1", &[&undo]).map(drop)
        };
        let Some(rows) = rows else { return turn.keep(release, |_| {}) };
        for (id, item, count, place) in rows {
            let at = serde_json::from_str(&place).unwrap_or_else(|_| turn.hall.start().0);
            lay(turn, Lot { id, item, count: count.clamp(1, MAX_COUNT.into()) as u32, at, dropper: None });
        }
    });
}
