//! A volume that fires its targets when a player enters it.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::Tick;
use serde::{Deserialize, Serialize};

use super::travel::direction;
use super::{fire, fires, has_flag, number, switches};
use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

/// Of a `trigger_multiple`.
const MONSTER: u32 = 1;
const NOT_PLAYER: u32 = 2;
/// It is off until it is triggered. Old levels give a `trigger_once` 1 for this.
const TRIGGERED: u32 = 4;

#[derive(Serialize, Deserialize)]
pub(super) struct Trigger {
    /// If negative, it fires only once.
    wait_seconds: f32,
    /// A player must face this way, more or less.
    facing: Option<Vec3>,
    feels_players: bool,
    #[serde(default)]
    feels_monsters: bool,
    is_on: bool,
    ready_at: Tick,
}

impl Class for Trigger {
    fn manuals() -> Vec<Manual> {
        let trigger = |manual: Manual| {
            manual
                .key("angle", Kind::Amount, "A player must face this way, more or less")
                .flag(NOT_PLAYER, "Players do not set it off")
                .flag(TRIGGERED, "It is off until it is triggered")
                .with(switches)
                .with(fires)
        };
        vec![
            Manual::brushes("trigger_multiple", "Fires while a player is in the box around its brushes.")
                .number("wait", 0.2, "Seconds between firings. At -1 it fires once")
                .flag(MONSTER, "Monsters set it off too")
                .with(trigger),
            Manual::brushes("trigger_once", "Fires when a player first enters the box around its brushes.")
                .with(trigger),
        ]
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        let is_once = keys.classname() == "trigger_once";
        Some(Self {
            wait_seconds: if is_once { -1.0 } else { number(keys, "wait") },
            facing: (keys.angles() != Vec3::ZERO).then(|| direction(keys)),
            feels_players: !has_flag(keys, NOT_PLAYER) && keys.brush_model().is_some(),
            feels_monsters: !is_once && has_flag(keys, MONSTER) && keys.brush_model().is_some(),
            is_on: !has_flag(keys, TRIGGERED | u32::from(is_once)),
            ready_at: Tick::default(),
        })
    }

    fn start(&mut self, me: &mut Me) {
        if self.feels_players || self.feels_monsters {
            me.watch(me.bounds());
        }
    }

    fn touch_monster(&mut self, me: &mut Me, _: EntityId) {
        if self.is_on && self.feels_monsters {
            self.fire(me);
        }
    }

    fn touch(&mut self, me: &mut Me, player: EntityId) {
        let gaze = me.world().pawn(player).map_or(Vec3::ZERO, |pawn| pawn.angles().gaze().as_vec3());
        if self.is_on && self.feels_players && self.facing.is_none_or(|way| way.dot(gaze) >= 0.0) {
            self.fire(me);
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match signal.name.as_str() {
            TRIGGER if self.is_on => self.fire(me),
            _ => self.is_on = super::switched(self.is_on, signal).unwrap_or(self.is_on),
        }
    }
}

impl Trigger {
    fn fire(&mut self, me: &mut Me) {
        if me.now() >= self.ready_at {
            let wait_ticks = ticks(self.wait_seconds).max(1).into();
            self.ready_at = if self.wait_seconds < 0.0 { Tick(u64::MAX) } else { me.now().after(wait_ticks) };
            fire(me);
        }
    }
}
