//! The machines that keep the place.
//!
//! A monster is a pawn, moved by commands just as a player's is, so it climbs, rides, swims and is thrown by the same
//! code. In each tick it takes in what is around it (`senses`), settles what to do (`conduct`), and does that with its
//! `legs` or by an `attack`.

mod attack;
mod breed;
mod conduct;
mod legs;
mod senses;

use glam::{DVec3, Vec3};
use sconce_formats::{Contents, Entity as Keys};
use sconce_shared::animation::Deed;
use sconce_shared::movement::Pawn;
use sconce_shared::navigation::Navigator;
use sconce_shared::{Angles, Body, Cue, Shape, Sound, Tick, stand_in};
use serde::{Deserialize, Serialize};

use self::breed::{BREEDS, Breed, SENTRY};
pub(crate) use self::conduct::Duty;
use self::senses::HEARD;
pub(crate) use self::senses::hear_shot;
use super::train::Corner;
use super::{debris, has_flag};
use crate::events::ticks;
use crate::manual::{Form, Kind, Manual};
use crate::{Class, Common, Entity, EntityId, Me, Signal, TRIGGER, World};

const AMBUSH: u32 = 1;
const TRIGGER_SPAWN: u32 = 2;
/// So that a quick weapon cannot keep one reeling for ever.
const COMPOSURE_SECONDS: f32 = 1.5;
/// From its origin down to that of an item on the same floor.
const DROP_UNITS: f32 = 8.0;
const WRECK_SECONDS: f32 = 30.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Monster {
    /// Its place in [`BREEDS`].
    breed: usize,
    needs_light: bool,
    is_deaf: bool,
    /// The name of the `path_corner` that it is bound for, if it patrols.
    beat: String,
    /// What a script has told it to do, which comes before all else.
    duty: Option<Duty>,
    quarry: Option<Quarry>,
    navigator: Navigator,
    /// When it last took a step towards somewhere, or waited on the way.
    went_at: Tick,
    /// Where it last stood in safety, which is where it drops what it has.
    footing: Vec3,
    /// For how long there has been no way to where it was sent.
    lost_ticks: u32,
    /// It stays at a corner until then.
    waits_until: Tick,
    attacks_from: Tick,
    flinches_from: Tick,
}

/// Whom a monster is after.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Quarry {
    id: EntityId,
    /// Where they were last seen or heard, and when.
    place: DVec3,
    known_at: Tick,
    is_in_sight: bool,
    /// And not behind glass.
    is_in_line: bool,
}

impl Class for Monster {
    fn manuals() -> Vec<Manual> {
        let manual = |breed: &Breed| {
            let corners = [Vec3::new(-16.0, -16.0, -24.0), Vec3::new(16.0, 16.0, 32.0)];
            Manual::new(breed.class, Form::Point { corners, model: None }, breed.help)
                .number("health", breed.health, "The damage that kills it")
                .key("target", Kind::Target, "A path_corner to patrol from, or else those that it triggers as it dies")
                .key("deathtarget", Kind::Target, "Those that it triggers as it dies, in place of that")
                .key("item", Kind::Text, "The class of something that it drops")
                .key("model", Kind::File, "A character to be in place of its own")
                .flag(AMBUSH, "Deaf to shots")
                .flag(TRIGGER_SPAWN, "Appears when triggered")
                .output("OnAlert", "It has noticed a player")
                .output("OnArrived", "It has come to where a script sent it")
                .output("OnLost", "It has found no way there for five seconds, and given up")
        };
        BREEDS.map(manual).into()
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let breed = BREEDS.iter().position(|breed| breed.class == stand_in(keys.classname()))?;
        let file = keys.get("model").map_or(BREEDS[breed].model(), |file| format!("{file:.255}"));
        let body = common.body.insert(Body::new(Shape::Character { file }, common.origin, Vec3::ZERO));
        body.is_present = !has_flag(keys, TRIGGER_SPAWN);
        common.health = common.health.max(1);
        // One that stands in for another game's soldier sees in the dark, as those levels are lit by glowing faces.
        let needs_light = keys.classname() == SENTRY.class;
        Some(Self { breed, needs_light, is_deaf: has_flag(keys, AMBUSH), ..Self::default() })
    }

