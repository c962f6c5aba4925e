//! A level and its entities' bodies on a stage.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use sconce_formats::{Files, Level, normalize_name, space};
use sconce_scene::{
    Camera, Fog, Frame, Instance, InstanceId, Light, MaterialId, MeshId, Model, Playback, Sky, Stage, StagedModel,
    TextureId, gltf,
};
use sconce_shared::{Body, GameError, Shape};

/// Every frame poses each copy of a model, so a small level and a small model could otherwise ask for billions.
const MAX_MODEL_PIECES: usize = 1 << 20;

pub(crate) struct Scenery {
    textures: Vec<TextureId>,
    materials: Vec<MaterialId>,
    /// One for each brush model that has something to draw.
    meshes: Vec<Option<MeshId>>,
    /// By file name, as `bodies` spell it.
    models: BTreeMap<String, StagedModel>,
    /// The world, and then the entities.
    bodies: Vec<Body>,
    lights: Vec<Light>,
    sky: Sky,
    fog: Option<Fog>,
}

impl Scenery {
    /// Whatever is missing or corrupt is logged as a warning, and the rest is shown.
    pub fn new(level: &Level, bodies: &[Body], files: &dyn Files, stage: &mut dyn Stage) -> Self {
        puffin::profile_function!();
        let look = level.look(files);
        look.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
        let glows = look.materials.iter().any(|material| material.sky_window || material.emission != Vec3::ZERO);
        let textures: Vec<_> = look.textures.into_iter().map(|texture| stage.add_texture(texture)).collect();
        let materials = look.materials.into_iter().map(|material| material.map_textures(|index| textures[index]));
        let materials: Vec<_> = materials.map(|material| stage.add_material(material)).collect();
        let meshes = look.meshes.into_iter().map(|mesh| mesh.map_materials(|index| materials[index]));
        let meshes = meshes.map(|mesh| (mesh.triangle_count() > 0).then(|| stage.add_mesh(mesh))).collect();

        let world = Body::new(Shape::Brushes { model: 0, solid: true }, Vec3::ZERO, Vec3::ZERO);
        let mut bodies: Vec<_> = [world].into_iter().chain(bodies.iter().cloned()).collect();
        let models = stage_models(level, &mut bodies, files, stage);
        if look.lights.is_empty() && look.sky.atmosphere.is_none() && !glows && models.is_empty() {
            let remedy = "add a light entity, a sky face, or a face with flag 1 and a value";
            tracing::warn!("{}: it has no light of its own: {remedy}", level.label);
        }
        let sky = look.sky.map_texture(|index| textures[index]);
        Self { textures, materials, meshes, models, bodies, lights: look.lights, sky, fog: look.fog }
    }

    /// What `camera` sees, `seconds` after the level began.
    pub fn frame(&self, camera: Camera, seconds: f64) -> Frame {
        puffin::profile_function!();
        let mut frame = Frame::new(camera);
        (frame.time_seconds, frame.lights, frame.sky) = (seconds, self.lights.clone(), self.sky);
        frame.fog = self.fog;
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
                Shape::Model { file, scale } if let Some(model) = self.models.get(file) => {
                    let place = place * Affine3A::from_scale(Vec3::splat(*scale));
                    model.pose(Playback::looped(0, seconds)).append_to(&mut frame, place, id);
                }
                _ => {}
            }
        }
        frame
    }

    pub fn remove_from(self, stage: &mut dyn Stage) {
        self.models.into_values().for_each(|model| model.remove_from(stage));
        self.meshes.into_iter().flatten().for_each(|id| stage.remove_mesh(id));
        self.materials.into_iter().for_each(|id| stage.remove_material(id));
        self.textures.into_iter().for_each(|id| stage.remove_texture(id));
    }
}

/// Stages each model that `bodies` show once, however they spell its name, and drops the bodies that cannot be shown.
fn stage_models(
    level: &Level,
    bodies: &mut Vec<Body>,
    files: &dyn Files,
    stage: &mut dyn Stage,
) -> BTreeMap<String, StagedModel> {
    let (mut tried, mut pieces) = (BTreeMap::new(), 0);
    bodies.retain_mut(|body| {
        let Shape::Model { file, .. } = &mut body.shape else { return true };
        if pieces > MAX_MODEL_PIECES {
            return false;
        }
        let name = normalize_name(file).unwrap_or_else(|| file.clone());
        let staged = tried.entry(name.clone()).or_insert_with(|| {
            let report = |error: &GameError| tracing::warn!("{}: the model {file:?} is left out: {error}", level.label);
            load_model(files, file).inspect_err(report).ok().map(|model| (piece_count(&model), model.add_to(stage)))
        });
        let Some((count, _)) = staged else { return false };
        (*file, pieces) = (name, pieces + *count);
        pieces <= MAX_MODEL_PIECES
    });
    if pieces > MAX_MODEL_PIECES {
        let limit = format!("{MAX_MODEL_PIECES} nodes, joints, morph targets and channels");
        tracing::warn!("{}: its models pass the limit of {limit}, so the rest are left out", level.label);
    }
    tried.into_iter().filter_map(|(name, staged)| Some((name, staged?.1))).collect()
}

/// How many things one copy of a model has that a frame must pose.
fn piece_count(model: &Model) -> usize {
    let of_nodes = model.nodes.iter().map(|node| {
        let joints = node.skin.map_or(0, |skin| model.skins[skin].joints.len());
        1 + joints + node.mesh.map_or(0, |mesh| model.meshes[mesh].morph_targets.len())
    });
    of_nodes.sum::<usize>() + model.clips.first().map_or(0, |clip| clip.channels().len())
}

pub(crate) fn load_model(files: &dyn Files, file: &str) -> Result<Model, GameError> {
    let folder = file.rsplit_once(['/', '\\']).map_or("", |(folder, _)| folder);
    let model = gltf::import(&files.read(file)?, |neighbour| files.read(&format!("{folder}/{neighbour}")))?;
    model.warnings.iter().for_each(|warning| tracing::warn!("{file:?}: {warning}"));
    Ok(model)
}
