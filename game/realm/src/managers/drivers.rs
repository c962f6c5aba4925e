//! The server's end of the programs that drive NPCs. They decide; this tells them what their NPCs see, walks those along
//! the ways that it is given, and runs their commands as it would a player's.

use std::collections::{BTreeMap, VecDeque};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use glam::{DVec2, DVec3};
use ring::hmac;
use sconce_server::EntityId;
use sconce_server::service::Call;
use sconce_shared::message::{MAX_CHAT_CHARACTERS, as_line};
use sconce_shared::{Angles, ClientId, Command, Order, TICKS_PER_SECOND, Tick};

use super::spawns::Born;
use super::{combat, sessions};
use crate::bus::{Bus, Overheard, Ticked};
use crate::npcs::wire::{self, Act, CHANNEL, Charge, FromDriver, MAX_CORNERS, Report, Sighting, ToDriver};
use crate::turn::{EARSHOT_UNITS, Turn};

/// Each NPC is reported on once in so many ticks, and an even share of them in each.
const REPORT_TICKS: u64 = 8;
/// A driver that has said nothing for so long loses its share.
const SILENCE_TICKS: u64 = 3 * TICKS_PER_SECOND as u64;
const CORNER_UNITS: f64 = 12.0;
const TURN_DEGREES: f64 = 18.0;
/// One that has not moved for so long gives up its way.
const STUCK_TICKS: u32 = TICKS_PER_SECOND;

struct Npc {
    born: Born,
    driver: Option<ClientId>,
    way: VecDeque<DVec3>,
    pace: f64,
    stuck_ticks: u32,
    /// Whom or where it is to look when it stands.
    gaze: Option<DVec3>,
    /// Since its last report.
    attacker: Option<EntityId>,
    heard: Option<(EntityId, String)>,
}

#[derive(Default)]
struct Troupe {
    /// The index is its number on the wire.
    npcs: Vec<Npc>,
    numbers: BTreeMap<EntityId, usize>,
    /// When each was last heard from.
    drivers: BTreeMap<ClientId, Tick>,
    is_unshared: bool,
}

pub(super) fn register(bus: &mut Bus) {
    bus.on(|turn, born: &Born| {
        let (troupe, (driver, way, gaze, attacker, heard)) = (turn.state::<Troupe>(), Default::default());
        troupe.numbers.insert(born.who, troupe.npcs.len());
        troupe.npcs.push(Npc { born: born.clone(), driver, way, pace: 0.0, stuck_ticks: 0, gaze, attacker, heard });
        troupe.is_unshared = true;
    });
    bus.on(|turn, Overheard(speaker, hearer, text)| {
        npc(turn, *hearer).into_iter().for_each(|npc| npc.heard = Some((*speaker, text.clone())));
    });
    bus.on_call(|turn, call| match *call {
        Call::Mail(client, ref channel, ref bytes) if channel == CHANNEL => read(turn, client, bytes),
        Call::Left(client, _) => lose(turn, client),
        Call::Hurt(victim, attacker) => npc(turn, victim).into_iter().for_each(|npc| npc.attacker = attacker),
        _ => {}
    });
    bus.on(|turn, Ticked| {
        let now = turn.hall.now();
        let silent = turn.state::<Troupe>().drivers.iter().filter(|(_, at)| now > at.after(SILENCE_TICKS));
        for client in Vec::from_iter(silent.map(|(client, _)| *client)) {
            turn.hall.dismiss(client, "it has been silent for too long".into());
            lose(turn, client);
        }
        let mut troupe = std::mem::take(turn.state::<Troupe>());
        if std::mem::take(&mut troupe.is_unshared) {
            share_out(turn, &mut troupe);
        }
        walk_all(turn, &mut troupe.npcs);
        report(turn, &mut troupe.npcs);
        *turn.state() = troupe;
    });
}

