//! What the floors are made of, for the sound of footsteps.

use std::collections::HashMap;

use glam::Vec3;
use sconce_scene::Bounds;

use super::face::Face;
use crate::error::Warnings;
use crate::files::{base_name, stem_of};
use crate::paint::Cookbook;
use crate::{Files, Level, Library};

/// A face that is steeper than this is a wall.
const MIN_NORMAL_Z: f32 = 0.5;
/// How far from a face a foot may be: a box stands on an edge by its corner, and on stairs by a clip brush.
const REACH_UNITS: f32 = 24.0;

/// The words that give a substance away. The first match counts, so `iron_grate` is a grate and `metal_crate` metal.
const CLUES: [(Substance, &[&str]); 4] = [
    (Substance::Grate, &["grate", "grating", "grill", "lattice", "mesh", "catwalk", "fence", "ladder"]),
    (
        Substance::Metal,
        &[
            "metal", "met_", "iron", "steel", "brass", "bronze", "copper", "rust", "plate", "tread", "girder",
            "enamel", "pipe", "barrel",
        ],
    ),
    (Substance::Wood, &["wood", "plank", "board", "timber", "parquet", "crate"]),
    (
        Substance::Earth,
        &["dirt", "earth", "soil", "mud", "sand", "gravel", "grass", "moss", "snow", "soot", "coal", "carpet"],
    ),
];

/// What a floor sounds like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Substance {
    /// Also brick, tile, and whatever is not known.
    #[default]
    Stone,
    /// A plate.
    Metal,
    /// Metal that rattles.
    Grate,
    /// Boards.
    Wood,
    /// Anything soft.
    Earth,
}

/// The faces of a level that can be stood on.
#[derive(Clone, Debug, Default)]
pub struct Floors {
    /// For each brush model.
    models: Vec<Vec<Floor>>,
}

#[derive(Clone, Debug)]
struct Floor {
    /// The box that a foot on it is in.
    reach: Bounds,
    corners: Vec<Vec3>,
    normal: Vec3,
    substance: Substance,
}

impl Substance {
    /// Every one.
    pub const ALL: [Self; 5] = [Self::Stone, Self::Metal, Self::Grate, Self::Wood, Self::Earth];

    /// As a .mat file writes it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Stone => "stone",
            Self::Metal => "metal",
            Self::Grate => "grate",
            Self::Wood => "wood",
            Self::Earth => "earth",
        }
    }

    /// What the name of a texture or a model suggests.
    pub fn guess(name: &str) -> Self {
        let name = base_name(name).to_lowercase().replace("sandstone", "");
        let found = CLUES.iter().find(|(_, words)| words.iter().any(|word| name.contains(word)));
        found.map_or(Self::Stone, |&(substance, _)| substance)
    }
}

impl Level {
    /// Its floors, each as its .mat says or else as its texture's name suggests.
    pub fn floors(&self, files: &dyn Files) -> Floors {
        puffin::profile_function!();
        let own = Some(format!("{}.mat", stem_of(&self.file)));
        let cookbook = Cookbook::read(&Library::default(), files, own, &mut Warnings::default());
        let mut substances = HashMap::new();
        let mut floor = |face: &Face| {
            let (texture, Bounds { min, max }) = (&face.surface.texture, Bounds::around(face.corners.iter().copied())?);
            let substance = *substances.entry(texture.clone()).or_insert_with(|| {
                cookbook.recipe(&format!("textures/{texture}")).footsteps.unwrap_or_else(|| Substance::guess(texture))
            });
            let reach = Bounds { min: min - REACH_UNITS, max: max + REACH_UNITS };
            Some(Floor { reach, corners: face.corners.clone(), normal: face.normal, substance })
        };
        let is_floor =
            |face: &&Face| face.normal.z > MIN_NORMAL_Z && face.surface.is_drawn() && face.surface.medium.is_empty();
        let models = self.faces.iter().map(|faces| faces.iter().filter(is_floor).filter_map(&mut floor).collect());
        Floors { models: models.collect() }
    }
}

impl Floors {
    /// That of a brush model's floor nearest to a foot, which is in units from the model's origin.
    pub fn under(&self, model: usize, foot: Vec3) -> Substance {
        let is_near = |floor: &&Floor| (floor.reach.min.cmple(foot) & foot.cmple(floor.reach.max)).all();
        let near = self.models.get(model).into_iter().flatten().filter(is_near);
        let nearest = near.min_by(|a, b| a.distance(foot).total_cmp(&b.distance(foot)));
        nearest.map(|floor| floor.substance).unwrap_or_default()
    }
}

impl Floor {
    /// How far a point is off its plane, and outside its edges.
    fn distance(&self, point: Vec3) -> f32 {
        let edges = self.corners.iter().zip(self.corners.iter().cycle().skip(1));
        let outside = edges.map(|(&from, &to)| (to - from).cross(self.normal).normalize_or_zero().dot(point - from));
        outside.fold(0.0, f32::max) + self.normal.dot(point - self.corners[0]).abs()
    }
}
