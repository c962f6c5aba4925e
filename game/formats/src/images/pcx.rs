//! PCX images, and the palette that one of them holds for every WAL.

use std::io;

use glam::UVec2;
use sconce_scene::{Texels, Texture};

use super::{BadFile, check_paletted_size, read_with};
use crate::Files;
use crate::error::Problem;

/// The file whose palette WALs use, without its extension.
pub const PALETTE_STEM: &str = "pics/colormap";

/// sRGB colours by index.
pub type Palette = [[u8; 3]; 256];

pub fn read_palette(files: &dyn Files) -> Result<Option<Palette>, BadFile> {
    read_with(files, PALETTE_STEM, &["pcx"], |_, bytes| palette(&mut open(bytes)?).map_err(damaged))
}

pub fn decode(name: &str, bytes: &[u8]) -> Result<Texture, Problem> {
    let mut reader = open(bytes)?;
    let size = check_paletted_size(UVec2::new(reader.width().into(), reader.height().into()))?;
    let texels = texels(&mut reader).map_err(damaged)?;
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

fn palette(reader: &mut Reader) -> io::Result<Palette> {
    let mut palette = [[0; 3]; 256];
    match reader.get_palette(palette.as_flattened_mut())? {
        256 => Ok(palette),
        _ => Err(io::Error::other("it has no palette")),
    }
}

/// Row by row, so that a header that claims more than the file holds costs nothing.
fn texels(reader: &mut Reader) -> io::Result<Vec<u8>> {
    let palette = reader.is_paletted().then(|| palette(reader)).transpose()?;
    let width = usize::from(reader.width());
    let (mut indices, mut row, mut texels) = (vec![0; width], vec![[0; 3]; width], Vec::new());
    for _ in 0..reader.height() {
        if let Some(palette) = &palette {
            reader.next_row_paletted(&mut indices)?;
            row.iter_mut().zip(&indices).for_each(|(color, &index)| *color = palette[usize::from(index)]);
        } else {
            reader.next_row_rgb(row.as_flattened_mut())?;
        }
        texels.extend(row.iter().flat_map(|&[r, g, b]| [r, g, b, u8::MAX]));
    }
    Ok(texels)
}

fn damaged(cause: io::Error) -> Problem {
    Problem::new(format!("this PCX is cut short or corrupt ({cause})"))
}
