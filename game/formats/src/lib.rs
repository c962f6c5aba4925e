//! Bytes to plain data: Quake II levels, compiled or not, with their textures and lights; and the search path.
//!
//! A [`Level`] is what a game needs: entities and collision brushes, in Quake's units. Its [`Look`] is what a renderer
//! needs: meshes, materials and lights, in glTF's. The two load apart, so that a server decodes no image.
//!
//! Every file is untrusted. A bad one gives an [`Error`] or a warning that names it, and never a panic.

mod bsp;
mod error;
mod files;
mod images;
mod level;
mod limits;
mod look;
mod map;
pub mod space;
mod text;

pub use error::Error;
pub use files::{Files, MemoryFiles, SearchPath, normalize_name};
pub use level::{Brush, BrushModel, Contents, Entity, Level, Plane, SurfaceFlags};
pub use look::Look;
pub use sconce_scene::Bounds;
