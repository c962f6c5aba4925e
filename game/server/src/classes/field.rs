//! Volumes that do something to the players in them.

use glam::DVec3;
use sconce_formats::Entity as Keys;
use sconce_shared::{Tick, movement};
use serde::{Deserialize, Serialize};

use super::travel::{direction, slides};
use super::{has_flag, number, switched, switches};
use crate::events::ticks;
use crate::manual::{Kind, Manual};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

/// Of a push.
const ONCE: u32 = 1;
/// Of a hurt.
const START_OFF: u32 = 1;
const SLOW: u32 = 16;

#[derive(Serialize, Deserialize)]
pub(super) struct Field {
    effect: Effect,
    is_on: bool,
}

#[derive(Serialize, Deserialize)]
enum Effect {
    Push {
        velocity: DVec3,
        is_once: bool,
    },
    /// It harms everyone in it during one tick, and then rests.
    Hurt {
        damage: i32,
        rest_ticks: u32,
        last: Option<Tick>,
    },
    Gravity(f64),
}

impl Class for Field {
    fn manuals() -> Vec<Manual> {
        let manuals = [
            Manual::brushes("trigger_push", "Throws players along its angles.")
                .with(slides)
                .number("speed", 1000.0, "A tenth of how fast, in units a second")
                .flag(ONCE, "Only once"),
            Manual::brushes("trigger_hurt", "Harms the players in it.")
                .number("dmg", 5.0, "Ten times a second")
                .flag(START_OFF, "Starts off")
                .flag(SLOW, "Only once a second"),
            Manual::brushes("trigger_gravity", "Sets the gravity of a player who enters it.").key_or(
                "gravity",
                Kind::Amount,
                1,
                "How many times the level's",
            ),
        ];
        Vec::from(manuals.map(switches))
    }

    fn spawn(keys: &Keys, _: &mut Common) -> Option<Self> {
        let effect = match keys.classname() {
            "trigger_push" => {
                let velocity = direction(keys).as_dvec3() * 10.0 * f64::from(number(keys, "speed"));
                Effect::Push { velocity, is_once: has_flag(keys, ONCE) }
            }
            "trigger_hurt" => {
                let rest_ticks = ticks(if has_flag(keys, SLOW) { 1.0 } else { 0.1 });
                Effect::Hurt { damage: number(keys, "dmg") as i32, rest_ticks, last: None }
            }
            _ => Effect::Gravity(number(keys, "gravity").into()),
        };
        Some(Self { is_on: !(matches!(effect, Effect::Hurt { .. }) && has_flag(keys, START_OFF)), effect })
    }

    fn start(&mut self, me: &mut Me) {
        me.watch(me.bounds());
        self.exert(me);
    }

    fn touch_monster(&mut self, me: &mut Me, monster: EntityId) {
        if matches!(self.effect, Effect::Hurt { .. }) {
            self.touch(me, monster);
        }
    }

    fn touch(&mut self, me: &mut Me, player: EntityId) {
        match &mut self.effect {
            _ if !self.is_on => {}
            Effect::Push { is_once: true, .. } => self.signal(me, &Signal::new("turnoff")),
            Effect::Hurt { damage, rest_ticks, last }
                if last.is_none_or(|last| me.now() == last || me.now() >= last.after((*rest_ticks).into())) =>
            {
                *last = Some(me.now());
                me.hurt(player, *damage);
            }
            _ => {}
        }
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        self.is_on = switched(self.is_on, signal).unwrap_or(self.is_on);
        self.exert(me);
    }
}

impl Field {
    fn exert(&self, me: &mut Me) {
        match self.effect {
            _ if !self.is_on => me.set_present(false),
            Effect::Push { velocity, .. } => me.exert(me.bounds(), movement::Field::Push(velocity.as_vec3())),
            Effect::Gravity(factor) => {
                me.exert(me.bounds(), movement::Field::Gravity(factor as f32 * me.world.setting.gravity));
            }
            Effect::Hurt { .. } => {}
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct KillBox;

impl Class for KillBox {
    fn manuals() -> Vec<Manual> {
        vec![Manual::brushes("func_killbox", "Kills the players in it when triggered.")]
    }

    fn spawn(_: &Keys, _: &mut Common) -> Option<Self> {
        Some(Self)
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if signal.name == TRIGGER {
            me.kill_players_inside();
        }
    }
}
