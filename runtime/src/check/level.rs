//! What a level holds.

use std::sync::Arc;

use anyhow::{Error, Result};
use sconce_client::LevelContent;
use sconce_formats::{Entity, Level, WatchedFiles};
use sconce_scene::Mesh;

use super::{Findings, report::tally};
use crate::modules::Module;

pub fn examine(
    module: &Module,
    files: &Arc<WatchedFiles>,
    name: &str,
    progress: &(dyn Fn(f32) + Sync),
) -> Result<Findings> {
    let level = Level::load(&**files, name)?;
    let content @ LevelContent { look, .. } = &LevelContent::load(&level, &**files, progress);
    let problems =
        content.problems().cloned().chain(module.problems_of(files.clone(), name).map_err(Error::from_boxed)?);

    let meshes = || look.meshes.iter().chain(look.flipbooks.iter().filter_map(|flipbook| flipbook.meshes.first()));
    let glowing =
        meshes().flat_map(|mesh| &mesh.parts).filter(|it| look.materials[it.material].emission.max_element() > 0.0);
    let size = level.models.first().map(|world| world.bounds.size().round()).unwrap_or_default();
    Ok(Findings::new("level", problems.collect())
        .with("format", level.format)
        .with("title", level.entities[0].get("message").unwrap_or_default())
        .with("size", format!("{}x{}x{} units", size.x, size.y, size.z))
        .with("brushes", level.models.iter().map(|model| model.brushes.len()).sum::<usize>())
        .with("brush_models", level.models.len())
        .with("triangles", meshes().map(Mesh::triangle_count).sum::<usize>())
        .with("glowing_triangles", glowing.map(|part| part.triangles.len()).sum::<usize>())
        .with("lights", look.lights.len())
        .with("materials", look.materials.len())
        .with("textures", look.textures.len())
        .with("missing_textures", look.missing_textures.len())
        .with("entities", level.entities.len())
        .with("classes", tally(level.entities.iter().map(Entity::classname))))
}
