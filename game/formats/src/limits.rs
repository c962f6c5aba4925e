//! How much a file may ask for. Each is several times what the largest levels in use need; docs/content.md lists them.

use crate::error::Problem;

/// The size of a file on disk, or unpacked from an archive.
pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// Files in an archive.
pub const MAX_ARCHIVE_ENTRIES: usize = 1 << 20;
/// How far anything may lie from the origin, in units. Past this, an `f32` is coarser than collision's 1/32 margin.
pub const MAX_COORDINATE: f32 = 131_072.0;
/// Entities in a level.
pub const MAX_ENTITIES: usize = 1 << 16;
/// Keys in an entity.
pub const MAX_KEYS: usize = 1024;
/// Faces in a level.
pub const MAX_FACES: usize = 1 << 20;
/// Faces of one .map brush. Cutting it out takes the square of this.
pub const MAX_BRUSH_FACES: usize = 512;
/// Levels of a BSP's tree.
pub const MAX_TREE_DEPTH: usize = 1024;
/// Different textures in a level.
pub const MAX_TEXTURES: usize = 4096;
/// The length of a texture's name.
pub const MAX_TEXTURE_NAME_BYTES: usize = 255;
/// The side of a WAL or PCX image.
pub const MAX_PALETTED_SIDE: u32 = 4096;
/// Texels in all of a level's textures and skins: 2 GiB of them.
pub const MAX_LEVEL_TEXELS: u64 = 1 << 29;

/// The size of a .mat file.
pub const MAX_MATERIAL_FILE_BYTES: usize = 4 << 20;
/// The .mat files on the search path.
pub const MAX_MATERIAL_FILES: usize = 1024;
/// All of them, as text and once read.
pub const MAX_MATERIAL_BYTES: usize = 32 << 20;
/// Frames of an animated texture. Each is a copy of the faces that wear it.
pub const MAX_TEXTURE_FRAMES: usize = 32;
/// The rows, and the columns, of a text grid.
pub const MAX_GRID_SIDE: usize = 512;
/// Frames of an MD2 or an SP2.
pub const MAX_MODEL_FRAMES: usize = 4096;
/// The skins that a model is offered, and the IQMs beside it that are looked into.
pub const MAX_NEIGHBOURS: usize = 256;
/// The side of an SP2's frame once it is made square, and the texels of all its frames, which can name one image.
pub const MAX_SPRITE_SIDE: f32 = 1024.0;
pub const MAX_SPRITE_TEXELS: f32 = (1 << 23) as f32;
/// Joints, and meshes, of an IQM.
pub const MAX_MODEL_PARTS: usize = 4096;
/// What an MD2 or an IQM may unpack to, in bytes: this much, and [`MAX_MODEL_GROWTH`] times its size.
pub const FREE_MODEL_BYTES: usize = 1 << 20;
/// Real files grow about ten times: an MD2's vertex of 4 bytes becomes one of 24, and more along seams.
pub const MAX_MODEL_GROWTH: usize = 64;

/// Refuses a count that is past its limit.
pub fn check(count: usize, limit: usize, what: &str) -> Result<(), Problem> {
    if count > limit {
        Err(Problem::new(format!("there are more than {limit} {what}, which is the limit")))
    } else {
        Ok(())
    }
}
