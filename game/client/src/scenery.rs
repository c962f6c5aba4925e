//! A level and its entities' bodies on a stage.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use sconce_formats::{Files, Level, space};
use sconce_scene::{
    Camera, Frame, Instance, InstanceId, Light, MaterialId, MeshId, Model, Playback, Sky, Stage, StagedModel,
    TextureId, gltf,
};
use sconce_shared::{Body, GameError, Shape};

pub(crate) struct Scenery {
    textures: Vec<TextureId>,
    materials: Vec<MaterialId>,
    /// One for each brush model that has something to draw.
    meshes: Vec<Option<MeshId>>,
    /// By file name. One that could not be loaded is `None`, so that it is tried and reported once.
    models: BTreeMap<String, Option<StagedModel>>,
    /// The world, and then the entities.
    bodies: Vec<Body>,
    lights: Vec<Light>,
    sky: Sky,
}

impl Scenery {
    /// Whatever is missing or corrupt is logged as a warning, and the rest is shown.
    pub fn new(level: &Level, bodies: &[Body], files: &dyn Files, stage: &mut dyn Stage) -> Self {
        puffin::profile_function!();
        let look = level.look(files);
        look.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let textures: Vec<_> = look.textures.into_iter().map(|texture| stage.add_texture(texture)).collect();
        let materials = look.materials.into_iter().map(|material| material.map_textures(|index| textures[index]));
        let materials: Vec<_> = materials.map(|material| stage.add_material(material)).collect();
        let meshes = look.meshes.into_iter().map(|mesh| mesh.map_materials(|index| materials[index]));
        let meshes = meshes.map(|mesh| (mesh.triangle_count() > 0).then(|| stage.add_mesh(mesh))).collect();

        let mut models = BTreeMap::new();
        for body in bodies {
            if let Shape::Model { file, .. } = &body.shape {
                models.entry(file.clone()).or_insert_with(|| {
                    let report = |error: &GameError| tracing::warn!("the model {file:?} is left out: {error}");
                    load_model(files, file).inspect_err(report).ok().map(|model| model.add_to(stage))
                });
            }
        }

        let world = Body::new(Shape::Brushes { model: 0, solid: true }, Vec3::ZERO, Vec3::ZERO);
        let bodies = [world].into_iter().chain(bodies.iter().cloned()).collect();
        let sky = look.sky.map_texture(|index| textures[index]);
        Self { textures, materials, meshes, models, bodies, lights: look.lights, sky }
    }

    /// What `camera` sees, `seconds` after the level began.
    pub fn frame(&self, camera: Camera, seconds: f64) -> Frame {
        puffin::profile_function!();
        let mut frame = Frame::new(camera);
        (frame.time_seconds, frame.lights, frame.sky) = (seconds, self.lights.clone(), self.sky);
        for (number, body) in (0u64..).zip(&self.bodies) {
            // The low half numbers the meshes within one model.
            let id = InstanceId(number << 32);
            let place = Affine3A::from_rotation_translation(
                space::rotation_to_renderer(body.angles),
                space::point_to_renderer(body.origin),
            );
            match &body.shape {
                Shape::Brushes { model, .. } => {
                    let mesh = self.meshes.get(*model).copied().flatten();
                    frame.instances.extend(mesh.map(|mesh| Instance::new(id, mesh, place)));
                }
                Shape::Model { file, scale } if let Some(Some(model)) = self.models.get(file) => {
                    let place = place * Affine3A::from_scale(Vec3::splat(*scale));
                    model.pose(Playback::looped(0, seconds)).append_to(&mut frame, place, id);
                }
                _ => {}
            }
        }
        frame
    }

    pub fn remove_from(self, stage: &mut dyn Stage) {
        self.models.into_values().flatten().for_each(|model| model.remove_from(stage));
        self.meshes.into_iter().flatten().for_each(|id| stage.remove_mesh(id));
        self.materials.into_iter().for_each(|id| stage.remove_material(id));
        self.textures.into_iter().for_each(|id| stage.remove_texture(id));
    }
}

fn load_model(files: &dyn Files, file: &str) -> Result<Model, GameError> {
    let folder = file.rsplit_once(['/', '\\']).map_or("", |(folder, _)| folder);
    let model = gltf::import(&files.read(file)?, |neighbour| files.read(&format!("{folder}/{neighbour}")))?;
    model.warnings.iter().for_each(|warning| tracing::warn!("{file:?}: {warning}"));
    Ok(model)
}
