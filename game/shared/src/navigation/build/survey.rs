//! What a level's entities mean to a walker, as their keys tell it.

use std::collections::BTreeMap;

use glam::{DQuat, DVec3, Vec3};
use sconce_formats::{Bounds, Brush, BrushModel, Contents, Entity, Level};

use super::volume::Volume;
use crate::collision::{Aabb, Solids};
use crate::movement::Field;
use crate::navigation::floor::{Gate, Support};
use crate::{Angles, Body, BodyId, Pose, Shape, Tick};

/// Entities can share a brush model, so a small file could ask for any number of planes. Those past this are left out.
const MAX_PLANES: usize = 1 << 20;
/// Classes that may be anywhere. A pawn goes round them as it meets them.
const ROVING_CLASSES: [&str; 6] =
    ["misc_crate", "misc_explobox", "func_train", "func_rotating", "func_object", "func_water"];
/// Those that stay where they are, whatever signals they get, and those that can go without one.
const ROOTED_CLASSES: [&str; 3] = ["func_button", "misc_mirror", "misc_receiver"];
const BREAKABLE_CLASSES: [&str; 2] = ["func_explosive", "func_breakable"];
/// How much of a door or a lift is left standing out, unless its `lip` says otherwise.
const LIP: f32 = 8.0;
/// The spawn flags that leave an entity out at some skill, or in some mode.
const NOT_IN_SOME_GAMES: u32 = 0x1f00;
/// Of a `trigger_hurt`, and of a `func_plat`.
const START_OFF: u32 = 1;
const LOW_TRIGGER: u32 = 1;
/// What a `misc_teleporter` feels, and how far above its target a pawn arrives.
const TELEPORTER_PAD: Bounds = Bounds { min: Vec3::new(-8.0, -8.0, 8.0), max: Vec3::new(8.0, 8.0, 24.0) };
const TELEPORTER_LIFT: f32 = 10.0;

#[derive(Default)]
pub(super) struct Survey {
    /// The world and all that is as fixed. What always harms is lava here.
    pub fixed: Solids,
    /// The brushes of all else.
    pub features: Vec<(Volume, Feature)>,
    pub lifts: BTreeMap<BodyId, Lift>,
    pub fields: BTreeMap<BodyId, (Bounds, Field)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Feature {
    Support(Support),
    Gate(Gate),
    /// Harm that can be turned off.
    Hazard,
    Field(BodyId),
}

pub(super) struct Lift {
    /// Of its deck.
    pub middle: DVec3,
    pub travel: f64,
    /// It goes down with a rider. Most stay up for as long as anyone is on them.
    pub descends: bool,
}

struct Surveyor<'a> {
    level: &'a Level,
    survey: Survey,
    fixed: BrushModel,
    planes: usize,
    /// The first entity with each name, in lower case.
    named: BTreeMap<String, &'a Entity>,
}

impl Survey {
    pub fn of(level: &Level) -> Self {
        let named = level.entities.iter().rev().filter_map(|keys| Some((keys.get("targetname")?.to_lowercase(), keys)));
        let fixed = level.models.first().cloned().unwrap_or_default();
        let mut surveyor = Surveyor { level, survey: Self::default(), fixed, planes: 0, named: named.collect() };
        for (id, keys) in (0..).map(BodyId).zip(&level.entities) {
            if surveyor.planes < MAX_PLANES {
                surveyor.take(id, keys);
            }
        }
        Self { fixed: Solids::new(&[surveyor.fixed], [], Tick::default()), ..surveyor.survey }
    }
}

