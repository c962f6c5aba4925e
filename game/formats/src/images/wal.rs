//! Quake II's wall textures, and the .wal_json files that stand in for their headers.

use bitflags::Flags;
use glam::UVec2;
use sconce_scene::{Texels, Texture};
use serde::{Deserialize, Deserializer};

use super::pcx::{Palette, TRANSPARENT};
use super::{BadFile, check_paletted_size, cut_holes, read_with};
use crate::error::Problem;
use crate::text::{self, Attributes};
use crate::{Contents, Files, SurfaceFlags};

const HEADER_BYTES: usize = 100;

/// What a texture says of itself, apart from its image.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Header {
    width: u32,
    height: u32,
    #[serde(deserialize_with = "bits::<SurfaceFlags, _>")]
    flags: i64,
    #[serde(deserialize_with = "bits::<Contents, _>")]
    contents: i64,
    value: i64,
    /// The texture that follows it, if it is a frame of an animation.
    pub animation: String,
}

impl Header {
    /// The size at which faces lay the texture out, if it has one.
    pub fn size(&self) -> Option<UVec2> {
        Some(UVec2::new(self.width, self.height)).filter(|size| size.min_element() > 0)
    }

    /// For faces that give none of their own.
    pub fn attributes(&self) -> Attributes {
        Attributes::new(self.contents, self.flags, self.value)
    }
}

/// Bits as a .wal_json writes them.
#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number, a name or a list of them")]
enum Bits {
    Number(i64),
    Name(String),
    List(Vec<Bits>),
}

impl Bits {
    /// A name that is none of `F`'s, such as `DETAIL`, is for a compiler, and adds nothing.
    fn value<F: Flags<Bits = u32>>(&self) -> i64 {
        let same = |a: &str, b: &str| a.replace('_', "").eq_ignore_ascii_case(&b.replace('_', ""));
        match self {
            Self::Number(number) => *number,
            Self::Name(name) => F::FLAGS.iter().find(|f| same(f.name(), name)).map_or(0, |f| f.value().bits().into()),
            Self::List(list) => list.iter().fold(0, |bits, item| bits | item.value::<F>()),
        }
    }
}

fn bits<'de, F: Flags<Bits = u32>, D: Deserializer<'de>>(json: D) -> Result<i64, D::Error> {
    Bits::deserialize(json).map(|bits| bits.value::<F>())
}

/// The header of a texture such as `textures/yard/brick`: from its .wal_json, or else its WAL, or else all zero.
pub fn read_header(files: &dyn Files, name: &str) -> Result<Header, BadFile> {
    let header = read_with(files, ["wal_json", "wal"].map(|extension| format!("{name}.{extension}")), |file, bytes| {
        if file.ends_with(".wal") {
            split(bytes).map(|(header, _)| header)
        } else {
            serde_json::from_str(&text::decode(bytes)).map_err(Problem::from_cause)
        }
    });
    header.map(Option::unwrap_or_default)
}

/// `palette` is called only if the file is sound.
pub fn decode(name: &str, bytes: &[u8], palette: impl FnOnce() -> Palette) -> Result<Texture, Problem> {
    let (header, indices) = split(bytes)?;
    let colors = palette().map(|[r, g, b]| [r, g, b, u8::MAX]);
    let mut texels: Vec<_> = indices.iter().map(|&index| colors[usize::from(index)]).collect();
    cut_holes(&mut texels, |at| indices[at] == TRANSPARENT);
    let size = UVec2::new(header.width, header.height);
    Texture::new(name, size, Texels::Srgb8(texels.into_flattened())).map_err(Problem::from_cause)
}

/// A WAL's header, and the palette indices of its largest mip level.
fn split(bytes: &[u8]) -> Result<(Header, &[u8]), Problem> {
    let cut_short = || Problem::new("this WAL is cut short or corrupt");
    let (words, _) = bytes.get(..HEADER_BYTES).ok_or_else(cut_short)?.as_chunks();
    let word = |at_byte: usize| u32::from_le_bytes(words[at_byte / 4]);
    let size = check_paletted_size(UVec2::new(word(32), word(36)))?;
    let indices = bytes.get(word(40) as usize..).and_then(|rest| rest.get(..size.element_product() as usize));
    let [flags, contents, value] = [88, 92, 96].map(|at_byte| word(at_byte).cast_signed().into());
    let animation = text::decode(text::until_nul(&bytes[56..88]));
    Ok((Header { width: size.x, height: size.y, flags, contents, value, animation }, indices.ok_or_else(cut_short)?))
}
