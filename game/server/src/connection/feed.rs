//! What a client is sent each tick, within its budget.
//!
//! Each thing that it lacks gathers priority for as long as it waits, at a rate that says how much it matters, and the
//! packet is filled from the highest down. So what matters little is sent seldom, and nothing starves.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec3, Vec3};
use sconce_net::{Link, MAX_DATAGRAM_BYTES};
use sconce_shared::message::{
    Bulletin, Change, MAX_ACTORS, Message, Outbox, Packet, Receipt, Snapshot, Status, Steering,
};
use sconce_shared::movement::Pawn;
use sconce_shared::{Actor, BodyId, LevelId, TICKS_PER_SECOND, Tick};

use crate::World;
use crate::interest::{View, crowd};
use crate::world::News;

/// What QUIC adds to a packet, with its acknowledgement, and to a reliable message within one.
const PACKET_OVERHEAD_BYTES: i64 = 44;
const MESSAGE_OVERHEAD_BYTES: i64 = 12;
const DATAGRAM_BITS: usize = 8 * MAX_DATAGRAM_BYTES;
/// The most that a packet with no snapshot takes before its first course.
const HEADING_BITS: usize = 256;
/// How many packets a tick may have. One receipt must cover them all.
const MAX_PACKETS: usize = 24;
/// How many ticks' budget may be saved, and owed.
const CREDIT_TICKS: [i64; 2] = [2, 8];

/// Priority gained each tick. A client must know a mover's course before its own player meets that mover.
const MOVER_PRIORITY: f32 = 16.0;
const ACTOR_PRIORITY: f32 = 4.0;
const TUMBLER_PRIORITY: f32 = 1.0;
/// For an actor who has fired, been hurt or been teleported.
const DEED_FACTOR: f32 = 4.0;
/// For a course that has been sent, and is most likely on its way.
const RESEND_FACTOR: f32 = 0.125;
/// For what lies outside a cone a little wider than any view.
const OFF_SCREEN_FACTOR: f32 = 0.25;
const VIEW_COSINE: f64 = 0.35;
/// Priority has halved at this distance.
const NEAR_UNITS: f64 = 1500.0;

/// The unseen are heard within the first distance, and placed only on a grid of the second.
const EARSHOT_UNITS: f32 = 2048.0;
const HEARING_STEP_UNITS: f32 = 512.0;

pub(super) struct Feed {
    outbox: Outbox,
    is_unlimited: bool,
    credit_bytes: i64,
    /// Each as it was last sent, with the priority that it has gathered since.
    actors: BTreeMap<BodyId, (Actor, f32)>,
    courses: BTreeMap<BodyId, Owed>,
    /// The tumblers that were out of sight when they were last sent. They are not sent again until they are in it.
    hidden: BTreeSet<BodyId>,
}

/// A course that the client is not known to have.
struct Owed {
    steering: Steering,
    priority: f32,
    is_sent: bool,
}

#[derive(Clone, Copy)]
enum Item {
    /// An index among those that the client may know of.
    Actor(usize),
    /// With whether it is in sight.
    Course(BodyId, bool),
}

impl Feed {
    pub fn new(level: LevelId, status: Status, is_unlimited: bool) -> Self {
        let (actors, courses, hidden) = Default::default();
        Self { outbox: Outbox::new(level, status), is_unlimited, credit_bytes: 0, actors, courses, hidden }
    }

    pub fn acknowledge(&mut self, receipt: Receipt) {
        for steering in self.outbox.acknowledge(receipt) {
            if self.courses.get(&steering.body).is_some_and(|owed| owed.steering.since == steering.since) {
                self.courses.remove(&steering.body);
            }
        }
    }

    pub fn report(&mut self, world: &World, view: View, status: Status, link: &mut dyn Link) {
        let per_tick = i64::from(world.rules.bytes_per_second / TICKS_PER_SECOND);
        self.credit_bytes =
            (self.credit_bytes + per_tick).clamp(-CREDIT_TICKS[1] * per_tick, CREDIT_TICKS[0] * per_tick);

        let changes: Vec<_> = world.news.iter().filter_map(|news| self.sort(news, world, view, &status.pawn)).collect();
        if !changes.is_empty() {
            self.send_changes(world.tick, changes, link);
        }
        for packet in self.fill(world, view, status) {
            let bytes = self.outbox.send(world.tick, packet);
            self.credit_bytes -= bytes.len() as i64 + PACKET_OVERHEAD_BYTES;
            link.send_datagram(&bytes);
        }
    }

