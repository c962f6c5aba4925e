//! A sound that is played once, or that loops while it is on.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::{Body, Shape, Sound};
use serde::{Deserialize, Serialize};

use super::{has_flag, number, switched, switches};
use crate::manual::{Kind, Manual};
use crate::{Class, Common, Me, Signal, TRIGGER};

const LOOPED_ON: u32 = 1;
const LOOPED_OFF: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct Speaker {
    /// `None` if it loops, and so is a body.
    once: Option<Sound>,
}

impl Class for Speaker {
    fn manuals() -> Vec<Manual> {
        vec![
            Manual::point("target_speaker", "Plays a sound when triggered, or switches one that loops.")
                .key("noise", Kind::Text, "Its file, under sound/")
                .number("volume", 1.0, "From 0 to 1")
                .number("attenuation", 1.0, "How quickly it fades with distance. At -1 it is heard everywhere")
                .flag(LOOPED_ON, "Loops, and starts on")
                .flag(LOOPED_OFF, "Loops, and starts off")
                .with(switches),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let sound = Sound::new(keys.get("noise")?, number(keys, "volume"), number(keys, "attenuation"));
        if !has_flag(keys, LOOPED_ON | LOOPED_OFF) {
            return Some(Self { once: Some(sound) });
        }
        let body = common.body.insert(Body::new(Shape::Sound(sound), common.origin, Vec3::ZERO));
        body.is_present = has_flag(keys, LOOPED_ON);
        Some(Self { once: None })
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match (&self.once, switched(me.is_present(), signal)) {
            (Some(sound), _) if signal.name == TRIGGER => me.play(sound.clone()),
            (None, Some(is_on)) => me.set_present(is_on),
            _ => {}
        }
    }
}
