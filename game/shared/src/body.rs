//! What an entity looks like and blocks: all that a client is told of it.
//!
//! The server's classes and the level viewer both get their first bodies here, so that they show the same level.

use glam::Vec3;
use sconce_formats::{Entity, Level};
use serde::{Deserialize, Serialize};

use crate::movement::Field;
use crate::{BodyId, Course, Prop, Sound, Stance, Tick};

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
/// The class that shows a model on clients alone. The server has no such entity, and sends nothing.
pub const DECORATION_CLASS: &str = "misc_decoration";

/// The spawn flag of a light that begins dark.
const START_OFF: u32 = 1;
/// The spawn flag of a wall that triggers switch on and off.
const WALL_TOGGLE: u32 = 2;
/// The spawn flag of a switched wall that is there to begin with.
const WALL_START_ON: u32 = 4;

/// How far a model's hull may reach from its origin.
const MAX_HULL: Vec3 = Vec3::splat(4096.0);

/// How fast a floor with a current carries a player, in units a second, unless its body says otherwise.
pub(crate) const BELT_SPEED: f32 = 100.0;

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
    /// What its brushes, or its model's hull, do to a pawn.
    pub solidity: Solidity,
    /// How fast those of its brushes that have a current carry a player.
    pub belt_speed: f32,
    /// An effect that goes wherever it does.
    #[serde(default)]
    pub aura: Option<Aura>,
    /// A sound that does, and loops.
    #[serde(default)]
    pub hum: Option<Sound>,
}

/// The effect of a [`Cue`](crate::Cue), shown at a body's origin and along its +X for as long as the body has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Aura {
    /// Which effect.
    pub name: String,
    /// How much of it there is. 1 is the usual.
    pub strength: f32,
    /// When it began.
    pub since: Tick,
}

impl Aura {
    /// One of the usual strength.
    pub fn new(name: &str, since: Tick) -> Self {
        Self { name: name.into(), strength: 1.0, since }
    }
}

/// How much a [`Body`] is in the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Solidity {
    /// Not at all.
    None,
    /// It blocks, carries and pushes, and may crush.
    Firm,
    /// It blocks, carries and pushes, but a pawn with nowhere to go can walk out of it.
    Loose,
    /// It meets shots and the use key, and is in the way of nothing else.
    Sheer,
}

/// What a [`Body`] is drawn as.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// One of the level's brush models.
    Brushes {
        /// Its index in the level.
        model: usize,
    },
    /// A model with one of its clips looping. Its +X is the way it faces.
    Model {
        /// Its name on the search path.
        file: String,
        /// How many times its own size it is drawn.
        scale: f32,
        /// Which of its skins it wears. If empty, its first.
        skin: String,
        /// The name of the clip. If empty, its first.
        animation: String,
        /// The lowest and highest corners of the box that it fills, in units, if it can be in the way.
        hull: Option<[Vec3; 2]>,
    },
    /// A straight, glowing ray from its origin.
    Beam {
        /// Where it ends, in the world.
        to: Vec3,
        /// In units.
        width: f32,
        /// Linear red, green and blue, from 0 to 1.
        color: Vec3,
        /// The mirrors that it meets on the way there.
        #[serde(default)]
        bends: Vec<Vec3>,
    },
    /// Nothing to see, but a sound that loops.
    Sound(Sound),
    /// Nothing to see, but a box that does something to the pawns in it.
    Field {
        /// Its lowest and highest corners, from its origin.
        corners: [Vec3; 2],
        /// What it does.
        field: Field,
    },
    /// The model of a monster. It is drawn where the [`Actor`](crate::Actor) of the same id is.
    Character {
        /// Its name on the search path.
        file: String,
    },
    /// Nothing to see but its aura.
    Point,
}

impl Solidity {
    /// Whether pawns and loose things run into it.
    pub fn blocks(self) -> bool {
        matches!(self, Self::Firm | Self::Loose)
    }
}

impl Shape {
    /// How many mirrors a beam may meet.
    pub const MAX_BENDS: usize = 16;

    /// A model as its file has it, which blocks nothing.
    pub fn model(file: &str) -> Self {
        Self::Model { file: file.into(), scale: 1.0, skin: String::new(), animation: String::new(), hull: None }
    }

