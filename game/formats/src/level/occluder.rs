//! The faces that nothing is seen through, found without decoding an image.

use std::collections::HashMap;

use glam::Vec3;

use super::face::Surface;
use crate::error::Warnings;
use crate::files::stem_of;
use crate::paint::{Cookbook, Kind, Recipe};
use crate::{Files, Level, Library, SurfaceFlags};

/// Chrome that is rougher than this shows no figure.
const MAX_MIRROR_ROUGHNESS: f32 = 0.2;

/// A convex polygon that is sure to be drawn opaque.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Occluder {
    /// The brush model that it is part of.
    pub model: usize,
    /// In units from that model's origin, counter-clockwise seen from the front.
    pub corners: Vec<Vec3>,
    /// Out of its front.
    pub normal: Vec3,
    /// It shows what is before it.
    pub is_mirror: bool,
}

impl Level {
    /// Its occluders, by its faces' flags and its .mat files. A glTF scene has none.
    pub fn occluders(&self, files: &dyn Files) -> Vec<Occluder> {
        puffin::profile_function!();
        let own = Some(format!("{}.mat", stem_of(&self.file)));
        let cookbook = Cookbook::read(&Library::default(), files, own, &mut Warnings::default());
        let mut recipes = HashMap::new();
        let faces = self.faces.iter().enumerate().flat_map(|(model, faces)| faces.iter().map(move |it| (model, it)));
        let occluders = faces.filter_map(|(model, face)| {
            let texture = &face.surface.texture;
            let recipe = recipes.entry(texture).or_insert_with(|| cookbook.recipe(&format!("textures/{texture}")));
            let is_polished =
                recipe.kind == Kind::Chrome && recipe.roughness.is_none_or(|it| it < MAX_MIRROR_ROUGHNESS);
            let (normal, is_mirror) = (face.normal, face.surface.is_mirror() || is_polished);
            is_opaque(&face.surface, recipe).then(|| Occluder {
                model,
                corners: face.corners.clone(),
                normal,
                is_mirror,
            })
        });
        occluders.collect()
    }
}

fn is_opaque(surface: &Surface, recipe: &Recipe) -> bool {
    let may_be_clear = surface.flags.intersects(SurfaceFlags::TRANSLUCENT | SurfaceFlags::ALPHA_TEST)
        || !surface.medium.is_empty()
        || recipe.mask.is_some()
        || matches!(recipe.kind, Kind::Glass | Kind::Water | Kind::Slime | Kind::Invisible | Kind::Transparent);
    surface.is_drawn() && (surface.is_mirror() || !may_be_clear)
}
