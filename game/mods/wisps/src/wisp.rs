//! `misc_wisp`: it floats, and throws whoever touches it into the air.

use sconce_module::formats::Entity as Keys;
use sconce_module::glam::{DVec3, Vec3};
use sconce_module::server::manual::Manual;
use sconce_module::server::{Class, Common, EntityId, Me};
use sconce_module::shared::{Cue, Sound, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

use crate::effects;

const GREETING: &str = "A wisp lifts you";
const REACH_UNITS: f64 = 16.0;

/// What one wisp remembers. It is saved with the game, so give a field that you add `#[serde(default)]`.
#[derive(Serialize, Deserialize)]
pub struct Wisp {
    speed: f32,
    is_resting: bool,
    lifts: u32,
}

impl Class for Wisp {
    fn manuals() -> Vec<Manual> {
        vec![
            Manual::point("misc_wisp", "A floating light that throws whoever touches it into the air.")
                .number("speed", 500.0, "How fast it throws them, in units a second")
                .output("OnLifted", "It has thrown someone"),
        ]
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self { speed: keys.number("speed")?, is_resting: false, lifts: 0 })
    }

    fn start(&mut self, me: &mut Me) {
        me.watch(me.bounds().grown(DVec3::splat(REACH_UNITS)));
        me.think_after(1);
    }

    /// Each cue plays for one second, and the next takes over from it.
    fn think(&mut self, me: &mut Me) {
        self.is_resting = false;
        me.show(Cue::new(effects::NAME, me.center().as_vec3()));
        me.think_after(TICKS_PER_SECOND);
    }

    fn touch(&mut self, me: &mut Me, player: EntityId) {
        if self.is_resting {
            return;
        }
        (self.is_resting, self.lifts) = (true, self.lifts + 1);
        me.launch(player, Vec3::Z * self.speed);
        me.tell(&format!("{GREETING} ({})", self.lifts));
        me.play(Sound::new("world/respawn", 1.0, 1.0));
        me.emit("lifted");
    }
}
