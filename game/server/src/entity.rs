//! One thing in the world.

use std::any::Any;
use std::collections::BTreeMap;

use glam::Vec3;
use sconce_formats::Entity as Keys;
use sconce_shared::animation::Carriage;
use sconce_shared::collision::Aabb;
use sconce_shared::movement::Pawn;
use sconce_shared::{Body, BodyId, Stance, Tick};
use serde::{Deserialize, Serialize};
use slotmap::Key;

use crate::Class;
use crate::class::State;
use crate::events::Ticket;
use crate::physics::Rigid;
use crate::script::Attachment;
use crate::signal::{Wire, shortened};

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

/// How the use key works an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Usage {
    /// Each press is the same.
    Press,
    /// Presses switch it on and off in turn.
    Toggle,
    /// It is on for as long as the key is held at it.
    Hold,
}

/// The fields that every entity has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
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
    /// How much damage it can take. With none, it takes none.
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
    /// How the use key works it, if at all.
    pub usage: Option<Usage>,
    /// What a player is told that using it does. If empty, its class says.
    pub hint: String,
    /// How many it has of each item, but for a pawn's weapons and ammunition. A player's go with them from level to level.
    pub inventory: BTreeMap<String, u32>,
    /// Its keys, as the level has them.
    pub(crate) keys: BTreeMap<String, String>,
    /// The tick that its pawn's last command was for.
    pub(crate) pawn_tick: Tick,
    /// How its pawn moves its limbs.
    #[serde(skip_serializing_if = "is_still")]
    pub(crate) carriage: Carriage,
    /// Its place among the level's entities, and after them those made since. It also names its body and its light.
    pub(crate) index: u32,
    /// Its brushes, seen or not.
    pub(crate) model: Option<usize>,
    /// The body that it is fixed to, and where that was when `origin` was right as it stands.
    pub(crate) mount: Option<Mount>,
    pub(crate) volume: Option<Volume>,
    pub(crate) rigid: Option<Rigid>,
    pub(crate) script: Attachment,
    pub(crate) wires: Vec<Wire>,
    /// A toggle or a hold is on.
    pub(crate) is_used_on: bool,
    /// The last think that it asked for.
    pub(crate) think: Option<Ticket>,
}

fn is_still(carriage: &Carriage) -> bool {
    *carriage == Carriage::default()
}

pub(crate) type Mount = (BodyId, Stance);

/// The box in which an entity is touched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Volume {
    pub bounds: Aabb,
    pub mount: Option<Mount>,
    /// Its class did not ask for it, and is not told.
    pub is_for_script: bool,
}

impl Common {
    /// `keys` are those that are `written`, with defaults.
    pub(crate) fn from_keys(index: u32, written: &Keys, keys: &Keys) -> Self {
        let text = |key| shortened(keys.get(key).unwrap_or_default()).to_owned();
        let wires: Vec<_> = Wire::all_in(keys).flatten().collect();
        let is_meant_for_use = keys.get("hint").is_some() || wires.iter().any(|wire| wire.output.starts_with("use"));
        let usage = match keys.get("use").map(|way| way.trim().to_lowercase()).as_deref() {
            None => is_meant_for_use.then_some(Usage::Press),
            Some("none" | "0") => None,
            Some("toggle") => Some(Usage::Toggle),
            Some("hold") => Some(Usage::Hold),
            Some(_) => Some(Usage::Press),
        };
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
            usage,
            hint: text("hint"),
            keys: written.keys().map(|(key, value)| (key.into(), value.into())).collect(),
            index,
            model: keys.brush_model(),
            script: Attachment::of(keys),
            wires,
            ..Self::default()
        }
    }

    /// One of its keys as the level has it, by its name in lower case. Empty if it has none.
    pub fn key(&self, name: &str) -> &str {
        self.keys.get(name).map_or("", String::as_str)
    }

    /// Lets the use key work it, unless its `use` key has a say.
    pub fn offer_use(&mut self) {
        if !self.keys.contains_key("use") {
            self.usage = Some(Usage::Press);
        }
    }

    /// How many it has of an item, named in any letter case.
    pub fn count(&self, item: &str) -> u32 {
        let item = item.to_lowercase();
        let armed = self.pawn.and_then(|pawn| pawn.arms().count(&item));
        armed.or(self.inventory.get(&item).copied()).unwrap_or_default()
    }

    /// Adds to that, or takes from it.
    pub(crate) fn give(&mut self, item: &str, count: i32) {
        if self.pawn.as_mut().is_some_and(|pawn| pawn.arms_mut().give(&item.to_lowercase(), count)) {
            return;
        }
        match self.count(item).saturating_add_signed(count) {
            0 => self.inventory.remove(&item.to_lowercase()),
            count => self.inventory.insert(item.to_lowercase(), count),
        };
    }

    /// What clients know it by.
    pub fn body_id(&self) -> BodyId {
        BodyId(self.index)
    }

    pub(crate) fn set_pawn(&mut self, pawn: Pawn) {
        self.origin = pawn.origin().as_vec3();
        self.angles = Vec3::new(pawn.angles().pitch_degrees() as f32, pawn.angles().yaw_degrees() as f32, 0.0);
        self.pawn = Some(pawn);
    }

    /// What to call it in a message. It is safe to print.
    pub(crate) fn label(&self) -> String {
        let name =
            if self.targetname.is_empty() { format!("#{}", self.index) } else { format!("'{:.64}'", self.targetname) };
        sconce_formats::printable(&format!("{:.64} {name}", self.classname))
    }
}

/// Common fields, and the state of its class.
#[derive(Serialize, Deserialize)]
pub struct Entity {
    pub(crate) common: Common,
    /// Gone while the class is running.
    #[serde(with = "crate::class::saved")]
    pub(crate) state: Option<Box<dyn State>>,
}

impl std::fmt::Debug for Entity {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Entity").field("common", &self.common).finish_non_exhaustive()
    }
}

impl Entity {
    pub(crate) fn new(common: Common, state: impl Class) -> Self {
        Self { common, state: Some(Box::new(state)) }
    }

    /// The fields that every entity has.
    pub fn common(&self) -> &Common {
        &self.common
    }

    /// Its class's state, if its class is `C`.
    pub fn state<C: Class>(&self) -> Option<&C> {
        (self.state.as_deref()? as &dyn Any).downcast_ref()
    }

    pub(crate) fn state_mut<C: Class>(&mut self) -> Option<&mut C> {
        (self.state.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }
}
