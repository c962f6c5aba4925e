//! Reads glTF 2.0, as `.glb` or `.gltf`.
//!
//! The gltf crate gives the file's structure. Its validation and readers panic on corrupt files, so they are not
//! used: every index and range is checked here, where it is followed.

mod accessor;
mod animation;
mod budget;
mod document;
mod error;
mod material;
mod mesh;
mod node;
mod source;
mod tangents;
mod texture;
mod vertices;

use std::path::Path;
use std::{fs, io};

pub use error::{Error, OpenError};

use crate::Model;

/// The extensions that are understood. A file that requires any other is refused.
pub const EXTENSIONS: &[&str] = &[
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

/// Reads a `.glb` or `.gltf` file from disk, with the buffers and images that it names. [`import`] says how.
pub fn open(path: impl AsRef<Path>) -> Result<Model, OpenError> {
    let (path, folder) = (path.as_ref(), path.as_ref().parent().unwrap_or(Path::new("")));
    // A pipe or a device might never end.
    let read = |path: &Path| match fs::metadata(path)?.is_file() {
        true => fs::read(path),
        false => Err(io::Error::other("it is not a regular file")),
    };
    let load = || Ok(import(&read(path)?, |name| read(&folder.join(name)))?);
    load().map_err(|cause| OpenError { path: path.into(), cause })
}

/// Reads a file's default scene, with all its animations.
///
/// `read_neighbour` fetches the buffers and images that lie in other files. It is given a path relative to the glTF
/// file's folder, decoded, with forward slashes. That is never absolute or a URL, but it may climb with `..`.
///
/// A missing or broken image gives a warning and a plain stand-in. Memory is kept in proportion to the input:
/// geometry and animation may unpack to 128 MiB plus 64 times the bytes read, and images to 1 GiB plus 256 times.
///
/// ```no_run
/// use sconce_scene::{Frame, InstanceId, Playback, Recorder, Stage, glam::Affine3A, gltf};
///
/// let folder = std::path::Path::new("models");
/// let model = gltf::import(&std::fs::read(folder.join("fox.gltf"))?, |name| std::fs::read(folder.join(name)))?;
/// let mut stage = Recorder::default();
/// let fox = model.add_to(&mut stage);
///
/// let posed = fox.pose(Playback::looped(0, 1.5));
/// let mut frame = Frame::new(posed.camera().unwrap_or_default());
/// posed.append_to(&mut frame, Affine3A::IDENTITY, InstanceId(0));
/// stage.draw(&frame);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn import(bytes: &[u8], mut read_neighbour: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Model, Error> {
    puffin::profile_function!();
    let (root, binary_chunk) = document::parse(bytes)?;
    let mut source = source::Source::open(&root, binary_chunk, bytes.len(), &mut read_neighbour)?;
    let mut model = Model::default();

    let uv_sets = material::import(&mut source, &mut model)?;
    mesh::import(&mut source, &uv_sets, &mut model)?;
    let node_numbers = node::import(&mut source, &mut model)?;
    model.clips = animation::import(&mut source, &node_numbers)?;
    model.warnings = source.into_warnings();
    Ok(model)
}