    pub fn send_changes(&mut self, tick: Tick, changes: Vec<Change>, link: &mut dyn Link) {
        let bytes = Bulletin::Changes(tick, changes).encode();
        self.credit_bytes -= bytes.len() as i64 + MESSAGE_OVERHEAD_BYTES;
        link.send_reliable(&bytes);
    }

    /// What to send of it reliably, if anything.
    fn sort(&mut self, news: &News, world: &World, view: View, pawn: &Pawn) -> Option<Change> {
        if news.reader.is_some_and(|reader| reader != view.viewer) {
            return None;
        }
        let is_unseen = news.source.is_some_and(|source| source != view.viewer && !view.knows_of(source));
        let heard = |at: Vec3| {
            let coarse = ((at / HEARING_STEP_UNITS).floor() + 0.5) * HEARING_STEP_UNITS;
            (coarse.distance(pawn.origin().as_vec3()) < EARSHOT_UNITS).then_some(coarse)
        };
        match news.change {
            Change::Course(body, _) => {
                // The last of the tick, whether that came as a course or with a whole body.
                let course = world.solids.bodies().get(body, f64::INFINITY)?.course;
                let steering = Steering { body, since: world.solids.bodies().last_change(body)?, course };
                let priority = self.courses.get(&body).map_or(0.0, |owed| owed.priority);
                self.courses.insert(body, Owed { steering, priority, is_sent: false });
                return None;
            }
            Change::Body(body, _) | Change::Gone(body) => {
                self.courses.remove(&body);
                self.hidden.remove(&body);
            }
            // A client sees for itself when an actor fires.
            Change::Gunshot(slot, at) => return Some(Change::Gunshot(slot, heard(at).filter(|_| is_unseen)?)),
            Change::Sound(ref sound, at) if is_unseen => return Some(Change::Sound(sound.clone(), heard(at)?)),
            _ => {}
        }
        Some(news.change.clone())
    }

    fn fill(&mut self, world: &World, view: View, status: Status) -> Vec<Packet> {
        let monsters = world.monsters().filter(|(_, pawn)| view.takes_in(world, pawn.origin().as_vec3()));
        let known = view.known().chain(monsters.map(|(id, _)| id)).take(MAX_ACTORS);
        let known = known.filter_map(|id| Some((world.entity(id)?.common.body_id(), &world.presences.get(&id)?.actor)));
        let mut known: Vec<_> = known.collect();
        known.sort_unstable_by_key(|&(id, _)| id);
        let actors = Vec::from_iter(known.into_iter().map(|(id, actor)| (id, *actor)));
        let items = self.rank(world, view, &status.pawn, &actors);

        let mut chosen: Vec<_> = self.outbox.baseline().each_of(&actors).map(|it| it.copied()).collect();
        let mut packets = vec![(Packet::default(), self.outbox.least_bits(&status))];
        let mut budget_bits = 8 * (self.credit_bytes - PACKET_OVERHEAD_BYTES) - packets[0].1 as i64;
        for (rank, (priority, item)) in items.into_iter().enumerate() {
            // The first goes whatever it costs, and so does an actor who would otherwise be missing.
            if budget_bits <= 0 && !self.is_unlimited && rank > 0 && priority.is_finite() {
                break;
            }
            match item {
                Item::Actor(index) => {
                    let (id, actor) = actors[index];
                    let bits = self.outbox.bits_of(id, &actor);
                    if packets[0].1 + bits <= DATAGRAM_BITS {
                        (packets[0].1, budget_bits, chosen[index]) =
                            (packets[0].1 + bits, budget_bits - bits as i64, Some(actor));
                        self.actors.insert(id, (actor, 0.0));
                    }
                }
                Item::Course(id, is_in_sight) => {
                    let Some(owed) = self.courses.get_mut(&id) else { continue };
                    let (bits, has_more) = (owed.steering.bits(world.tick), packets.len() < MAX_PACKETS);
                    if has_more && packets.last().is_some_and(|(_, used)| used + bits > DATAGRAM_BITS) {
                        packets.push((Packet::default(), HEADING_BITS));
                        budget_bits -= 8 * PACKET_OVERHEAD_BYTES;
                    }
                    if let Some((packet, used)) = packets.last_mut().filter(|(_, used)| used + bits <= DATAGRAM_BITS) {
                        packet.steerings.push(owed.steering);
                        (*used, budget_bits, owed.priority, owed.is_sent) =
                            (*used + bits, budget_bits - bits as i64, 0.0, true);
                        if is_in_sight {
                            self.hidden.remove(&id)
                        } else {
                            self.hidden.insert(id)
                        };
                    }
                }
            }
        }
        let actors = actors.into_iter().zip(chosen).filter_map(|((id, _), actor)| Some((id, actor?))).collect();
        packets[0].0.snapshot = Some(Snapshot { status, actors });
        packets.into_iter().map(|(packet, _)| packet).collect()
    }

