//! Bytes to plain data: Quake II levels, compiled or not, with their textures and lights; models; and the search path.
//!
//! A [`Level`] is what a game needs: entities and collision brushes, in Quake's units. Its [`Look`] is what a renderer
//! needs: meshes, materials and lights, in glTF's. The two load apart, so that a server decodes no image.
//!
//! Every file is untrusted. A bad one gives an [`Error`] or a warning that names it, and never a panic.

mod bsp;
mod error;
mod files;
mod gltf_level;
mod grid;
mod half_space;
mod images;
mod inspect;
mod level;
mod library;
mod limits;
mod look;
mod map;
mod model;
mod paint;
mod record;
pub mod space;
mod text;

pub use error::{Error, printable};
pub use files::{Archive, Files, MemoryFiles, SearchPath, WatchedFiles, normalize_name};
pub use inspect::Inspection;
pub use level::{
    Brush, BrushModel, Contents, Entity, Floors, Level, Occluder, Outlook, Plane, Region, Substance, SurfaceFlags,
    Visibility,
};
pub use library::Library;
pub use look::{Flicker, Flipbook, LightStyle, Look, MissingTexture, Switch};
pub use model::ModelFile;
pub use sconce_scene::Bounds;
pub use text::decode as decode_text;

/// The sources that define what crosses into a game module. Its fingerprint is made from them.
#[doc(hidden)]
pub const CROSSING: &[&str] = &[include_str!("files/mod.rs")];
