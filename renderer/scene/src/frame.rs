//! Everything that one picture shows.

use glam::{Affine3A, Vec3};

use crate::{Camera, Effect, Fog, InstanceId, Light, Mesh, MeshId, OverlayMesh, Pose, Sky};

/// The whole state of one picture. Motion is measured from the last frame drawn, so frames may be skipped.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The moment shown. Only differences matter: they pace the eye's adaptation, and move waves and textures.
    pub time_seconds: f64,
    /// The view.
    pub camera: Camera,
    /// The meshes to draw, and where.
    pub instances: Vec<Instance>,
    /// Lights that have no mesh. Emitting materials give light without being listed here.
    pub lights: Vec<Light>,
    /// Particles, beams and sprites, in any order. A frame with none pays nothing for them.
    pub effects: Vec<Effect>,
    /// What lies beyond everything.
    pub sky: Sky,
    /// What hangs in the air. A frame with none pays nothing for it.
    pub fog: Option<Fog>,
    /// Flat triangles drawn over the finished picture, in order.
    pub overlay: Vec<OverlayMesh>,
}

/// A mesh placed in the world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// The same from frame to frame.
    pub id: InstanceId,
    /// What to draw.
    pub mesh: MeshId,
    /// Where. It may scale and mirror; an instance that it flattens, or that is not finite, is not drawn.
    pub world_from_object: Affine3A,
    /// How the mesh is bent, if it has joints or morph targets.
    pub pose: Pose,
    /// Which rays meet it.
    pub visibility: Visibility,
}

/// Which rays meet an [`Instance`] or an [`Effect`]. The eye's rays are the camera's, until they are reflected or
/// scattered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Visibility {
    /// All of them.
    #[default]
    Everywhere,
    /// Only the eye's, as for a first-person weapon. It is lit by the world and shadows itself, but casts no shadow
    /// on the world and shows in no mirror.
    Held,
    /// All but the eye's, as for the viewer's own body. It casts no shadow on what is [`Held`](Self::Held).
    Body,
}

impl Frame {
    /// An empty, black world seen by `camera`.
    pub fn new(camera: Camera) -> Self {
        Self { camera, ..Self::default() }
    }
}

impl Instance {
    /// An instance in its rest pose.
    pub fn new(id: InstanceId, mesh: MeshId, world_from_object: Affine3A) -> Self {
        Self { id, mesh, world_from_object, pose: Pose::default(), visibility: Visibility::Everywhere }
    }

    /// Where it puts each vertex of its mesh, in the world.
    ///
    /// # Panics
    /// If the mesh fails [`Mesh::check`].
    pub fn vertices<M>(&self, mesh: &Mesh<M>) -> impl Iterator<Item = Vec3> {
        (0..mesh.positions.len())
            .map(|vertex| self.world_from_object.transform_point3(self.pose.position(mesh, vertex)))
    }

    /// Sets the pose.
    pub fn with_pose(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    /// Sets the visibility.
    pub fn with_visibility(self, visibility: Visibility) -> Self {
        Self { visibility, ..self }
    }
}
