//! A level as a renderer needs it.

mod air;
mod falloff;
mod lights;
mod materials;
mod mesh;
mod paints;
mod sky;

use materials::Materials;
use paints::Paints;
use sconce_scene::{Fog, Light, Material, Mesh, Sky, Texture};

use crate::error::Warnings;
use crate::{Entity, Files, Level};

/// How a [`Level`] looks, in the renderer's space. Materials and textures are named by their index here.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Look {
    /// One for each of the level's models, in the same order. One with nothing to draw has no parts.
    pub meshes: Vec<Mesh<usize>>,
    /// What the meshes are made of.
    pub materials: Vec<Material<usize>>,
    /// The images of the materials and the sky.
    pub textures: Vec<Texture>,
    /// Its light entities and its sun.
    pub lights: Vec<Light>,
    /// What its sky faces show.
    pub sky: Sky<usize>,
    /// What hangs in its air.
    pub fog: Option<Fog>,
    /// What was missing or corrupt. Each names the file, and is safe to print.
    pub warnings: Vec<String>,
}

impl Look {
    pub(crate) fn new(level: &Level, files: &dyn Files) -> Self {
        puffin::profile_function!();
        let no_keys = Entity::default();
        let world = level.entities.first().unwrap_or(&no_keys);
        let mut warnings = Warnings::default();

        let mut materials = Materials::new(Paints::new(files, &mut warnings), lights::Daylight::of(world));
        let models = level.faces.iter().enumerate();
        let meshes =
            models.map(|(index, faces)| mesh::build(format!("{}*{index}", level.name()), faces, &mut materials));
        let meshes = meshes.collect();
        let (materials, mut textures) = materials.finish(&level.label);

        let mut keys = air::Keys { world, level: &level.label, warnings: &mut warnings };
        let (atmosphere, fog) = (keys.atmosphere(), keys.fog());
        let sky = atmosphere.map_or_else(|| sky::load(files, world, &level.label, &mut warnings), Sky::physical);
        let sky = sky.map_texture(|texture| {
            textures.push(texture);
            textures.len() - 1
        });
        let mut lights = lights::of_entities(level, &mut warnings);
        lights.extend(lights::sun(world).filter(|_| atmosphere.is_none()));
        Self { meshes, materials, textures, lights, sky, fog, warnings: warnings.finish(&level.label) }
    }
}
