//! Images by name, in Quake II's formats and today's.

pub mod pcx;
pub mod sky_box;
pub mod wal;

use glam::UVec2;
use sconce_scene::{ColorSpace, Texture};

use crate::Files;
use crate::error::Problem;
use crate::files::{extension_of, read_first};
use crate::limits::MAX_PALETTED_SIDE;

/// Those of textures and skins, best first: the newer formats replace Quake II's.
pub const EXTENSIONS: [&str; 6] = ["png", "tga", "jpg", "jpeg", "wal", "pcx"];

/// A file that is there but cannot be used, and why.
pub type BadFile = (String, Problem);

/// Decodes the first of `names` that exists. What is wrong with it, or with its palette, goes into `problems`.
pub fn read_first_of(
    files: &dyn Files,
    names: impl IntoIterator<Item = String>,
    problems: &mut Vec<BadFile>,
) -> Option<Texture> {
    let palette = || pcx::read_palette(files).map_err(|problem| problems.push(problem)).unwrap_or(pcx::ALL_GREY);
    let decoded = read_with(files, names, |file, bytes| match extension_of(file).as_str() {
        "wal" => wal::decode(file, bytes, palette),
        "pcx" => pcx::decode(file, bytes),
        _ => Texture::decode(file, bytes, ColorSpace::Srgb).map_err(Problem::from_cause),
    });
    decoded.map_err(|problem| problems.push(problem)).ok()?
}

/// Gives the name and the bytes of the first of `names` that exists to `decode`.
fn read_with<T>(
    files: &dyn Files,
    names: impl IntoIterator<Item = String>,
    decode: impl FnOnce(&str, &[u8]) -> Result<T, Problem>,
) -> Result<Option<T>, BadFile> {
    let Some((file, bytes)) = read_first(files, names) else { return Ok(None) };
    let decoded = bytes.map_err(Problem::from_cause).and_then(|bytes| decode(&file, &bytes));
    decoded.map(Some).map_err(|problem| (files.path_given(&file).unwrap_or(file), problem))
}

/// Makes transparent the texels that `is_hole`. They take a neighbour's colour, or filtering would give their edges a
/// fringe of the palette's pink.
fn cut_holes(texels: &mut [[u8; 4]], is_hole: impl Fn(usize) -> bool) {
    let mut last = (0..texels.len()).find(|&at| !is_hole(at)).map_or([0; 4], |at| texels[at]);
    for (at, texel) in texels.iter_mut().enumerate() {
        if is_hole(at) {
            *texel = [last[0], last[1], last[2], 0];
        }
        last = *texel;
    }
}

fn check_paletted_size(size: UVec2) -> Result<UVec2, Problem> {
    if size.min_element() == 0 || size.max_element() > MAX_PALETTED_SIDE {
        let UVec2 { x, y } = size;
        return Err(Problem::new(format!("it is {x}x{y}, and each side must be from 1 to {MAX_PALETTED_SIDE}")));
    }
    Ok(size)
}