impl Surveyor<'_> {
    fn take(&mut self, id: BodyId, keys: &Entity) {
        let own = keys.brush_model().and_then(|model| self.level.models.get(model)).map(|model| model.bounds);
        let placed = |own: Bounds| Bounds { min: own.min + keys.origin(), max: own.max + keys.origin() };
        match (keys.classname(), own.map(placed)) {
            ("trigger_hurt", _) if keys.spawnflags() & START_OFF != 0 => {}
            ("trigger_hurt", Some(bounds)) if may_go(keys) => self.add(&[Brush::cuboid(bounds)], Feature::Hazard),
            ("trigger_hurt", Some(bounds)) => {
                let mut brush = Brush::cuboid(bounds);
                brush.contents = Contents::LAVA;
                self.fixed.brushes.push(brush);
            }
            ("trigger_push", Some(bounds)) => {
                let velocity = direction(keys) * 10.0 * keys.number("speed").unwrap_or(1000.0);
                self.add_field(id, bounds, Field::Push(velocity));
            }
            ("trigger_teleport" | "misc_teleporter", bounds) => {
                if let Some(target) = keys.get("target").and_then(|name| self.named.get(&name.to_lowercase())) {
                    let field = Field::Teleport(target.origin() + Vec3::Z * TELEPORTER_LIFT, 0.0);
                    self.add_field(id, bounds.unwrap_or_else(|| placed(TELEPORTER_PAD)), field);
                }
            }
            (class, _) if ROVING_CLASSES.contains(&class) => {}
            (_, bounds) => {
                if let Some(body) = Body::at_start(keys).filter(|body| body.solidity.blocks()) {
                    self.take_body(id, keys, &body, bounds.unwrap_or_default());
                }
            }
        }
    }

    fn take_body(&mut self, id: BodyId, keys: &Entity, body: &Body, bounds: Bounds) {
        let (level, built) = (self.level, body.course.from.pose());
        let own = match body.shape {
            Shape::Brushes { model } => level.models.get(model).map_or(Vec::new(), |model| model.brushes.clone()),
            Shape::Model { hull: Some([min, max]), .. } => vec![Brush::cuboid(Bounds { min, max })],
            _ => return,
        };
        self.planes += own.iter().map(|brush| brush.planes.len()).sum::<usize>();
        let moved = |by: Vec3| {
            let pose = Pose { origin: built.origin + by.as_dvec3(), ..built };
            let solid = own.iter().filter(|brush| brush.contents.intersects(Contents::BLOCKS_PLAYERS));
            Vec::from_iter(solid.map(|brush| placed(brush, pose)))
        };
        let (brushes, size, lip) = (moved(Vec3::ZERO), bounds.max - bounds.min, keys.number("lip").unwrap_or(LIP));
        let (class, deck) = (keys.classname(), Feature::Support(Support::Other(id)));
        if class == "func_plat" {
            let travel = keys.number("height").filter(|&height| height != 0.0).unwrap_or(size.z - lip);
            self.add(&brushes, Feature::Support(Support::RaisedLift(id)));
            self.add(&moved(Vec3::NEG_Z * travel), Feature::Support(Support::LoweredLift(id)));
            let descends = keys.number("both_ways").is_some_and(|it| it != 0.0) || keys.spawnflags() & LOW_TRIGGER != 0;
            self.survey.lifts.insert(id, Lift { middle: bounds.center().as_dvec3(), travel: travel.into(), descends });
        } else if class.starts_with("func_door") {
            let has_opener =
                is_named(keys) || keys.get("use").is_some() || keys.number("health").is_some_and(|it| it > 0.0);
            let is_automatic = keys.number("approach").map_or(!has_opener, |approach| approach != 0.0);
            self.add(&brushes, Feature::Gate(if is_automatic { Gate::Automatic(id) } else { Gate::Worked(id) }));
            self.add(&brushes, deck);
            if class == "func_door" && !is_automatic {
                self.add(&moved(direction(keys) * (direction(keys).abs().dot(size) - lip)), deck);
            }
        } else if !body.is_present || may_go(keys) {
            self.add(&brushes, Feature::Gate(Gate::Wall));
            self.add(&brushes, deck);
        } else {
            self.fixed.brushes.extend(brushes);
        }
    }

    fn add(&mut self, brushes: &[Brush], feature: Feature) {
        self.survey.features.extend(brushes.iter().map(|brush| (Volume::of(brush), feature)));
    }

    fn add_field(&mut self, id: BodyId, bounds: Bounds, field: Field) {
        self.add(&[Brush::cuboid(bounds)], Feature::Field(id));
        self.survey.fields.insert(id, (bounds, field));
    }
}

/// With a name, a signal can move it or take it away.
fn is_named(keys: &Entity) -> bool {
    keys.get("targetname").is_some_and(|name| !name.is_empty())
}

fn may_go(keys: &Entity) -> bool {
    let class = keys.classname();
    keys.spawnflags() & NOT_IN_SOME_GAMES != 0
        || BREAKABLE_CLASSES.contains(&class)
        || (is_named(keys) && !ROOTED_CLASSES.contains(&class))
}

/// The way that an entity's angles point. An `angle` of -1 is up, and -2 is down.
fn direction(keys: &Entity) -> Vec3 {
    match keys.angles().to_array() {
        [0.0, -1.0, 0.0] => Vec3::Z,
        [0.0, -2.0, 0.0] => Vec3::NEG_Z,
        [pitch, yaw, _] => Angles::from_degrees(pitch.into(), yaw.into()).gaze().as_vec3(),
    }
}

/// A brush of a body, in the world. As in collision, one that is turned has the box around it for bevels.
fn placed(brush: &Brush, pose: Pose) -> Brush {
    let (mut brush, bounds) = (brush.clone(), Aabb::from(brush.bounds).turned(pose.rotation).moved(pose.origin));
    brush.bounds = Bounds { min: bounds.min.as_vec3(), max: bounds.max.as_vec3() };
    for plane in &mut brush.planes {
        let normal = pose.rotation * plane.normal.as_dvec3();
        (plane.normal, plane.distance) = (normal.as_vec3(), plane.distance + normal.dot(pose.origin) as f32);
    }
    if pose.rotation != DQuat::IDENTITY {
        brush.planes.extend(Brush::cuboid(brush.bounds).planes);
    }
    brush
}
