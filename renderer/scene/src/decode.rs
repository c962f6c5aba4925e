//! Image files to textures.

use std::io::Cursor;

use glam::UVec2;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::{Texels, Texture, TextureError};

/// An image of this many texels is decoded however small its file.
const UNQUESTIONED_TEXELS: u64 = 1 << 18;

/// What the integers in an image file stand for. Files of floats are always linear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorSpace {
    /// Colours as a screen shows them: base colour, emission and skies.
    Srgb,
    /// Plain numbers: normals, roughness and metalness.
    Linear,
}

/// Why a file does not make a [`Texture`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// It is of none of the formats that are read.
    #[error("it is not a PNG, JPEG, TGA, HDR or EXR image")]
    Format,
    /// It is cut short or corrupt.
    #[error("the image is damaged: {}", .0.escape_debug())]
    Damaged(String),
    /// Its texels would take more than [`Texture::MAX_DECODED_BYTES`].
    #[error("it is {}x{}, which takes over {} MiB; scale it down", .0.x, .0.y, Texture::MAX_DECODED_BYTES >> 20)]
    TooLarge(UVec2),
    /// It has a size that no texture can have.
    #[error(transparent)]
    Texture(#[from] TextureError),
}

impl Texture {
    /// The most memory that one decoded image may take: enough for a sky of 8192 by 4096 floats.
    pub const MAX_DECODED_BYTES: u64 = 512 << 20;

    /// Reads a PNG, JPEG, TGA, Radiance HDR or OpenEXR file. The last two give [`Texels::Float`].
    ///
    /// The format is known by the bytes, except for TGA, which has no signature: `name` must then end in `.tga`.
    pub fn decode(name: impl Into<String>, bytes: &[u8], space: ColorSpace) -> Result<Self, DecodeError> {
        puffin::profile_function!();
        let name = name.into();
        let format = image::guess_format(bytes).or_else(|_| ImageFormat::from_path(&name));
        let format = format.ok().filter(ImageFormat::reading_enabled).ok_or(DecodeError::Format)?;
        let damaged = |error: image::ImageError| DecodeError::Damaged(error.to_string());
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;

        let size = UVec2::from(decoder.dimensions());
        let floats = matches!(decoder.color_type(), ColorType::Rgb32F | ColorType::Rgba32F);
        if size.min_element() == 0 || size.max_element() > Self::MAX_SIDE {
            return Err(TextureError::Size(size).into());
        }
        if size.as_u64vec2().element_product() * if floats { 16 } else { 4 } > Self::MAX_DECODED_BYTES {
            return Err(DecodeError::TooLarge(size));
        }
        if size.as_u64vec2().element_product() > UNQUESTIONED_TEXELS + most_texels_per_byte(format) * bytes.len() as u64
        {
            return Err(DecodeError::Damaged(format!("{} bytes cannot hold {}x{}", bytes.len(), size.x, size.y)));
        }

        let image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        let texels = match space {
            _ if floats => Texels::Float(image.into_rgba32f().into_raw().into_iter().map(radiance).collect()),
            ColorSpace::Srgb => Texels::Srgb8(image.into_rgba8().into_raw()),
            ColorSpace::Linear => Texels::Linear8(image.into_rgba8().into_raw()),
        };
        Ok(Self::new(name, size, texels)?)
    }
}

/// What a format can pack at its very best. Decoders take the memory for a whole image on the header's word.
fn most_texels_per_byte(format: ImageFormat) -> u64 {
    match format {
        ImageFormat::Tga => 64,
        ImageFormat::Jpeg => 512,
        // Deflate's 1,032 to 1, at a bit a texel.
        _ => 8 * 1032,
    }
}

/// Photographed skies hold the odd negative, infinite or NaN texel, and one would spoil every pixel that it lights.
fn radiance(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(0.0, f32::MAX) }
}