/// How many each driver has, and how many are walking.
pub(super) fn census(turn: &mut Turn) -> (Vec<usize>, usize) {
    let Troupe { npcs, drivers, .. } = turn.state();
    let shares = drivers.keys().map(|&driver| npcs.iter().filter(|npc| npc.driver == Some(driver)).count());
    (shares.collect(), npcs.iter().filter(|npc| !npc.way.is_empty()).count())
}

fn npc<'a>(turn: &'a mut Turn, who: EntityId) -> Option<&'a mut Npc> {
    let troupe = turn.state::<Troupe>();
    troupe.npcs.get_mut(*troupe.numbers.get(&who)?)
}

fn lose(turn: &mut Turn, client: ClientId) {
    let troupe = turn.state::<Troupe>();
    troupe.is_unshared |= troupe.drivers.remove(&client).is_some();
}

fn send(turn: &mut Turn, client: ClientId, message: &ToDriver) {
    turn.hall.mail(client, CHANNEL, wire::encode(message));
}

fn read(turn: &mut Turn, client: ClientId, bytes: &[u8]) {
    let now = turn.hall.now();
    let is_known = turn.state::<Troupe>().drivers.get_mut(&client).map(|at| *at = now).is_some();
    match wire::decode(bytes) {
        Some(FromDriver::Hello(token)) if !is_known && is_token(turn, &token) => {
            turn.hall.enlist_helper(client);
            if let Some(who) = turn.clients.remove(&client) {
                sessions::log_out(turn, who);
                turn.sessions.remove(&who);
            }
            send(turn, client, &ToDriver::Welcome(turn.lore.behaviours.clone()));
            let troupe = turn.state::<Troupe>();
            troupe.drivers.insert(client, now);
            troupe.is_unshared = true;
        }
        Some(FromDriver::Acts(acts)) if is_known => {
            acts.into_iter().for_each(|(npc, act)| obey(turn, client, npc, act))
        }
        Some(FromDriver::Hello(_)) => turn.hall.dismiss(client, "that is not this realm's token".into()),
        _ => turn.hall.dismiss(client, "it has sent what a driver of NPCs may not".into()),
    }
}

/// It takes as long however much of it is right.
fn is_token(turn: &Turn, offered: &str) -> bool {
    let key = |token: &str| hmac::Key::new(hmac::HMAC_SHA256, token.as_bytes());
    let token = turn.hall.rules().hosting.get("token").filter(|token| !token.is_empty());
    token.is_some_and(|token| hmac::verify(&key(token), b"npcs", hmac::sign(&key(offered), b"npcs").as_ref()).is_ok())
}

fn obey(turn: &mut Turn, client: ClientId, number: u32, act: Act) {
    let npcs = &mut turn.state::<Troupe>().npcs;
    let Some(npc) = npcs.get_mut(number as usize).filter(|npc| npc.driver == Some(client)) else { return };
    match act {
        Act::Walk(way, percent) => {
            npc.way = way.into_iter().take(MAX_CORNERS).map(|corner| corner.as_dvec3()).collect();
            (npc.pace, npc.stuck_ticks, npc.gaze) = (f64::from(percent.min(100)) / 100.0, 0, None);
        }
        Act::Face(at) => npc.gaze = Some(at.as_dvec3()),
        Act::Command(line) => {
            let who = npc.born.who;
            drop(Arc::clone(&turn.bus).obey(turn, who, &as_line(&line, MAX_CHAT_CHARACTERS)));
        }
    }
}

/// By rendezvous hashing, so that a driver's coming or going moves no NPC between the others.
fn share_out(turn: &mut Turn, troupe: &mut Troupe) {
    let mut gains = BTreeMap::<_, Vec<_>>::new();
    for (number, npc) in (0_u32..).zip(&mut troupe.npcs) {
        let driver = troupe.drivers.keys().copied().max_by_key(|driver| {
            let mut hasher = DefaultHasher::new();
            (driver, number).hash(&mut hasher);
            hasher.finish()
        });
        let breed = turn.people.get(&npc.born.who).and_then(|it| it.breed.as_ref()).map(|it| &turn.lore.breeds[it]);
        if std::mem::replace(&mut npc.driver, driver) != driver
            && let Some((driver, breed)) = driver.zip(breed)
        {
            let (home, route) = (npc.born.home.as_ivec3(), npc.born.route.iter().map(|at| at.as_ivec3()).collect());
            let (behaviours, lines) = (breed.behaviours.clone(), breed.lines.clone());
            gains.entry(driver).or_default().push(Charge { number, home, route, behaviours, lines });
        }
    }
    for (driver, charges) in gains {
        charges.chunks(64).for_each(|charges| send(turn, driver, &ToDriver::Charges(charges.into())));
    }
}

