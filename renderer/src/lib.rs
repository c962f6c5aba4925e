//! A real-time Vulkan path tracer, for a window or for none.
//!
//! A [`Renderer`] is a [`Stage`](scene::Stage): put meshes, materials and textures on it, then give it
//! [`Frame`](scene::Frame)s. [`Renderer::render`] traces a few rays a pixel, and denoises them.
//! [`Renderer::render_reference`] traces as many as you like, without bias.
//!
//! ```
//! use sconce_renderer::scene::glam::{Affine3A, UVec2, Vec3, vec3};
//! use sconce_renderer::scene::{Camera, Frame, Instance, InstanceId, Material, Mesh, Sky, Stage};
//! use sconce_renderer::{Options, Reference, Renderer};
//!
//! let mut renderer = Renderer::headless(UVec2::new(64, 36), &Options::default())?;
//! let red = renderer.add_material(Material::diffuse(vec3(0.8, 0.1, 0.1)));
//! let corners = vec![vec3(-1.0, -1.0, 0.0), vec3(1.0, -1.0, 0.0), vec3(0.0, 1.0, 0.0)];
//! let mesh = renderer.add_mesh(Mesh::new("triangle", corners).with_part(vec![[0, 1, 2]], red));
//!
//! let mut frame = Frame::new(Camera::looking_at(vec3(0.0, 0.0, 3.0), Vec3::ZERO));
//! frame.instances.push(Instance::new(InstanceId(0), mesh, Affine3A::IDENTITY));
//! frame.sky = Sky::uniform(Vec3::ONE);
//!
//! renderer.render_reference(&frame, Reference::new(16, 4), |_| {})?;
//! let picture = renderer.read_radiance()?;
//! let centre = 3 * (18 * 64 + 32);
//! assert!((picture.rgb[centre] - 0.8).abs() < 0.01);
//! # Ok::<(), sconce_renderer::Error>(())
//! ```

mod devices;
mod error;
mod governor;
mod gpu;
mod options;
mod passes;
#[cfg(test)]
mod probes;
mod renderer;
mod shaders;
mod statistics;
mod timings;
mod world;

pub use devices::{DeviceInfo, DeviceKind, devices};
pub use error::{Error, Result};
pub use options::{Options, Quality, Reference, Settings, View};
pub use renderer::{Picture, Renderer};
pub use sconce_scene as scene;
pub use statistics::{ShaderStatistics, shader_statistics};
pub use timings::FrameTimings;
