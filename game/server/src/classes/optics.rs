//! What a beam can be led along and into: mirrors that turn, and the crystals that wait for it.

use glam::{DVec3, Vec3};
use sconce_formats::Entity as Keys;
use sconce_shared::{Course, Prop, Sound, Stance, Tick};
use serde::{Deserialize, Serialize};

use super::fittings::wear;
use super::{fire, fires, number};
use crate::events::ticks;
use crate::manual::Manual;
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER, World};

/// What a beam sends a receiver in each tick that it lies on it.
pub(super) const BEAM: &str = "receiver.beam";
const GLASS_RADIUS: f64 = 14.0;
const TURNING_SECONDS: f32 = 0.6;
/// Longer than a beam takes to sweep past.
const KINDLING_SECONDS: f32 = 0.5;

#[derive(Serialize, Deserialize)]
pub(super) struct Mirror {
    step_degrees: f32,
}

impl Class for Mirror {
    fn manuals() -> Vec<Manual> {
        let help = "A two-sided mirror on a stand, 44 units above the floor, which reflects a target_laser. The use key or a trigger turns it.";
        let manual = Manual::point("misc_mirror", help).number("step", 45.0, "How many degrees to the left it turns");
        vec![manual.with(fires)]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        common.offer_use();
        Some(Self { step_degrees: number(keys, "step") % 360.0 })
    }

    fn verb(&self) -> &'static str {
        "turn the mirror"
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        // From where it is bound, so that a turn begun in the middle of another still ends on a step.
        let Some(bound) = me.common().body.as_ref().map(|body| body.course.to).filter(|_| signal.name == TRIGGER)
        else {
            return;
        };
        let (to, length) =
            (Stance { angles: bound.angles + Vec3::Y * self.step_degrees, ..bound }, ticks(TURNING_SECONDS));
        let mut course = Course::new(me.now(), me.stance(), to, length);
        course.ramps = [length / 3; 2];
        me.steer(course);
        me.play(Sound::new("world/mirror_turn", 1.0, 1.0));
        fire(me);
    }
}

/// Where a ray meets a mirror's glass, and the way that it goes on. `None` if it misses the glass.
pub(super) fn reflection(world: &World, mirror: EntityId, from: DVec3, way: DVec3) -> Option<(DVec3, DVec3)> {
    let pose = world.pose(&world.entity(mirror)?.common);
    let normal = pose.rotation * DVec3::X;
    let point = from + way * ((pose.origin - from).dot(normal) / way.dot(normal));
    // A mirror that is edge on is passed, however the rounding falls.
    (way.dot(normal).abs() > 0.05 && point.distance(pose.origin) <= GLASS_RADIUS).then(|| (point, way.reflect(normal)))
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Receiver {
    /// The first and last ticks of the time that a beam has lain on it without a break.
    spell: [Tick; 2],
    is_lit: bool,
}

impl Class for Receiver {
    fn manuals() -> Vec<Manual> {
        let help = "A crystal on a stand, 44 units above the floor. When a beam has lain on it for half a second it stays lit, and fires.";
        vec![Manual::point("misc_receiver", help).output("OnLit", "It has been lit")]
    }

    fn spawn(_: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self::default())
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name != BEAM || self.is_lit {
            return;
        }
        let now = me.now();
        self.spell = [if now <= self.spell[1].after(1) { self.spell[0] } else { now }, now];
        if now >= self.spell[0].after(ticks(KINDLING_SECONDS).into()) {
            self.is_lit = true;
            // Whoever is nearest is the likeliest to have led the beam here.
            let distance = |id: &EntityId| me.world.entities[*id].common.origin.distance(me.common().origin);
            me.activator = me.world.players().map(|(id, _)| id).min_by(|a, b| distance(a).total_cmp(&distance(b)));
            wear(me, Prop::LIT_RECEIVER);
            me.play(Sound::new("world/receiver", 1.0, 0.5));
            me.fire_targets();
            me.emit("lit");
        }
    }
}
