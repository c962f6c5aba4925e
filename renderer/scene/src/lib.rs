//! What the Sconce path tracer draws, as plain data. Nothing here touches Vulkan.
//!
//! Meshes, textures and materials are put on a [`Stage`] once. After that, each picture is one [`Frame`]:
//! a camera, the instances of those meshes, and the lights.
//!
//! The terms are glTF's: metres, Y up, cameras that look along -Z, counter-clockwise front faces, linear Rec. 709.

mod camera;
mod frame;
mod id;
mod light;
mod material;
mod mesh;
mod overlay;
mod pose;
mod recorder;
mod stage;
mod texture;

pub use camera::{Camera, Exposure, Fov};
pub use frame::{Frame, Instance};
pub use glam;
pub use id::{Id, InstanceId, MaterialId, MeshId, TextureId};
pub use light::{Light, LightKind, Sky};
pub use material::{Alpha, Material, Volume};
pub use mesh::{Influence, Mesh, MeshError, MorphTarget, Part};
pub use overlay::{OverlayMesh, OverlayVertex};
pub use pose::Pose;
pub use recorder::Recorder;
pub use stage::{Change, Stage};
pub use texture::{Filter, Texels, Texture, TextureError, Wrap};
