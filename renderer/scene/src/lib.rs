//! What the Sconce path tracer draws, as plain data. Nothing here touches Vulkan.
//!
//! Meshes, textures and materials are put on a [`Stage`] once. After that, each picture is one [`Frame`]:
//! a camera, the instances of those meshes, and the lights. A [`Model`], such as [`gltf::open`] makes, does both
//! for a whole file.
//!
//! The terms are glTF's: metres, Y up, cameras that look along -Z, counter-clockwise front faces, linear Rec. 709.

mod air;
mod bounds;
mod camera;
mod decode;
mod effect;
mod frame;
pub mod gltf;
mod id;
mod light;
mod material;
mod mesh;
mod model;
mod overlay;
mod pose;
mod recorder;
mod stage;
mod texture;

pub use air::{Atmosphere, Fog};
pub use bounds::Bounds;
pub use camera::{Camera, Exposure, Focus, Fov, Lens};
pub use decode::{ColorSpace, DecodeError};
pub use effect::Effect;
pub use frame::{Frame, Instance, Visibility};
pub use glam;
pub use id::{Id, InstanceId, MaterialId, MeshId, TextureId};
pub use light::{Light, LightKind, Sky};
pub use material::{Alpha, Material, Volume, Waves};
pub use mesh::{Influence, Mesh, MeshError, MorphTarget, Part};
pub use model::{
    Channel, Clip, Interpolation, Joint, Model, Node, Playback, PosedModel, Posture, Property, Skin, StagedModel,
};
pub use overlay::{OverlayMesh, OverlayVertex};
pub use pose::Pose;
pub use recorder::Recorder;
pub use stage::{Change, Stage};
pub use texture::{Filter, Texels, Texture, TextureError, Wrap};

/// The sources that define what crosses into a game module. Its fingerprint is made from them.
#[doc(hidden)]
pub const CROSSING: &[&str] = &[
    include_str!("air.rs"),
    include_str!("camera.rs"),
    include_str!("effect.rs"),
    include_str!("frame.rs"),
    include_str!("id.rs"),
    include_str!("light.rs"),
    include_str!("material.rs"),
    include_str!("mesh.rs"),
    include_str!("overlay.rs"),
    include_str!("pose.rs"),
    include_str!("stage.rs"),
    include_str!("texture.rs"),
];
