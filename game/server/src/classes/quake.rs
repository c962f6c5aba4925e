//! An earthquake, which shakes every view and jolts whoever is on their feet.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::Cue;
use serde::{Deserialize, Serialize};

use super::number;
use crate::events::ticks;
use crate::manual::Manual;
use crate::{Class, Common, Me, Signal, TRIGGER};

const USUAL_SEVERITY: f32 = 200.0;
const JOLT_SECONDS: f32 = 0.4;

#[derive(Serialize, Deserialize)]
pub(super) struct Quake {
    severity: f32,
    jolts: u32,
    jolts_left: u32,
}

impl Class for Quake {
    fn manuals() -> Vec<Manual> {
        vec![
            Manual::point("target_earthquake", "Shakes the whole level when triggered.")
                .number("count", 5.0, "For how many seconds")
                .number("speed", USUAL_SEVERITY, "How hard"),
        ]
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        let jolts = (number(keys, "count") / JOLT_SECONDS).ceil() as u32;
        Some(Self { severity: number(keys, "speed").abs(), jolts, jolts_left: 0 })
    }

    fn think(&mut self, me: &mut Me) {
        let Some(jolts_left) = self.jolts_left.checked_sub(1) else { return };
        self.jolts_left = jolts_left;
        me.show(Cue::new(Cue::QUAKE, me.center().as_vec3()).with_strength(self.severity / USUAL_SEVERITY));
        for (id, pawn) in me.world().players().filter(|(_, pawn)| pawn.on_ground()).collect::<Vec<_>>() {
            let jolt = Vec3::new(me.random() * 0.3, me.random() * 0.3, 0.5) * self.severity;
            me.launch(id, pawn.velocity().as_vec3() + jolt);
        }
        me.think_after(ticks(JOLT_SECONDS));
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == TRIGGER {
            self.jolts_left = self.jolts;
            me.think_after(1);
        }
    }
}