    fn start(&mut self, me: &mut Me) {
        let target = me.common().target.clone();
        let patrols = me.world.named(&target).any(|id| me.world.entities[id].state::<Corner>().is_some());
        let deathtarget = me.common().key("deathtarget").to_owned();
        if patrols || !deathtarget.is_empty() {
            me.common_mut().target = deathtarget;
        }
        self.beat = if patrols { target } else { String::new() };
        self.footing = me.common().origin;
        self.stand(me);
    }

    fn think(&mut self, me: &mut Me) {
        let Some(pawn) = me.common().pawn else { return };
        me.activator = Some(me.id);
        me.think_after(1);
        if pawn.is_dead() {
            self.lie(me, &pawn);
        } else if me.is_present() {
            me.world.solids.seek(me.now(), me.now());
            let is_safe = || {
                pawn.on_ground()
                    && !me.world.solids.overlaps(pawn.hull(), pawn.origin(), Contents::LAVA | Contents::SLIME)
            };
            if !me.common().key("item").is_empty() && is_safe() {
                self.footing = me.common().origin;
            }
            self.look(me, &pawn);
            self.behave(me, &pawn);
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == TRIGGER && !me.is_present() {
            me.set_present(true);
            self.stand(me);
        }
        if signal.name == TRIGGER || (signal.name == HEARD && !self.is_deaf) {
            self.notice_activator(me);
        }
    }

    fn pain(&mut self, me: &mut Me, damage: i32) {
        self.notice_activator(me);
        if damage >= self.breed().nerve && me.now() >= self.flinches_from {
            self.flinches_from = me.now().after(ticks(COMPOSURE_SECONDS).into());
            me.world.begin_deed(me.id, Deed::Flinch);
            self.cry(me, "pain");
        }
    }

    fn die(&mut self, me: &mut Me) {
        me.world.change_pawn(me.id, |pawn| pawn.set_dead(true));
        me.world.begin_deed(me.id, Deed::Die);
        self.cry(me, "die");
        me.show(Cue::new(Cue::SPLASHES[0], me.center().as_vec3()).with_strength(2.0));
        debris::scatter(me, self.breed().mass, 0.0);
        let dropped = Keys::new(me.common().key("item")).with_vector("origin", self.footing - Vec3::Z * DROP_UNITS);
        if !dropped.classname().is_empty() {
            me.spawn(&dropped);
        }
        me.fire_targets();
    }
}

impl Monster {
    pub fn needs_light(&self) -> bool {
        self.needs_light
    }

    /// Whether an entity is a monster on its way somewhere. One that only stands about works no door and no lift.
    pub fn is_going(world: &World, id: EntityId) -> bool {
        world.entity(id).and_then(Entity::state).is_some_and(|monster: &Self| monster.went_at == world.now())
    }

    fn breed(&self) -> &'static Breed {
        BREEDS[self.breed % BREEDS.len()]
    }

    /// Gives it a pawn where it is, clear of whatever is there now.
    fn stand(&self, me: &mut Me) {
        let (now, Common { origin, angles, .. }) = (me.now(), me.common());
        let (origin, angles) = (origin.as_dvec3(), Angles::from_degrees(0.0, angles.y.into()));
        me.world.solids.seek(now, now);
        let mut pawn = Pawn::new(origin, angles, &me.world.solids);
        pawn.set_gravity(me.world.setting.gravity.into());
        me.common_mut().set_pawn(pawn);
        me.common_mut().pawn_tick = now;
        me.think_after(1);
    }

    fn lie(&self, me: &mut Me, pawn: &Pawn) {
        let died = me.common().carriage.deed().map_or(Tick::default(), |(_, at)| at);
        if me.now() < died.after(ticks(WRECK_SECONDS).into()) {
            return legs::rest(me, pawn);
        }
        me.show(Cue::new(Cue::SPLASHES[0], pawn.feet().as_vec3()));
        debris::scatter(me, self.breed().mass, 0.0);
        me.remove();
    }

    fn cry(&self, me: &mut Me, what: &str) {
        me.play(Sound::new(&format!("monsters/{}/{what}", self.breed().name), 1.0, 1.0));
    }
}
