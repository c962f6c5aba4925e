//! A level as a renderer needs it.

mod air;
mod carve;
mod corners;
mod daylight;
mod falloff;
mod finish;
mod keys;
mod lift;
mod lights;
mod materials;
mod mesh;
mod paints;
mod sky;
mod style;
mod subtract;

use carve::Carver;
use daylight::Daylight;
use glam::Vec3;
use keys::Keys;
use materials::Materials;
use paints::Paints;
use rayon::prelude::*;
use sconce_scene::{Fog, Light, Material, Mesh, Sky, Texture};
pub use style::LightStyle;

use crate::error::{Problem, Warnings};
use crate::files::stem_of;
use crate::paint::{Cookbook, Painter};
use crate::{Entity, Files, Level, Library};

/// The spawnflags of a `func_wall` whose textures are animated.
const WALL_ANIMATED: u32 = 8 | 16;

/// How a [`Level`] looks, in the renderer's space. Materials and textures are named by their index here.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Look {
    /// One for each of the level's models, in the same order. One with nothing to draw has no parts.
    pub meshes: Vec<Mesh<usize>>,
    /// The faces whose textures are animated, which `meshes` leave out.
    pub flipbooks: Vec<Flipbook>,
    /// What the meshes are made of.
    pub materials: Vec<Material<usize>>,
    /// The images of the materials and the sky.
    pub textures: Vec<Texture>,
    /// Its light entities and its suns, at their normal brightness.
    pub lights: Vec<Light>,
    /// Those of them that do not shine steadily.
    pub flickers: Vec<Flicker>,
    /// Those of them that have a `targetname` or a `script`, and so can be switched.
    pub switches: Vec<Switch>,
    /// The irradiance that it asks for on everything, however far from a light.
    pub least_light: Vec3,
    /// What its sky faces show.
    pub sky: Sky<usize>,
    /// The axis that the sky turns about, as long as the radians that it turns in a second.
    pub sky_spin: Vec3,
    /// What hangs in its air.
    pub fog: Option<Fog>,
    /// How many stops brighter it is to be shown than the eye would make it.
    pub exposure_stops: f32,
    /// The textures that no file has, in the order of their names.
    pub missing_textures: Vec<MissingTexture>,
    /// What else was missing or corrupt. Each names the file, and is safe to print.
    pub warnings: Vec<String>,
}

/// Some faces of a model, once for each frame of their textures.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flipbook {
    /// The index of the model.
    pub model: usize,
    /// One of them is shown at a time, in turn.
    pub meshes: Vec<Mesh<usize>>,
    /// How fast.
    pub frames_per_second: f32,
}

/// A light whose brightness changes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Flicker {
    /// Its index in [`Look::lights`].
    pub light: usize,
    /// How it changes.
    pub style: LightStyle,
}

/// A light that the game can switch.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Switch {
    /// Its index in [`Look::lights`].
    pub light: usize,
    /// Its entity's index in the level.
    pub entity: usize,
    /// Whether it shines until it is switched.
    pub starts_on: bool,
}

/// A texture that is drawn plain. Its text is safe to print.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MissingTexture {
    /// As faces name it.
    pub name: String,
    /// A message that says so, and where the first such face is.
    pub remark: String,
}

impl Look {
    /// Whether anything in it shines, or lets the sky in.
    pub fn gives_light(&self) -> bool {
        let glows = self.materials.iter().any(|material| material.sky_window || material.emission != Vec3::ZERO);
        let has_sky = self.sky.atmosphere.is_some() || self.sky.texture.is_some();
        glows || has_sky || !self.lights.is_empty() || self.least_light != Vec3::ZERO
    }

