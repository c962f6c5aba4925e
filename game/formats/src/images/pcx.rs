//! PCX images, and the palette that one of them holds for every WAL.

use std::io;

use glam::UVec2;
use sconce_scene::{Texels, Texture};

use super::{BadFile, check_paletted_size, cut_holes, read_with};
use crate::Files;
use crate::error::Problem;

/// The file whose palette WALs use.
const PALETTE_FILE: &str = "pics/colormap.pcx";
/// With no palette, every WAL is one plain grey, and keeps its holes.
pub const ALL_GREY: Palette = [[48; 3]; 256];
const PALETTE_MARK: u8 = 12;
/// The palette index that stands for a hole.
pub const TRANSPARENT: u8 = 255;
/// Its colour in Quake II's palette. In any other, it is a colour like the rest.
const TRANSPARENT_PINK: [u8; 3] = [159, 91, 83];

/// sRGB colours by index.
pub type Palette = [[u8; 3]; 256];

pub fn read_palette(files: &dyn Files) -> Result<Palette, BadFile> {
    let found = read_with(files, [PALETTE_FILE.into()], |_, bytes| open(bytes).and(palette(bytes).map_err(damaged)))?;
    found.ok_or_else(|| (PALETTE_FILE.into(), Problem::new("this is missing, so WALs have no colours")))
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<Texture, Problem> {
    let mut reader = open(bytes)?;
    let size = check_paletted_size(UVec2::new(reader.width().into(), reader.height().into()))?;
    let texels = texels(&mut reader, bytes).map_err(damaged)?;
    Texture::new(name, size, Texels::Srgb8(texels)).map_err(Problem::from_cause)
}

type Reader<'a> = pcx::Reader<io::Cursor<&'a [u8]>>;

fn open(bytes: &[u8]) -> Result<Reader<'_>, Problem> {
    let reader = Reader::from_mem(bytes).map_err(damaged)?;
    match reader.palette_length() {
        Some(256) | None => Ok(reader),
        Some(colors) => Err(Problem::new(format!("it has {colors} colours, and must have 256 or be 24-bit"))),
    }
}

/// The last bytes of the file. Some tools leave out the mark before them, and Quake II never looked for it.
fn palette(file: &[u8]) -> io::Result<Palette> {
    let (before, colors) = file.split_last_chunk::<{ size_of::<Palette>() }>().ok_or(io::ErrorKind::UnexpectedEof)?;
    if before.last() != Some(&PALETTE_MARK) && !colors.ends_with(&TRANSPARENT_PINK) {
        return Err(io::Error::other("it has no palette"));
    }
    Ok(std::array::from_fn(|index| colors.as_chunks().0[index]))
}

/// Row by row, so that a header that claims more than the file holds costs nothing.
fn texels(reader: &mut Reader, file: &[u8]) -> io::Result<Vec<u8>> {
    let palette = reader.is_paletted().then(|| palette(file)).transpose()?;
    let width = usize::from(reader.width());
    let (mut indices, mut row, mut texels) = (vec![0; width], vec![[0; 3]; width], Vec::new());
    let mut holes = Vec::new();
    for _ in 0..reader.height() {
        if let Some(palette) = &palette {
            reader.next_row_paletted(&mut indices)?;
            row.iter_mut().zip(&indices).for_each(|(color, &index)| *color = palette[usize::from(index)]);
            holes.extend(indices.iter().map(|&index| index == TRANSPARENT));
        } else {
            reader.next_row_rgb(row.as_flattened_mut())?;
        }
        texels.extend(row.iter().flat_map(|&[r, g, b]| [r, g, b, u8::MAX]));
    }
    if palette.is_some_and(|palette| palette[usize::from(TRANSPARENT)] == TRANSPARENT_PINK) {
        cut_holes(texels.as_chunks_mut().0, |at| holes[at]);
    }
    Ok(texels)
}

fn damaged(cause: io::Error) -> Problem {
    Problem::new(format!("this PCX is cut short or corrupt ({cause})"))
}
