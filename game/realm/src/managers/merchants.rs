//! NPCs who sell without end at an item's price, and buy at half.

use sconce_server::EntityId;
use sconce_shared::Panel;

use super::belongings;
use crate::bag::Bag;
use crate::bus::{Bus, For};
use crate::keeping::Deal;
use crate::lore::MONEY;
use crate::people::Person;
use crate::turn::{REACH_UNITS, Turn};
use crate::words::{Answer, Words, refuse_unless};

/// Over a counter.
const SHOP_UNITS: f64 = 1.5 * REACH_UNITS;

pub(super) fn register(bus: &mut Bus) {
    bus.command(For::TheLiving, "shop", "see what the merchant beside you sells", shop);
    bus.command(For::TheLiving, "buy [COUNT] ITEM", "buy from the merchant beside you", |turn, who, words| {
        deal(turn, who, words, true)
    });
    bus.command(
        For::TheLiving,
        "sell [COUNT] ITEM",
        "sell to the merchant beside you, at half the price",
        |turn, who, words| deal(turn, who, words, false),
    );
}

fn merchant(turn: &Turn, who: EntityId) -> Answer<(String, Vec<String>)> {
    let wares = |person: &Person| person.breed.as_ref().map_or(&[][..], |breed| &turn.lore.breeds[breed].sells);
    let nearest = turn.nearest(who, SHOP_UNITS, |_, person| !person.is_dead && !wares(person).is_empty());
    let person = turn.person(nearest.ok_or("There is no merchant near.")?)?;
    Ok((person.name.clone(), wares(person).into()))
}

fn shop(turn: &mut Turn, who: EntityId, _: Words) -> Answer {
    let (name, wares) = merchant(turn, who)?;
    let rows = wares.iter().map(|ware| (ware, &turn.lore.items[ware]));
    let page = Panel::new(name).with_rows(rows.map(|(ware, item)| (format!("{ware}: {}", item.about), item.price)));
    turn.show_page(who, page.with_footer("/buy or /sell COUNT ITEM"));
    Ok(())
}

fn deal(turn: &mut Turn, who: EntityId, words: Words, is_buying: bool) -> Answer {
    let ((count, item), (name, wares)) = (belongings::amount(turn, words)?, merchant(turn, who)?);
    let price = turn.lore.items[&item].price / if is_buying { 1 } else { 2 };
    refuse_unless!(price > 0 && (!is_buying || wares.contains(&item)), "{name} does not deal in {item}.");
    let (goods, money) = (Bag::of(&item, count), Bag::of(MONEY, price.checked_mul(count).ok_or("That is too many.")?));
    let receipt = format!("You {} {goods} for {money}.", if is_buying { "buy" } else { "sell" });
    let (gives, gets) = if is_buying { (money, goods) } else { (goods, money) };
    turn.require_store().and_then(|()| turn.settle([Deal::new(who, gives, gets, receipt)]))
}