fn walk_all(turn: &mut Turn, npcs: &mut [Npc]) {
    puffin::profile_function!();
    for npc in npcs {
        let Some(pawn) = turn.hall.pawn(npc.born.who) else { continue };
        let offset = |to: &DVec3| (*to - pawn.origin()).truncate();
        while npc.way.pop_front_if(|corner| offset(corner).length() < CORNER_UNITS).is_some() {}
        npc.stuck_ticks = if pawn.velocity().length() < 1.0 { npc.stuck_ticks.saturating_add(1) } else { 0 };
        if pawn.is_dead() || npc.stuck_ticks > STUCK_TICKS {
            npc.way.clear();
        }
        let (yaw, aim) = (pawn.angles().yaw_degrees(), npc.way.front().or(npc.gaze.as_ref()).map(offset));
        let error = aim.map_or(0.0, |aim| (aim.to_angle().to_degrees() - yaw + 180.0).rem_euclid(360.0) - 180.0);
        let turned = error.clamp(-TURN_DEGREES, TURN_DEGREES);
        if npc.way.is_empty() && pawn.is_at_rest() && (pawn.is_dead() || turned.abs() < 1.0) {
            continue;
        }
        // It goes straight for the corner, and its body comes round after.
        let (left, ahead) = (error - turned).to_radians().sin_cos();
        let stick = DVec2::new(-left, ahead) * if npc.way.is_empty() { 0.0 } else { npc.pace };
        turn.hall.order(
            npc.born.who,
            &Order::Move(Command::looking(Angles::from_degrees(0.0, yaw + turned)).pushing(stick)),
        );
    }
}

fn report(turn: &mut Turn, npcs: &mut [Npc]) {
    puffin::profile_function!();
    let living = turn.players().filter(|(_, person)| !person.is_dead);
    let players = Vec::from_iter(living.map(|(who, _)| (who, turn.origin(who))));
    let (first, mut batches) = ((turn.hall.now().0 % REPORT_TICKS) as usize, BTreeMap::<_, Vec<_>>::new());
    for (number, npc) in (0_u32..).zip(npcs).skip(first).step_by(REPORT_TICKS as usize) {
        let (who, attacker, heard) = (npc.born.who, npc.attacker.take(), npc.heard.take());
        let foe = combat::foe_of(turn, who);
        let Some((driver, person)) = npc.driver.zip(turn.people.get(&who).filter(|it| !it.is_dead)) else { continue };
        let (at, sighting) = (turn.origin(who), |it| Sighting { name: turn.name(it), at: turn.origin(it).as_ivec3() });
        let nearest = players
            .iter()
            .map(|&(player, place)| (place.distance_squared(at), player))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        batches.entry(driver).or_default().push(Report {
            number,
            at: at.as_ivec3(),
            health_percent: (100 * turn.health(who) / person.full_health()).clamp(0, 100) as u8,
            is_walking: !npc.way.is_empty(),
            player: nearest.filter(|(square, _)| square.sqrt() <= EARSHOT_UNITS).map(|(_, player)| sighting(player)),
            foe: foe.or(attacker.filter(|&it| combat::may_fight(turn, who, it))).map(sighting),
            is_fighting: foe.is_some(),
            heard: heard.map(|(speaker, text)| (sighting(speaker), text)),
        });
    }
    let tick = turn.hall.now().0;
    batches.into_iter().for_each(|(driver, reports)| send(turn, driver, &ToDriver::Reports(tick, reports)));
}
