//! One thing in the world.

use std::any::Any;

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::movement::Pawn;
use sconce_shared::{Body, Tick};
use slotmap::Key;

use crate::Class;
use crate::class::State;
use crate::events::Ticket;
use crate::signal::Wire;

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
    /// Where it began, or where its pawn is. [`World::stance`](crate::World::stance) follows a body too.
    pub origin: Vec3,
    /// Its (pitch, yaw, roll) in degrees.
    pub angles: Vec3,
    /// How much damage it can take.
    pub health: i32,
    /// The name of those that it triggers.
    pub target: String,
    /// The name of those that it removes when it does.
    pub killtarget: String,
    /// What it tells the activator when it does.
    pub message: String,
    /// How long it waits before all three.
    pub delay_seconds: f32,
    /// What it is drawn as and blocks, if anything.
    pub body: Option<Body>,
    /// How it moves, if it takes commands. `origin` and `angles` follow this.
    pub pawn: Option<Pawn>,
    /// The tick that its pawn's last command was for.
    pub(crate) pawn_tick: Tick,
    /// Its place among the level's entities, which also names its body and its light.
    pub(crate) index: u32,
    /// Its brushes, seen or not.
    pub(crate) model: Option<usize>,
    pub(crate) team: String,
    pub(crate) movewith: String,
    pub(crate) wires: Vec<Wire>,
}

impl Common {
    pub(crate) fn from_keys(index: u32, keys: &Keys) -> Self {
        let text = |key| keys.get(key).unwrap_or_default().to_owned();
        Self {
            classname: keys.classname().into(),
            targetname: text("targetname"),
            origin: keys.origin(),
            angles: keys.angles(),
            health: keys.number("health").unwrap_or_default() as i32,
            target: text("target"),
            killtarget: text("killtarget"),
            message: text("message"),
            delay_seconds: keys.number("delay").unwrap_or_default(),
            body: Body::at_start(keys),
            index,
            model: keys.brush_model(),
            team: text("team"),
            movewith: text("movewith"),
            wires: Wire::all_in(keys).flatten().collect(),
            ..Self::default()
        }
    }

    pub(crate) fn set_pawn(&mut self, pawn: Pawn) {
        self.origin = pawn.origin().as_vec3();
        self.angles = Vec3::new(pawn.angles().pitch_degrees() as f32, pawn.angles().yaw_degrees() as f32, 0.0);
        self.pawn = Some(pawn);
    }
}

/// Common fields, and the state of its class.
pub struct Entity {
    pub(crate) common: Common,
    /// Gone while the class is running.
    pub(crate) state: Option<Box<dyn State>>,
    /// The last think that it asked for.
    pub(crate) think: Option<Ticket>,
}

impl std::fmt::Debug for Entity {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Entity").field("common", &self.common).finish_non_exhaustive()
    }
}

impl Entity {
    pub(crate) fn new(common: Common, state: impl Class) -> Self {
        Self { common, state: Some(Box::new(state)), think: None }
    }

    /// The fields that every entity has.
    pub fn common(&self) -> &Common {
        &self.common
    }

    /// Its class's state, if its class is `C`.
    pub fn state<C: Class>(&self) -> Option<&C> {
        (self.state.as_deref()? as &dyn Any).downcast_ref()
    }
}
