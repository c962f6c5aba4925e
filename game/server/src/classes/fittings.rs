//! The lights that players work: sconces to light, and lamps to shoot out.

use sconce_formats::Entity as Keys;
use sconce_shared::{Aura, Cue, Prop, Sound};
use serde::{Deserialize, Serialize};

use super::light::{Light, START_OFF};
use super::{look_keys, switches};
use crate::manual::Manual;
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER, Usage};

/// A flame is heard from a few paces only.
const FLAME_SOUND: (f32, f32) = (0.35, 3.0);

#[derive(Serialize, Deserialize)]
pub(super) struct Sconce(Light);

impl Class for Sconce {
    fn manuals() -> Vec<Manual> {
        let help = "A wall sconce, with its flame at its origin and its wall 12 units behind. The use key, a flare or a trigger lights it, and then it fires. One that a script spawns gives no light.";
        let manual = Manual::point("light_sconce", help).with(keys).flag(START_OFF, "Starts cold");
        vec![manual.with(switches).with(Light::dims).output("OnLit", "It has been lit")]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        light_of(keys, common).map(Self)
    }

    fn start(&mut self, me: &mut Me) {
        self.dress(me);
    }

    fn verb(&self) -> &'static str {
        "light the sconce"
    }

    fn used(&mut self, me: &mut Me, _: EntityId) {
        self.signal(me, &Signal::new(TRIGGER));
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        let was_lit = self.0.is_on();
        // Nobody lights a sconce in order to put it out.
        if signal.name != TRIGGER || !was_lit {
            self.0.signal(me, signal);
        }
        if self.0.is_on() != was_lit {
            self.dress(me);
        }
        if self.0.is_on() && !was_lit {
            me.play(Sound::new("world/ignite", 1.0, 1.0));
            me.show(Cue::new(Cue::SPLASHES[0], me.stance().origin).with_strength(0.4));
            me.fire_targets();
            me.emit("lit");
        }
    }
}

impl Sconce {
    fn dress(&self, me: &mut Me) {
        let (is_lit, now) = (self.0.is_on(), me.now());
        if me.common().key("use").is_empty() {
            me.common_mut().usage = (!is_lit).then_some(Usage::Press);
        }
        wear(me, if is_lit { Prop::LIT_SCONCE } else { Prop::SCONCE });
        me.change_body(|body| {
            body.aura = is_lit.then(|| Aura::new(Cue::FLAME, now));
            body.hum = is_lit.then(|| Sound::new("world/flame", FLAME_SOUND.0, FLAME_SOUND.1));
        });
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Lamp(Light);

impl Class for Lamp {
    fn manuals() -> Vec<Manual> {
        let help = "A caged lamp, with its bulb at its origin. A shot puts it out for good, and then it fires. One that a script spawns gives no light.";
        let manual = Manual::point("light_lamp", help).with(keys).flag(START_OFF, "Starts off");
        let manual = manual.number("health", 1.0, "The damage that breaks it").with(switches).with(Light::dims);
        vec![manual.output("OnBroken", "It has been shot out")]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        light_of(keys, common).map(Self)
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        if me.common().health > 0 {
            self.0.signal(me, signal);
        }
    }

    fn die(&mut self, me: &mut Me) {
        self.0.signal(me, &Signal::new("turnoff"));
        wear(me, Prop::BROKEN_LAMP);
        me.play(Sound::new("world/lamp_break", 1.0, 1.0));
        me.show(Cue::new(Cue::SPLASHES[0], me.stance().origin).towards(glam::Vec3::NEG_Z).with_strength(1.5));
        me.fire_targets();
        me.emit("broken");
    }
}

/// A light's, but for those that aim it: a fitting's `target` is what it fires.
fn keys(manual: Manual) -> Manual {
    let mut manual = manual.with(look_keys::of_light);
    manual.keys.retain(|key| !["target", "_cone"].contains(&key.name));
    manual
}

/// To a light, `delay` is a law of falloff, so a fitting fires at once.
fn light_of(keys: &Keys, common: &mut Common) -> Option<Light> {
    common.delay_seconds = 0.0;
    Light::spawn(keys, common)
}

/// Unless its author has chosen a model.
pub(super) fn wear(me: &mut Me, prop: Prop) {
    if me.common().key("model").is_empty() {
        me.wear(prop.file);
    }
}
