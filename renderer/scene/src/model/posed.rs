//! A staged model at one moment, ready to go into a frame.

use std::collections::BTreeSet;

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::local::Local;
use crate::{Bounds, Camera, Effect, Frame, Instance, InstanceId, Joint, Light, Node, Pose, Posture, StagedModel};

/// Where every node of a [`StagedModel`] is at one moment.
#[derive(Clone, Debug)]
pub struct PosedModel<'a> {
    model: &'a StagedModel,
    places: Vec<Place>,
}

/// The state of one node.
#[derive(Clone, Debug)]
struct Place {
    model_from_node: Affine3A,
    morph_weights: Vec<f32>,
}

impl<'a> PosedModel<'a> {
    pub(super) fn new(model: &'a StagedModel, posture: Posture) -> Self {
        let places = posture.places(&model.nodes).into_iter().zip(posture.0);
        let place =
            |(model_from_node, local): (_, Local)| Place { model_from_node, morph_weights: local.morph_weights };
        Self { model, places: places.map(place).collect() }
    }

    /// The move into the model's space from that of its first node of this name, in any letter case.
    pub fn attachment(&self, name: &str) -> Option<Affine3A> {
        self.nodes().find(|(node, _)| node.name.eq_ignore_ascii_case(name)).map(|(_, place)| place.model_from_node)
    }

    /// Adds the model's meshes, lights and sprites to a frame.
    ///
    /// The instances take [`StagedModel::instance_count`] ids from `first_id` up, each the same one in every pose.
    /// Lights are moved and turned, and keep their intensity and range at any scale.
    pub fn append_to(&self, frame: &mut Frame, world_from_model: Affine3A, first_id: InstanceId) {
        puffin::profile_function!();
        for (number, (mesh, model_from_object, pose)) in (0..).zip(self.meshes()) {
            let Some(&(mesh, _)) = self.model.meshes.get(mesh) else { continue };
            let id = InstanceId(first_id.0.wrapping_add(number));
            frame.instances.push(Instance::new(id, mesh, world_from_model * model_from_object).with_pose(pose));
        }
        frame.lights.extend(self.nodes().filter_map(|(node, place)| {
            let (light, world_from_node) = (node.light?, world_from_model * place.model_from_node);
            let position = world_from_node.transform_point3(light.position);
            let direction = world_from_node.transform_vector3(light.direction).normalize_or(light.direction);
            position.is_finite().then_some(Light { position, direction, ..light })
        }));
        frame.effects.extend(self.sprites(world_from_model));
    }

    /// The ends of each bone, in the model's space: from a joint's parent to that joint. A root's bone has no length.
    pub fn bones(&self) -> Vec<[Vec3; 2]> {
        let joints: BTreeSet<_> = self.model.skins.iter().flat_map(|skin| &skin.joints).map(|it| it.node).collect();
        let place = |node: usize| Some(Vec3::from(self.places.get(node)?.model_from_node.translation));
        let bone = |&joint: &usize| {
            let parent = self.model.nodes.get(joint)?.parent.filter(|parent| joints.contains(parent));
            Some([place(parent.unwrap_or(joint))?, place(joint)?])
        };
        joints.iter().filter_map(bone).collect()
    }

    /// The model's first camera, in the model's space.
    pub fn camera(&self) -> Option<Camera> {
        self.nodes().find_map(|(node, place)| {
            let (fov, model_from_node) = (node.camera?, place.model_from_node);
            // Rebuilt from two axes, since the node may be scaled or mirrored and a camera may not.
            let back = model_from_node.transform_vector3(Vec3::Z).try_normalize()?;
            let right = model_from_node.transform_vector3(Vec3::Y).cross(back).try_normalize()?;
            let rotation = Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back));
            let position = Vec3::from(model_from_node.translation);
            position.is_finite().then(|| Camera::new(position, rotation).with_fov(fov))
        })
    }

    /// A box in the model's space that holds all its meshes and sprites, if it shows any. It may be somewhat loose.
    pub fn bounds(&self) -> Option<Bounds> {
        let boxes = self.meshes().filter_map(|(mesh, model_from_object, pose)| {
            let (_, extent) = self.model.meshes.get(mesh)?;
            Some(extent.in_pose(&pose)?.transformed(model_from_object))
        });
        let sprites = self.sprites(Affine3A::IDENTITY);
        let boxes = boxes.chain(sprites.map(|it| Bounds { min: it.from - it.radius, max: it.from + it.radius }));
        boxes.filter(|bounds| bounds.size().is_finite()).reduce(Bounds::union)
    }

    fn sprites(&self, world_from_model: Affine3A) -> impl Iterator<Item = Effect> {
        self.nodes().filter_map(move |(node, place)| {
            let (&texture, world_from_node) =
                (self.model.textures.get(node.sprite?)?, world_from_model * place.model_from_node);
            let radius = world_from_node.x_axis.length();
            (radius > 0.0).then(|| {
                Effect::sprite(world_from_node.translation.into(), radius, Vec3::ONE, texture).with_opacity(1.0)
            })
        })
    }

    fn nodes(&self) -> impl Iterator<Item = (&Node, &Place)> {
        self.model.nodes.iter().zip(&self.places)
    }

    /// For each node that shows a mesh: which, where in the model, and how bent.
    fn meshes(&self) -> impl Iterator<Item = (usize, Affine3A, Pose)> {
        self.nodes().filter_map(|(node, place)| {
            let mesh = node.mesh?;
            let (model_from_object, joints) = match node.skin.and_then(|skin| self.model.skins.get(skin)) {
                Some(skin) => (Affine3A::IDENTITY, skin.joints.iter().map(|joint| self.matrix_of(joint)).collect()),
                None => (place.model_from_node, Vec::new()),
            };
            Some((mesh, model_from_object, Pose::new(joints, place.morph_weights.clone())))
        })
    }

    fn matrix_of(&self, joint: &Joint) -> Affine3A {
        self.places.get(joint.node).map_or(Affine3A::IDENTITY, |place| place.model_from_node * joint.joint_from_mesh)
    }
}
