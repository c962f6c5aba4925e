//! The pieces that broken things leave. They bounce, settle, and are gone.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use serde::{Deserialize, Serialize};

use crate::events::ticks;
use crate::manual::{Form, Manual};
use crate::physics::{Hull, Rigid};
use crate::{Class, Common, Me};

const CLASS: &str = "debris";
const MASS_PER_PIECE: f32 = 12.0;
const PIECES: std::ops::RangeInclusive<f32> = 3.0..=16.0;
/// How fast a piece flies, in units a second: at least, and for each point of a blast's damage.
const SPEED: (f32, f32) = (100.0, 1.5);
const LIFE_SECONDS: f32 = 8.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Debris {
    velocity: Vec3,
}

impl Class for Debris {
    fn manuals() -> Vec<Manual> {
        vec![Manual::new(CLASS, Form::Made, "A piece of something broken. It lasts about eight seconds.")]
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self { velocity: keys.vector("velocity").unwrap_or_default() })
    }

    fn start(&mut self, me: &mut Me) {
        let spin = scattered(me) * 12.0;
        let is_loose = me.world.loosen(me.id, Rigid { spin, ..Rigid::new(Hull::Splinter, 2.0, 2.0) });
        me.launch(me.id, self.velocity);
        let life_seconds = if is_loose { LIFE_SECONDS + 2.0 * me.random() } else { 0.0 };
        me.think_after(ticks(life_seconds));
    }

    fn think(&mut self, me: &mut Me) {
        me.remove();
    }
}

/// Throws pieces outwards from within an entity's box.
pub(super) fn scatter(me: &mut Me, mass: f32, damage: f32) {
    let bounds = me.world.bounds(me.common());
    let speed = SPEED.0 + SPEED.1 * damage.clamp(0.0, 300.0);
    for _ in 0..(mass / MASS_PER_PIECE).clamp(*PIECES.start(), *PIECES.end()) as u32 {
        let offset = scattered(me);
        let origin = bounds.center().as_vec3() + offset * bounds.size().as_vec3() / 3.0;
        let vectors = [("origin", origin), ("angles", scattered(me) * 180.0), ("velocity", (offset + Vec3::Z) * speed)];
        let keys = Keys::new(CLASS).with("scale", (1.25 + 0.5 * me.random()).to_string());
        me.spawn(&vectors.into_iter().fold(keys, |keys, (key, vector)| keys.with_vector(key, vector)));
    }
}

fn scattered(me: &mut Me) -> Vec3 {
    Vec3::new(me.random(), me.random(), me.random())
}
