//! Makes an entity each time that it is triggered.

use glam::Vec3;
use sconce_formats::Entity as Keys;
use serde::{Deserialize, Serialize};

use super::number;
use super::travel::direction;
use crate::manual::{Kind, Manual};
use crate::{Class, Common, EntityId, Me, Signal, TRIGGER};

/// What it sends itself, so as to throw a new entity once that has started.
const THROW: &str = "spawner.throw";

#[derive(Serialize, Deserialize)]
pub(super) struct Spawner {
    class: String,
    velocity: Vec3,
    /// Those that have yet to be thrown.
    made: Vec<EntityId>,
}

impl Class for Spawner {
    fn manuals() -> Vec<Manual> {
        vec![
            Manual::point("target_spawner", "Makes an entity where it stands, each time that it is triggered.")
                .key("target", Kind::Text, "The class to make, such as misc_crate")
                .key("speed", Kind::Amount, "How fast that is thrown, along its angles"),
        ]
    }

    fn spawn(keys: &Keys, common: &mut Common) -> Option<Self> {
        let velocity = direction(keys) * number(keys, "speed");
        Some(Self { class: std::mem::take(&mut common.target), velocity, made: Vec::new() })
    }

    fn signal(&mut self, me: &mut Me, signal: &Signal) {
        match signal.name.as_str() {
            TRIGGER => {
                let yaw = Vec3::Y * me.common().angles.y.max(0.0);
                let keys =
                    Keys::new(&self.class).with_vector("origin", me.center().as_vec3()).with_vector("angles", yaw);
                self.made.extend(me.spawn(&keys));
                me.send_to([me.id], &Signal::new(THROW), 0.0);
            }
            THROW => self.made.drain(..).for_each(|id| me.launch(id, self.velocity)),
            _ => {}
        }
    }
}
