//! One thing in the world.

use std::any::Any;

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::movement::Pawn;
use sconce_shared::{Body, Shape};
use slotmap::Key;

use crate::Class;

slotmap::new_key_type! {
    /// Names an entity in one [`World`](crate::World). Once that entity is gone, it names no other.
    pub struct EntityId;
}

impl EntityId {
    /// The id as people see it: a small number, unless its slot in the pool has been used before.
    pub(crate) fn number(self) -> u64 {
        const FIRST_GENERATION: u64 = 1 << 32;
        self.data().as_ffi() - FIRST_GENERATION
    }
}

/// The fields that every entity has.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Common {
    /// The name of its class.
    pub classname: String,
    /// The name by which others refer to it. May be empty.
    pub targetname: String,
    /// Where it is. For brushes, that is their offset from where they were built.
    pub origin: Vec3,
    /// Its (pitch, yaw, roll) in degrees.
    pub angles: Vec3,
    /// How much damage it can take.
    pub health: i32,
    /// What it is drawn as, if anything.
    pub shape: Option<Shape>,
    /// How it moves, if it takes commands. `origin` and `angles` follow this.
    pub pawn: Option<Pawn>,
}

impl Common {
    pub(crate) fn from_keys(keys: &Keys) -> Self {
        Self {
            classname: keys.classname().into(),
            targetname: keys.get("targetname").unwrap_or_default().into(),
            origin: keys.origin(),
            angles: keys.angles(),
            health: keys.number("health").unwrap_or_default() as i32,
            ..Self::default()
        }
    }

    /// Takes on a body's shape and place.
    pub fn set_body(&mut self, body: Body) {
        (self.shape, self.origin, self.angles) = (Some(body.shape), body.origin, body.angles);
    }

    /// What clients are told of it, if there is anything to see.
    pub(crate) fn body(&self) -> Option<Body> {
        Some(Body::new(self.shape.clone()?, self.origin, self.angles))
    }

    pub(crate) fn set_pawn(&mut self, pawn: Pawn) {
        self.origin = pawn.origin().as_vec3();
        self.angles = Vec3::new(pawn.angles().pitch_degrees() as f32, pawn.angles().yaw_degrees() as f32, 0.0);
        self.pawn = Some(pawn);
    }
}

/// Common fields, and the state of its class.
#[derive(Debug)]
pub struct Entity {
    pub(crate) common: Common,
    state: Box<dyn Any + Send>,
}

impl Entity {
    pub(crate) fn new(common: Common, state: impl Any + Send) -> Self {
        Self { common, state: Box::new(state) }
    }

    /// The fields that every entity has.
    pub fn common(&self) -> &Common {
        &self.common
    }

    /// Its class's state, if its class is `C`.
    pub fn state<C: Class>(&self) -> Option<&C> {
        self.state.downcast_ref()
    }
}