    /// Adds a tick's priority to all that is waiting, and returns it with the highest first.
    fn rank(&mut self, world: &World, view: View, pawn: &Pawn, actors: &[(BodyId, Actor)]) -> Vec<(f32, Item)> {
        let (eye, gaze, is_crowded) = (pawn.eye(), pawn.angles().gaze(), world.setting.mode.is_crowded());
        let prominence = |place: DVec3| {
            let (way, distance) = (place - eye).normalize_and_length();
            let on_screen = if way.dot(gaze) > VIEW_COSINE { 1.0 } else { OFF_SCREEN_FACTOR };
            on_screen * (NEAR_UNITS / (NEAR_UNITS + distance)) as f32
        };

        let mut items = Vec::with_capacity(actors.len() + self.courses.len());
        self.actors.retain(|id, _| actors.binary_search_by_key(id, |&(id, _)| id).is_ok());
        for (index, ((id, actor), known)) in actors.iter().zip(self.outbox.baseline().each_of(actors)).enumerate() {
            let (sent, priority) = self.actors.entry(*id).or_insert((*actor, 0.0));
            let has_acted = (sent.shots, sent.hurts) != (actor.shots, actor.hurts) || actor.teleported_since(sent);
            let has_acted = has_acted || sent.carriage.deed() != actor.carriage.deed();
            let (is_missing, place) = (known.is_none(), actor.reckoned(actor.tick.0 as f64));
            if is_crowded && !is_missing && !has_acted && crowd::can_be_reckoned(sent, actor, place.distance(eye)) {
                continue;
            }
            *priority += ACTOR_PRIORITY * prominence(place) * if has_acted { DEED_FACTOR } else { 1.0 };
            items.push((if is_missing { f32::INFINITY } else { *priority }, Item::Actor(index)));
        }
        // What is carried would give its carrier away.
        let secret: Vec<_> =
            world.loads().filter(|&(_, by)| by != view.viewer && !view.knows_of(by)).map(|(id, _)| id).collect();
        for (&id, owed) in self.courses.iter_mut().filter(|(id, _)| !secret.contains(id)) {
            let Steering { course, .. } = owed.steering;
            let (place, tumbles) = (course.to.origin + course.pivot.unwrap_or_default(), course.pivot.is_some());
            let is_in_sight = self.is_unlimited || !tumbles || view.takes_in(world, place);
            if is_in_sight || owed.is_sent || !self.hidden.contains(&id) {
                let gain = if tumbles { TUMBLER_PRIORITY * prominence(place.into()) } else { MOVER_PRIORITY };
                owed.priority += gain * if owed.is_sent { RESEND_FACTOR } else { 1.0 };
                items.push((owed.priority, Item::Course(id, is_in_sight)));
            }
        }
        items.sort_by(|a, b| b.0.total_cmp(&a.0));
        items
    }
}
