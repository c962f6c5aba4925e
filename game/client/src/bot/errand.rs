//! Where a bot is going: to an item, after a foe, to its leader, or just somewhere else.

use glam::{DVec2, DVec3};
use sconce_shared::movement::RUN_SPEED;
use sconce_shared::navigation::NavMesh;
use sconce_shared::{BodyId, START_CLASSES, TICKS_PER_SECOND, Tick};

use super::fight::is_cooperative;
use super::wants::worth;
use crate::visit::Visit;

const SECOND: u64 = TICKS_PER_SECOND as u64;
/// How often it looks about for something better to fetch.
const BROWSING_TICKS: u64 = SECOND / 2;
/// It gives up an errand after this long, and leaves an item that it could not get for this long.
const PATIENCE_TICKS: u64 = 25 * SECOND;
const SPURNING_TICKS: u64 = 30 * SECOND;
/// After it has found no way, it tries another errand this much later.
const RETRY_TICKS: u64 = SECOND / 4;
const ARRIVAL_UNITS: f64 = 20.0;
/// With a foe about or a leader to keep up with, an item is worth this share of the usual run.
const BUSY_SHARE: f64 = 0.15;
/// With less health than this it runs for an item, and does not stand and fight.
const FRAIL_HEALTH: i32 = 45;
/// It sets off after a leader who is the second of these away, and stops at the first.
const FOLLOWING_UNITS: [f64; 2] = [112.0, 208.0];
/// Where a level has few landmarks it strolls up to this far.
const STROLL_UNITS: f64 = 768.0;

#[derive(Debug, Default)]
pub(super) struct Errands {
    errand: Option<Errand>,
    next_browse: Tick,
    /// It does nothing new until then.
    rests_until: Tick,
    /// Items, each with when it may be tried again.
    spurned: Vec<(BodyId, Tick)>,
    is_following: bool,
}

#[derive(Clone, Copy, Debug)]
struct Errand {
    to: DVec3,
    item: Option<BodyId>,
    until: Tick,
}

impl Errands {
    /// Where to go now, if anywhere.
    pub fn goal(
        &mut self,
        visit: &Visit,
        mesh: &NavMesh,
        quarry: Option<DVec3>,
        random: &mut fastrand::Rng,
    ) -> Option<DVec3> {
        let (now, origin, leader) = (visit.tick(), visit.pawn.origin(), leader(visit));
        let is_over = |it: &Errand| now >= it.until || it.to.distance(origin) < ARRIVAL_UNITS;
        if self.errand.as_ref().is_some_and(is_over) {
            self.fail(visit);
        }
        self.errand.take_if(|errand| errand.item.is_some_and(|item| worth_of(visit, item) == 0.0));
        if now >= self.next_browse.max(self.rests_until) {
            self.next_browse = now.after(BROWSING_TICKS);
            let is_busy = leader.is_some() || (quarry.is_some() && visit.health >= FRAIL_HEALTH);
            self.browse(visit, mesh, if is_busy { BUSY_SHARE } else { 1.0 });
        }

        if let Some(Errand { to, item: Some(_), .. }) = self.errand {
            return Some(to);
        }
        if let Some(leader) = leader {
            self.is_following = leader.distance(origin) > FOLLOWING_UNITS[usize::from(!self.is_following)];
            return self.is_following.then_some(leader);
        }
        if self.errand.is_none() && now >= self.rests_until {
            let to = somewhere(visit, mesh, random);
            self.errand = to.map(|to| Errand { to, item: None, until: now.after(PATIENCE_TICKS) });
        }
        quarry.or(self.errand.map(|errand| errand.to))
    }

    /// Gives up the one that it is on.
    pub fn fail(&mut self, visit: &Visit) {
        if let Some(Errand { item, .. }) = self.errand.take() {
            self.spurned.extend(item.map(|item| (item, visit.tick().after(SPURNING_TICKS))));
            self.rests_until = visit.tick().after(RETRY_TICKS);
        }
    }

    /// Whether it should go on with it under fire.
    pub fn is_urgent(&self, visit: &Visit) -> bool {
        let is_close = |errand: &Errand| errand.to.distance(visit.pawn.origin()) < FOLLOWING_UNITS[1];
        self.errand.is_some_and(|errand| errand.item.is_some() && (visit.health < FRAIL_HEALTH || is_close(&errand)))
    }

    /// Takes up the item that is worth the most beyond the run to it. It sees one through, unless that is far off.
    fn browse(&mut self, visit: &Visit, mesh: &NavMesh, share: f64) {
        let (now, origin, bodies) = (visit.tick(), visit.pawn.origin(), visit.solids.bodies());
        self.spurned.retain(|&(_, until)| until > now);
        let present = bodies.at(now.0 as f64).filter(|(_, body)| body.is_present);
        let offers = present.filter_map(|(id, body)| {
            let (at, worth) = (body.course.to.origin.as_dvec3(), worth(visit, &body.shape) * share);
            let is_current = self.errand.is_some_and(|errand| errand.item == Some(id));
            let seconds = at.distance(origin) / RUN_SPEED * if is_current { 0.25 } else { 1.0 };
            (seconds < worth && self.spurned.iter().all(|&(it, _)| it != id)).then_some((
                id,
                at,
                worth / (1.0 + seconds),
            ))
        });
        let Some((item, at, _)) = offers.max_by(|a, b| a.2.total_cmp(&b.2)) else { return };
        if self.errand.is_none_or(|errand| errand.item != Some(item)) {
            let to = mesh.footing(at).unwrap_or(at);
            self.errand = Some(Errand { to, item: Some(item), until: now.after(PATIENCE_TICKS) });
        }
    }
}

fn worth_of(visit: &Visit, item: BodyId) -> f64 {
    let body = visit.solids.bodies().get(item, visit.tick().0 as f64).filter(|body| body.is_present);
    body.map_or(0.0, |body| worth(visit, &body.shape))
}

/// In co-op, where the living player is who came first. Those with a bot's name lead only if there is nobody else.
fn leader(visit: &Visit) -> Option<DVec3> {
    let figure = |id| visit.crowd.others.get(id).map(|other| other.figure).filter(|it| !it.pawn.is_dead());
    let players = visit.society.members.iter().filter(|(id, _)| **id == visit.actor || figure(id).is_some());
    let (id, _) = players.min_by_key(|(id, member)| (member.name.to_lowercase().starts_with("bot"), **id))?;
    figure(id).filter(|_| is_cooperative(visit)).map(|figure| figure.origin)
}

/// A start or an item's place, since those are where others go, or else some floor not far off.
fn somewhere(visit: &Visit, mesh: &NavMesh, random: &mut fastrand::Rng) -> Option<DVec3> {
    let is_landmark = |class: &str| {
        START_CLASSES.contains(&class) || ["weapon_", "ammo_", "item_"].iter().any(|kind| class.starts_with(kind))
    };
    let landmarks = Vec::from_iter(visit.level.entities.iter().filter(|keys| is_landmark(keys.classname())));
    let stroll = DVec2::new(random.f64() - 0.5, random.f64() - 0.5) * 2.0 * STROLL_UNITS;
    let landmark = landmarks.get(random.usize(..=landmarks.len())).map(|keys| keys.origin().as_dvec3());
    mesh.footing(landmark.unwrap_or(visit.pawn.origin() + stroll.extend(0.0)))
}
