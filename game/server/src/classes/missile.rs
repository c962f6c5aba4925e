//! What is fired and takes time to arrive: rockets, the sentries' bolts, and flares.

use glam::{DVec3, Vec3};
use sconce_formats::{Contents, Entity as Keys};
use sconce_shared::collision::Aabb;
use sconce_shared::message::Change;
use sconce_shared::movement::GRAVITY;
use sconce_shared::{Aura, Body, Course, Cue, Shape, Sound, Stance, TICK_SECONDS, Tick};
use serde::{Deserialize, Serialize};

use super::fittings::Sconce;
use super::number;
use crate::events::{Happening, ticks};
use crate::manual::{Form, Manual};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER, World};

pub(crate) const ROCKET_CLASS: &str = "missile_rocket";
pub(crate) const BOLT_CLASS: &str = "missile_bolt";
pub(crate) const FLARE_CLASS: &str = "missile_flare";
/// It tells a missile whose it is. That is its activator from then on.
const LAUNCHED: &str = "missile.launched";

const FLIGHT_SECONDS: f32 = 10.0;
const MAX_SPEED: f32 = 4000.0;
/// A rocket bursts this far short of what it meets, so that its fire is seen and its blast is not sheltered.
const STAND_OFF_UNITS: f64 = 6.0;
/// Of its blast's damage, more to whom it strikes.
const DIRECT_SHARE: f32 = 0.25;

const FLARE_HULL: Aabb = Aabb::cube(2.0);
/// The shares of its speed that a flare keeps in a bounce: off the surface, and along it.
const BOUNCE: (f64, f64) = (0.45, 0.7);
/// It lies still on a floor if it is slower than the first, and is heard to bounce if it is faster than the second.
const FLARE_SPEEDS: (f64, f64) = (40.0, 120.0);
/// The share of its speed that it keeps in each tick under water.
const LIQUID_DRAG: f64 = 0.85;
const KINDLING_UNITS: f32 = 64.0;
/// How often one that lies still sees if the floor is still there.
const REST_TICKS: u32 = 5;

/// A missile that is about to be fired.
pub(crate) struct Launch(Keys);

impl Launch {
    pub fn new(class: &str, from: DVec3, way: DVec3) -> Self {
        Self(Keys::new(class).with_vector("origin", from.as_vec3()).with_vector("angles", angles_of(way)))
    }

    /// With a number that is not its class's usual.
    pub fn with(self, key: &str, number: f32) -> Self {
        Self(self.0.with(key, number.to_string()))
    }

    pub fn by(self, world: &mut World, shooter: EntityId) {
        if let Some(id) = world.spawn(&self.0) {
            world.post(id, Happening::Signal(Signal::new(LAUNCHED)), Some(shooter));
        }
    }
}

/// It flies straight, so its course is seldom sent twice.
#[derive(Serialize, Deserialize)]
pub(super) struct Missile {
    velocity: Vec3,
    damage: f32,
    bursts: bool,
    last_tick: Tick,
}

impl Class for Missile {
    fn manuals() -> Vec<Manual> {
        let manual = |class, help, speed, damage| {
            Manual::new(class, Form::Made, help).number("speed", speed, "Along its angles").number(
                "dmg",
                damage,
                "Its damage",
            )
        };
        vec![
            manual(ROCKET_CLASS, "A rocket, which bursts on what it meets.", 900.0, 100.0),
            manual(BOLT_CLASS, "A sentry's shot.", 750.0, 7.0),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let bursts = keys.classname() == ROCKET_CLASS;
        let shape = if bursts { Shape::model("models/missiles/rocket.glb") } else { Shape::Point };
        let body = common.body.insert(Body::new(shape, common.origin, common.angles));
        body.hum = bursts.then(|| Sound::new("weapons/rocket_fly", 0.7, 1.5));
        Some(Self { velocity: velocity_of(keys), damage: number(keys, "dmg"), bursts, last_tick: Tick::default() })
    }

    fn start(&mut self, me: &mut Me) {
        let now = me.now();
        let mut aura = Aura::new(if self.bursts { Cue::EXHAUST } else { Cue::BOLT }, now);
        aura.strength = self.velocity.length() / 1000.0;
        let course = self.course(me);
        me.change_body(|body| (body.course, body.aura) = (course, Some(aura)));
        self.last_tick = now.after(ticks(FLIGHT_SECONDS).into());
        me.think_after(1);
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == LAUNCHED {
            self.think(me);
        }
    }

    /// It looks along the way that it is about to go.
    fn think(&mut self, me: &mut Me) {
        let (from, way) = (me.stance().origin.as_dvec3(), self.velocity.as_dvec3());
        let hit = me.world.cast(from, from + way * TICK_SECONDS, None);
        let end = hit.as_ref().map_or(from + way * TICK_SECONDS, |hit| hit.point);
        let victims =
            me.world.actors_on(from, end).filter(|&(id, _)| me.activator.is_none_or(|by| me.world.can_harm(by, id)));
        match (victims.min_by(|a, b| a.1.total_cmp(&b.1)), hit) {
            (Some((victim, share)), _) => {
                me.activator.into_iter().for_each(|shooter| me.world.announce(Some(shooter), Change::Hit));
                self.land(me, from.lerp(end, share), -way.normalize_or_zero(), Some(victim));
            }
            (None, Some(hit)) => self.land(me, hit.point, hit.normal, hit.entity),
            (None, None) if me.now() < self.last_tick => {
                if me.common().body.as_ref().and_then(|body| body.course.end()).is_some_and(|end| end <= me.now()) {
                    let course = self.course(me);
                    me.steer(course);
                }
                me.think_after(1);
            }
            (None, None) => me.remove(),
        }
    }
}

impl Missile {
    /// It ends short of what is now in the way. Word of its landing comes late, and it must not be seen to fly on.
    fn course(&self, me: &mut Me) -> Course {
        let (from, step) = (me.stance(), self.velocity * TICK_SECONDS as f32);
        let far = from.origin + self.velocity * FLIGHT_SECONDS;
        let end = me.world.cast(from.origin.as_dvec3(), far.as_dvec3(), None).map_or(far, |hit| hit.point.as_vec3());
        let ticks = ((from.origin.distance(end) / step.length()) as u32).max(1);
        Course::new(me.now(), from, Stance { origin: from.origin + step * ticks as f32, ..from }, ticks)
    }

