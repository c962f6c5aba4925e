//! The model on a stage, and the studio around it.

use std::{collections::HashMap, f32::consts::FRAC_PI_2};

use glam::{Affine3A, Quat, Vec3, vec3};
use sconce_formats::ModelFile;
use sconce_scene::{
    Bounds, Camera, Exposure, Frame, Instance, InstanceId, Light, Material, Mesh, MeshId, Sky, Stage, StagedModel,
};

const BACKDROP: Vec3 = vec3(0.022, 0.025, 0.03);
/// A cool, even fill, and a warm key from above the first view's left shoulder.
const STUDIO_SKY: Vec3 = vec3(0.36, 0.4, 0.46);
const STUDIO_KEY: Vec3 = vec3(2.6, 2.4, 2.1);
const KEY_RADIUS_RADIANS: f32 = 0.08;
const FLOOR: Vec3 = Vec3::splat(0.22);
/// How far the floor reaches, in sizes of the model.
const FLOOR_SIZES: f32 = 100.0;
const STUDIO_EXPOSURE: Exposure = Exposure::Fixed(1.3);

pub struct Subject {
    pub staged: StagedModel,
    /// For each mesh on the stage, its index in the model.
    pub mesh_indices: HashMap<MeshId, usize>,
}

/// The floor and the lights, for a model that brings none.
pub struct Studio {
    floor: MeshId,
    world_from_floor: Affine3A,
    key: Light,
}

impl Subject {
    pub fn new(file: &ModelFile, stage: &mut dyn Stage) -> Self {
        let staged = file.model.clone().add_to(stage);
        Self { mesh_indices: staged.meshes().zip(0..).collect(), staged }
    }
}

impl Studio {
    /// `yaw` is the first view's.
    pub fn new(model: Bounds, yaw: f32, stage: &mut dyn Stage) -> Self {
        let corners = vec![Vec3::X, Vec3::NEG_Z, Vec3::NEG_X, Vec3::Z];
        let material = stage.add_material(Material::diffuse(FLOOR));
        let floor = stage.add_mesh(Mesh::new("studio floor", corners).with_part(vec![[0, 1, 2], [0, 2, 3]], material));
        let size = model.size().length();
        let under = model.center().with_y(model.min.y - 1e-3 * size);
        let world_from_floor =
            Affine3A::from_translation(under) * Affine3A::from_scale(Vec3::splat(FLOOR_SIZES * size));
        let key = Light::sun(vec3(0.6, -1.0, -0.7).rotate_y(yaw), STUDIO_KEY).with_radius(KEY_RADIUS_RADIANS);
        Self { floor, world_from_floor, key }
    }

    pub fn surround(&self, frame: &mut Frame) {
        if frame.camera.position.y > self.world_from_floor.translation.y {
            frame.instances.push(Instance::new(InstanceId(u64::MAX), self.floor, self.world_from_floor));
        }
        frame.lights.push(self.key);
        (frame.sky, frame.camera.exposure) = (Sky::uniform(STUDIO_SKY), STUDIO_EXPOSURE);
    }

    /// Stands the floor up far behind the model, for a view in which the sky is black.
    pub fn back(&self, frame: &mut Frame) {
        let (Camera { position, rotation, .. }, size) = (frame.camera, self.world_from_floor.x_axis.length());
        let (facing, behind) = (rotation * Quat::from_rotation_x(FRAC_PI_2), position + rotation * Vec3::NEG_Z * size);
        let place = Affine3A::from_scale_rotation_translation(Vec3::splat(4.0 * size), facing, behind);
        frame.instances.push(Instance::new(InstanceId(u64::MAX), self.floor, place));
    }
}

/// Leaves nothing but a dark ground for lines to be drawn on.
pub fn clear(frame: &mut Frame) {
    (frame.instances, frame.lights, frame.effects) = Default::default();
    (frame.sky, frame.camera.exposure) = (Sky::uniform(BACKDROP), Exposure::Fixed(1.0));
}
