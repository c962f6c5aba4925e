//! Images by name, in Quake II's formats and today's.

pub mod pcx;
pub mod sky_box;
pub mod wal;

use glam::UVec2;
use sconce_scene::{ColorSpace, Texture};

use crate::Files;
use crate::error::Problem;
use crate::files::read_first;
use crate::limits::MAX_PALETTED_SIDE;

/// A file that is there but cannot be used, and why.
pub type BadFile = (String, Problem);

/// Decodes the first file that is `stem` and one of `extensions`, if there is one.
pub fn read(files: &dyn Files, stem: &str, extensions: &[&str]) -> Result<Option<Texture>, BadFile> {
    read_with(files, stem, extensions, |file, bytes| {
        if file.ends_with(".pcx") {
            pcx::decode(file, bytes)
        } else {
            Texture::decode(file, bytes, ColorSpace::Srgb).map_err(Problem::from_cause)
        }
    })
}

/// As [`read`], with a decoder that takes the file's name and bytes.
fn read_with<T>(
    files: &dyn Files,
    stem: &str,
    extensions: &[&str],
    decode: impl FnOnce(&str, &[u8]) -> Result<T, Problem>,
) -> Result<Option<T>, BadFile> {
    let found = read_first(files, extensions.iter().map(|extension| format!("{stem}.{extension}")));
    let Some((file, bytes)) = found else { return Ok(None) };
    let decoded = bytes.map_err(Problem::from_cause).and_then(|bytes| decode(&file, &bytes));
    decoded.map(Some).map_err(|problem| (file, problem))
}

fn check_paletted_size(size: UVec2) -> Result<UVec2, Problem> {
    if size.min_element() == 0 || size.max_element() > MAX_PALETTED_SIDE {
        let UVec2 { x, y } = size;
        return Err(Problem::new(format!("it is {x}x{y}, and each side must be from 1 to {MAX_PALETTED_SIDE}")));
    }
    Ok(size)
}