    fn is_finite(&self) -> bool {
        match self {
            Self::Brushes { .. } | Self::Character { .. } | Self::Point => true,
            Self::Model { scale, hull, .. } => scale.is_finite() && hull.iter().flatten().all(|it| it.is_finite()),
            Self::Beam { to, width, color, bends } => {
                width.is_finite()
                    && bends.len() <= Self::MAX_BENDS
                    && bends.iter().chain([to, color]).all(|it| it.is_finite())
            }
            Self::Sound(sound) => sound.is_finite(),
            Self::Field { corners, field } => corners.iter().all(|it| it.is_finite()) && field.is_finite(),
        }
    }
}

impl Body {
    /// A shape in a place. Brushes are firm, and a model with a hull is loose.
    pub fn new(shape: Shape, origin: Vec3, angles: Vec3) -> Self {
        let solidity = match shape {
            Shape::Brushes { .. } => Solidity::Firm,
            Shape::Model { hull: Some(_), .. } => Solidity::Loose,
            _ => Solidity::None,
        };
        let course = Course::at(Stance { origin, angles });
        Self { shape, course, is_present: true, rides: None, solidity, belt_speed: BELT_SPEED, aura: None, hum: None }
    }

    /// The body that an entity has where it was built, if it has one.
    pub fn at_start(keys: &Entity) -> Option<Self> {
        let class = keys.classname();
        let (shape, angles) = if BRUSH_CLASSES.contains(&class) {
            // A brush entity's angles say which way it moves, not how it is turned.
            (Shape::Brushes { model: keys.brush_model()? }, Vec3::ZERO)
        } else {
            let burns = class == "light_sconce" && keys.spawnflags() & START_OFF == 0;
            let prop = if burns { Some(Prop::LIT_SCONCE) } else { Prop::of(class) };
            let file = keys.get("model").filter(|_| [MODEL_CLASS, DECORATION_CLASS].contains(&class) || prop.is_some());
            let file = file.or(prop.map(|prop| prop.file))?.into();
            let scale = keys.number("scale").filter(|&scale| scale != 0.0).unwrap_or(1.0);
            let [skin, animation] = ["skin", "animation"].map(|key| keys.get(key).unwrap_or_default().into());
            let hull = hull_of(keys).or(prop.map(|prop| prop.hull(scale)));
            (Shape::Model { file, scale, skin, animation, hull }, keys.angles())
        };
        let mut body = Self::new(shape, keys.origin(), angles);
        body.is_present = !starts_hidden(class, keys.spawnflags());
        body.solidity = match class {
            "func_illusionary" | DECORATION_CLASS => Solidity::None,
            _ => Prop::of(class).map_or(body.solidity, |prop| prop.solidity),
        };
        Some(body)
    }

    /// The bodies of a level as it was built.
    pub fn all_in(level: &Level) -> Vec<(BodyId, Self)> {
        (0..).map(BodyId).zip(&level.entities).filter_map(|(id, keys)| Some((id, Self::at_start(keys)?))).collect()
    }

    /// Those of them that each client makes for itself.
    pub fn decorations(level: &Level) -> impl Iterator<Item = (BodyId, Self)> {
        let entities = (0..).map(BodyId).zip(&level.entities).filter(|(_, keys)| keys.classname() == DECORATION_CLASS);
        entities.filter_map(|(id, keys)| Some((id, Self::at_start(keys)?)))
    }

    /// Whether every number in it is.
    pub fn is_finite(&self) -> bool {
        let is_mounted_finitely = self.rides.is_none_or(|(_, boarded)| boarded.is_finite());
        let is_adorned_finitely =
            self.aura.iter().all(|it| it.strength.is_finite()) && self.hum.iter().all(Sound::is_finite);
        is_adorned_finitely
            && self.shape.is_finite()
            && self.course.is_finite()
            && self.belt_speed.is_finite()
            && is_mounted_finitely
    }
}

/// The box that the keys `mins` and `maxs` give, if it holds any space.
fn hull_of(keys: &Entity) -> Option<[Vec3; 2]> {
    let [min, max] = [keys.vector("mins")?, keys.vector("maxs")?].map(|it| it.clamp(-MAX_HULL, MAX_HULL));
    (max - min).cmpge(Vec3::ONE).all().then_some([min, max])
}

fn starts_hidden(class: &str, spawnflags: u32) -> bool {
    match class {
        "func_wall" => spawnflags & (TRIGGER_SPAWN | WALL_TOGGLE) != 0 && spawnflags & WALL_START_ON == 0,
        "func_object" | "func_explosive" => spawnflags & TRIGGER_SPAWN != 0,
        _ => {
            ["key_", "item_", "ammo_", "weapon_"].iter().any(|start| class.starts_with(start))
                && spawnflags & TRIGGER_SPAWN != 0
        }
    }
}