    fn add_faces(&mut self, level: &Level, paints: &Paints, daylight: Daylight, warnings: &mut Warnings) {
        puffin::profile_function!();
        let mut asks_for_animation = vec![false; level.faces.len()];
        let walls =
            level.entities.iter().filter(|it| it.classname() == "func_wall" && it.spawnflags() & WALL_ANIMATED != 0);
        for model in walls.filter_map(Entity::brush_model).chain([0]).filter(|&model| model < level.faces.len()) {
            asks_for_animation[model] = true;
        }
        let mut materials = Materials::new(paints, daylight);
        let coated = level
            .faces
            .iter()
            .zip(asks_for_animation)
            .map(|(faces, asks)| faces.iter().map(|face| (face, materials.coat(face, asks))).collect::<Vec<_>>());
        let coated: Vec<_> = coated.collect();

        let carver = Carver::new(coated.iter().map(Vec::len).sum());
        let build = |(model, faces): (usize, &Vec<_>)| {
            let pieces = carver.carve(faces, &materials.coats);
            mesh::build(&format!("{}*{model}", level.name()), model, &pieces, &materials.coats)
        };
        let (meshes, flipbooks): (_, Vec<_>) = coated.par_iter().enumerate().map(build).unzip();
        (self.meshes, self.flipbooks) = (meshes, flipbooks.into_iter().flatten().collect());
        if carver.gave_up() {
            let text = "so many brushes overlap that some are drawn as built, and may flicker";
            warnings.add(&level.label, Problem::new(text));
        }
        (self.materials, self.textures) = materials.finish();
    }
}

impl Level {
    /// Of its [`look`](Self::look), only the lights that are entities, their switches, and a physical sky. It reads no file.
    pub fn lighting(&self) -> Look {
        let (mut look, mut warnings) = (Look::default(), Warnings::default());
        if let Some(world) = self.entities.first() {
            look.sky.atmosphere = Keys { world, level: &self.entities_label, warnings: &mut warnings }.atmosphere();
            look.add_lights(self, world, &mut warnings);
        }
        look
    }
}

impl Library {
    /// As [`Level::look`], on every core. `progress` is told, from any thread, the share of the textures that is done.
    pub fn look(&self, level: &Level, files: &dyn Files, progress: &(dyn Fn(f32) + Sync)) -> Look {
        puffin::profile_function!();
        let no_keys = Entity::default();
        let world = level.entities.first().unwrap_or(&no_keys);
        let (mut look, mut warnings) = (Look::default(), Warnings::default());

        let mut keys = Keys { world, level: &level.entities_label, warnings: &mut warnings };
        let (atmosphere, sky_keys) = (keys.atmosphere(), keys.sky());
        let face_light_scale = keys.number("_surflightscale", 0.0..=1e3).unwrap_or(1.0);
        look.fog = keys.fog();
        look.exposure_stops = keys.number("_exposure", -10.0..=10.0).unwrap_or_default();

        let cookbook = Cookbook::read(self, files, Some(format!("{}.mat", stem_of(&level.file))), &mut warnings);
        let painter = Painter::new(self, files, cookbook, &level.label);
        let faces = || {
            let paints = Paints::load(level, files, &painter, progress, &mut warnings);
            look.add_faces(level, &paints, Daylight::of(world), &mut warnings);
            paints
        };
        let image = || atmosphere.is_none().then(|| sky::load(self, files, world, &level.entities_label));
        let (paints, image) = rayon::join(faces, image);
        let image = image.and_then(|made| warnings.take_from(made));

        let sky = atmosphere.map_or_else(|| sky_keys.sky(image), Sky::physical);
        look.sky_spin = sky_keys.spin;
        look.sky = sky.map_texture(|texture| {
            look.textures.push(texture);
            look.textures.len() - 1
        });
        look.add_lights(level, world, &mut warnings);
        look.add_unseen_lamps(level, &paints, face_light_scale);
        look.lights.iter_mut().for_each(|light| light.intensity *= paints.light_scale);
        look.least_light *= paints.light_scale;
        for material in &mut look.materials {
            material.emission *= paints.light_scale * if material.sky_window { 1.0 } else { face_light_scale };
        }
        look.missing_textures = paints.missing;
        look.warnings = warnings.finish(&level.label);
        look
    }
}
