//! What an entity looks like and blocks: all that a client is told of it.
//!
//! The server's classes and the level viewer both get their first bodies here, so that they show the same level.

use glam::Vec3;
use sconce_formats::{Entity, Level};
use serde::{Deserialize, Serialize};

use crate::{BodyId, Course, Stance};

/// The classes whose brushes are seen. Those of triggers, area portals and the like only mark a volume.
const BRUSH_CLASSES: &[&str] = &[
    "func_breakable",
    "func_button",
    "func_conveyor",
    "func_door",
    "func_door_rotating",
    "func_door_secret",
    "func_explosive",
    "func_illusionary",
    "func_object",
    "func_plat",
    "func_rotating",
    "func_train",
    "func_wall",
    "func_water",
    "target_character",
];

/// The class that shows a model.
pub const MODEL_CLASS: &str = "misc_model";

/// The spawn flag of a wall, object or explosive that appears when it is triggered.
const TRIGGER_SPAWN: u32 = 1;
/// The spawn flag of a wall that triggers switch on and off.
const WALL_TOGGLE: u32 = 2;
/// The spawn flag of a switched wall that is there to begin with.
const WALL_START_ON: u32 = 4;

/// An entity's appearance and collision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// What it is drawn as.
    pub shape: Shape,
    /// How its shape's origin moves.
    pub course: Course,
    /// While this is false, it is neither seen nor in the way.
    pub is_present: bool,
    /// A body that it is fixed to, and where that was when `course` was right as it stands.
    pub rides: Option<(BodyId, Stance)>,
}

/// What a [`Body`] is drawn as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// One of the level's brush models.
    Brushes {
        /// Its index in the level.
        model: usize,
        /// Whether its brushes block what their contents say.
        solid: bool,
    },
    /// A model with one of its clips looping. Its +X is the way it faces, and it blocks nothing.
    Model {
        /// Its name on the search path.
        file: String,
        /// How many times its own size it is drawn.
        scale: f32,
        /// Which of its skins it wears. If empty, its first.
        skin: String,
        /// The name of the clip. If empty, its first.
        animation: String,
    },
}

impl Body {
    /// A shape in a place.
    pub fn new(shape: Shape, origin: Vec3, angles: Vec3) -> Self {
        Self { shape, course: Course::at(Stance { origin, angles }), is_present: true, rides: None }
    }

    /// The body that an entity has where it was built, if it has one.
    pub fn at_start(keys: &Entity) -> Option<Self> {
        let class = keys.classname();
        let (shape, angles) = if class == MODEL_CLASS {
            let scale = keys.number("scale").filter(|&scale| scale != 0.0).unwrap_or(1.0);
            let [skin, animation] = ["skin", "animation"].map(|key| keys.get(key).unwrap_or_default().into());
            (Shape::Model { file: keys.get("model")?.into(), scale, skin, animation }, keys.angles())
        } else if BRUSH_CLASSES.contains(&class) {
            // A brush entity's angles say which way it moves, not how it is turned.
            (Shape::Brushes { model: keys.brush_model()?, solid: class != "func_illusionary" }, Vec3::ZERO)
        } else {
            return None;
        };
        Some(Self { is_present: !starts_hidden(class, keys.spawnflags()), ..Self::new(shape, keys.origin(), angles) })
    }

    /// The bodies of a level as it was built.
    pub fn all_in(level: &Level) -> Vec<(BodyId, Self)> {
        (0..).map(BodyId).zip(&level.entities).filter_map(|(id, keys)| Some((id, Self::at_start(keys)?))).collect()
    }

    pub(crate) fn is_finite(&self) -> bool {
        let shape_is_finite = match self.shape {
            Shape::Brushes { .. } => true,
            Shape::Model { scale, .. } => scale.is_finite(),
        };
        shape_is_finite && self.course.is_finite() && self.rides.is_none_or(|(_, boarded)| boarded.is_finite())
    }
}

fn starts_hidden(class: &str, spawnflags: u32) -> bool {
    match class {
        "func_wall" => spawnflags & (TRIGGER_SPAWN | WALL_TOGGLE) != 0 && spawnflags & WALL_START_ON == 0,
        "func_object" | "func_explosive" => spawnflags & TRIGGER_SPAWN != 0,
        _ => false,
    }
}