    fn land(&self, me: &mut Me, point: DVec3, normal: DVec3, victim: Option<EntityId>) {
        let damage = if self.bursts { self.damage * DIRECT_SHARE } else { self.damage };
        victim.into_iter().for_each(|victim| me.hurt(victim, damage as i32));
        let (name, strength) = if self.bursts { (Cue::EXPLOSION, 0.65) } else { (Cue::SPLASHES[0], 0.5) };
        let place = point + normal * if self.bursts { STAND_OFF_UNITS } else { 0.0 };
        // Sparks in one's own face would blind.
        if self.bursts || victim.is_none_or(|victim| me.world.member(victim).is_none()) {
            me.show(Cue::new(name, place.as_vec3()).towards(normal.as_vec3()).with_strength(strength));
        }
        if self.bursts {
            me.world.explode(place, self.damage, Some(me.id), me.activator);
        }
        me.stop_thinking();
        me.remove();
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Flare {
    velocity: DVec3,
    last_tick: Tick,
}

impl Class for Flare {
    fn manuals() -> Vec<Manual> {
        let help = "A flare. It bounces, floats, burns for 25 seconds, and lights any sconce that it comes within 64 units of.";
        vec![Manual::new(FLARE_CLASS, Form::Made, help).number("speed", 1000.0, "Along its angles")]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let body = Body::new(Shape::model("models/missiles/flare.glb"), common.origin, common.angles);
        common.body.insert(body).hum = Some(Sound::new("weapons/flare_burn", 0.5, 2.0));
        Some(Self { velocity: velocity_of(keys).as_dvec3(), last_tick: Tick::default() })
    }

    fn start(&mut self, me: &mut Me) {
        let now = me.now();
        me.change_body(|body| body.aura = Some(Aura::new(Cue::FLARE, now)));
        self.last_tick = now.after(ticks(Cue::FLARE_SECONDS).into());
        me.think_after(1);
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == LAUNCHED {
            self.think(me);
        }
    }

    fn think(&mut self, me: &mut Me) {
        let (now, stance) = (me.now(), me.stance());
        if now >= self.last_tick {
            return me.remove();
        }
        me.world.solids.seek(now, now);
        let from = stance.origin.as_dvec3();
        let to = self.fly(me, from);
        if to == from {
            return me.think_after(REST_TICKS);
        }
        let angles = if self.velocity == DVec3::ZERO { stance.angles.with_x(0.0) } else { angles_of(self.velocity) };
        me.steer(Course::new(now, Stance { angles, ..stance }, Stance { origin: to.as_vec3(), angles }, 1));

        let near = me.world.lights_near(to, KINDLING_UNITS).filter(|&id| {
            let entity = &me.world.entities[id];
            entity.state::<Sconce>().is_some() && me.world.is_in_sight(to, entity.common.origin.as_dvec3())
        });
        me.send_to(near.collect::<Vec<_>>(), &Signal::new(TRIGGER), 0.0);
        me.think_after(1);
    }
}

impl Flare {
    /// Where it is after a tick.
    fn fly(&mut self, me: &mut Me, from: DVec3) -> DVec3 {
        let solids = &me.world.solids;
        let was_still = self.velocity == DVec3::ZERO;
        self.velocity.z -= GRAVITY * TICK_SECONDS;
        if solids.overlaps(FLARE_HULL, from, Contents::LIQUID) {
            // It floats, as it would light little from under water.
            self.velocity = (self.velocity + DVec3::Z * 2.0 * GRAVITY * TICK_SECONDS) * LIQUID_DRAG;
            let is_afloat = !solids.overlaps(FLARE_HULL, from + DVec3::Z * FLARE_HULL.size().z, Contents::LIQUID);
            if is_afloat && self.velocity.length() < FLARE_SPEEDS.0 {
                self.velocity = DVec3::ZERO;
                return from;
            }
        }
        let met =
            solids.sweep(FLARE_HULL, from, from + self.velocity * TICK_SECONDS, Contents::SOLID | Contents::WINDOW);
        let Some(normal) = met.normal else { return met.end };
        let impact = -self.velocity.dot(normal);
        self.velocity = normal * impact * BOUNCE.0 + self.velocity.reject_from_normalized(normal) * BOUNCE.1;
        if normal.z > 0.7 && self.velocity.length() < FLARE_SPEEDS.0 {
            self.velocity = DVec3::ZERO;
        } else if impact > FLARE_SPEEDS.1 {
            me.play(Sound::new("weapons/flare_bounce", 0.7, 1.5));
        }
        if was_still && self.velocity == DVec3::ZERO { from } else { met.end }
    }
}

fn velocity_of(keys: &Keys) -> Vec3 {
    sconce_formats::space::rotation(keys.angles()) * Vec3::X * number(keys, "speed").clamp(0.0, MAX_SPEED)
}

/// (Pitch, yaw, roll) in degrees.
pub(super) fn angles_of(way: DVec3) -> Vec3 {
    DVec3::new(-way.z.atan2(way.truncate().length()), way.y.atan2(way.x), 0.0).map(f64::to_degrees).as_vec3()
}
