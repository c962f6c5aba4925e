//! Spells take time and mana, which is spent only if they are finished. What lasts of one wears off by a timer.

use std::sync::Arc;

use glam::Vec3;
use sconce_formats::space::UNITS_PER_METRE;
use sconce_server::EntityId;
use sconce_shared::animation::Deed;
use sconce_shared::{Aura, Body, Cue, Panel, Shape};

use super::combat;
use crate::bus::{Begun, Bus, For, Leaving, Slain};
use crate::people::Boon;
use crate::turn::{self, EARSHOT_UNITS, Turn};
use crate::words::{Answer, Words, refuse_unless};
use crate::{effects, lore};

/// A point of mana comes back this often.
const RECOVERY_SECONDS: f32 = 1.5;

pub(super) fn register(bus: &mut Bus) {
    bus.command(For::TheLiving, "cast SPELL", "cast a spell: on your foe if it harms, or else on yourself", cast);
    bus.command(For::Players, "spells", "list the spells", |turn, who, _| {
        let rows =
            turn.lore.spells.iter().map(|(name, it)| (format!("{name}: {}", it.about), format!("{} mana", it.mana)));
        let page = Panel::new("Spells").with_rows(rows).with_footer("/cast SPELL");
        turn.show_page(who, page);
        Ok(())
    });
    bus.on(|turn, Begun| turn.every(RECOVERY_SECONDS, recover));
    bus.on(|turn, &Slain(who, _)| wear_off(turn, who, |_| true));
    bus.on(|turn, &Leaving(who)| wear_off(turn, who, |_| true));
}

fn recover(turn: &mut Turn) {
    turn.people.values_mut().for_each(|person| person.sheet.fatigue = person.sheet.fatigue.saturating_sub(1));
}

fn cast(turn: &mut Turn, who: EntityId, words: Words) -> Answer {
    let lore = Arc::clone(&turn.lore);
    let (name, spell) = lore::find(&lore.spells, "spell", &words.thing()?)?;
    refuse_unless!(turn.person(who)?.mana() >= spell.mana, "That takes {} mana.", spell.mana);
    let (name, foe) = (name.to_owned(), (spell.damage > 0).then(|| aim(turn, who)).transpose()?);
    turn.begin_effort(who, format!("casting {name}"), spell.seconds.0, move |turn| finish(turn, who, name, foe))
}

fn aim(turn: &mut Turn, who: EntityId) -> Answer<EntityId> {
    combat::quarry(turn, who).map_or_else(|| combat::choose_foe(turn, who, ""), Ok)
}

fn finish(turn: &mut Turn, who: EntityId, name: String, foe: Option<EntityId>) -> Answer {
    let (lore, from) = (Arc::clone(&turn.lore), turn.origin(who));
    let (spell, caster) = (&lore.spells[&name], turn.person(who)?);
    let power = i32::from(caster.sheet.stats.wits) + caster.skill("magic") as i32;
    if let Some(foe) = foe {
        let (to, is_near) = (turn.origin(foe), turn.distance(who, foe) <= EARSHOT_UNITS);
        refuse_unless!(
            is_near && combat::may_fight(turn, who, foe) && turn.hall.is_clear(from, to),
            "Your foe is out of sight."
        );
        let cue = Cue::new(effects::DART, from.as_vec3()).towards((to - from).as_vec3());
        turn.perform(from, Some(cue.with_strength(from.distance(to) as f32 / UNITS_PER_METRE)), "weapons/flare_gun");
        combat::strike(turn, who, foe, i32::from(spell.damage) + power);
    } else {
        turn.perform(from, (spell.heals > 0).then(|| Cue::new(effects::MENDING, from.as_vec3())), "world/ignite");
    }
    turn.person_mut(who)?.sheet.fatigue += spell.mana;
    turn.hall.enact(who, Deed::Attack);
    turn.tell(who, format!("You cast {name}."));
    turn.practise(who, "magic", 2);
    if spell.heals > 0 {
        combat::heal(turn, who, i32::from(spell.heals) + power);
    }
    if spell.lasts.0 > 0.0 {
        let until = turn.hall.now().after(turn::ticks(spell.lasts.0).into());
        let boons = &mut turn.person_mut(who)?.boons;
        boons.retain(|boon| boon.spell != name);
        boons.push(Boon { spell: name, until });
        wear_aura(turn, who);
        turn.after(spell.lasts.0, move |turn| wear_off(turn, who, |boon| boon.until <= until));
    }
    Ok(())
}

fn wear_off(turn: &mut Turn, who: EntityId, is_over: impl Fn(&Boon) -> bool) {
    let Some(person) = turn.people.get_mut(&who) else { return };
    for Boon { spell, .. } in Vec::from_iter(person.boons.extract_if(.., |boon| is_over(boon))) {
        turn.tell(who, format!("Your {spell} wears off."));
        wear_aura(turn, who);
    }
}

/// A body has one: that of the spell which will last longest.
fn wear_aura(turn: &mut Turn, who: EntityId) {
    let Some((person, entity)) = turn.people.get(&who).zip(turn.hall.entity(who)) else { return };
    let auras = person.boons.iter().filter_map(|boon| Some((boon.until, turn.lore.spells[&boon.spell].aura.as_ref()?)));
    let mut body = entity.common().body.clone().unwrap_or_else(|| Body::new(Shape::Point, Vec3::ZERO, Vec3::ZERO));
    let name = auras.max().map(|(_, name)| name);
    if body.aura.as_ref().map(|aura| &aura.name) != name {
        body.aura = name.map(|name| Aura::new(name, turn.hall.now()));
        turn.hall.set_body(who, body);
    }
}
