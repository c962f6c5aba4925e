//! Images for materials, skies and overlays.

use std::sync::{Arc, LazyLock};

use glam::{UVec2, Vec4};

/// An RGBA image and how it is sampled. Cloning shares the texels. The renderer makes the mip levels.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    name: String,
    size: UVec2,
    texels: Arc<Texels>,
    filter: Filter,
    wrap: [Wrap; 2],
}

/// RGBA values, row by row from the top left.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Texels {
    /// Four bytes a texel: sRGB colour and linear alpha. For base colour and emission.
    Srgb8(Vec<u8>),
    /// Four bytes a texel, read as they are. For normals, roughness and overlays.
    Linear8(Vec<u8>),
    /// Four linear floats a texel. For skies. The GPU keeps them at half precision, if they all fit.
    Float(Vec<f32>),
}

/// How a texture looks from close by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// Smooth.
    #[default]
    Linear,
    /// Square texels.
    Nearest,
}

/// What lies past a texture's edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The texture again.
    #[default]
    Repeat,
    /// The texture again, mirrored.
    Mirror,
    /// The edge's texel.
    Clamp,
}

/// Why texels do not make a [`Texture`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TextureError {
    /// A side is zero, or over [`Texture::MAX_SIDE`].
    #[error("it is {}x{}, and each side must be from 1 to {}", .0.x, .0.y, Texture::MAX_SIDE)]
    Size(UVec2),
    /// There are not four values for each texel.
    #[error("its size calls for {expected} values, but it has {found}")]
    Length {
        /// Four times the number of texels.
        expected: usize,
        /// The number given.
        found: usize,
    },
}

static LINEAR_FROM_SRGB: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        encoded => ((encoded + 0.055) / 1.055).powf(2.4),
    })
});

impl Texture {
    /// The longest side, which every GPU that traces rays supports.
    pub const MAX_SIDE: u32 = 16_384;

    /// A smooth, repeating texture. `name` is shown in messages and debuggers.
    pub fn new(name: impl Into<String>, size: UVec2, texels: Texels) -> Result<Self, TextureError> {
        if size.min_element() == 0 || size.max_element() > Self::MAX_SIDE {
            return Err(TextureError::Size(size));
        }
        let expected = 4 * size.element_product() as usize;
        let found = match &texels {
            Texels::Srgb8(bytes) | Texels::Linear8(bytes) => bytes.len(),
            Texels::Float(floats) => floats.len(),
        };
        if found != expected {
            return Err(TextureError::Length { expected, found });
        }
        Ok(Self { name: name.into(), size, texels: Arc::new(texels), filter: Filter::Linear, wrap: [Wrap::Repeat; 2] })
    }

    /// Sets the filter.
    pub fn with_filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// Sets the wrapping across and down.
    pub fn with_wrap(self, across: Wrap, down: Wrap) -> Self {
        Self { wrap: [across, down], ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Its values, as they were given.
    pub fn texels(&self) -> &Texels {
        &self.texels
    }

    /// Its filter.
    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// Its wrapping across and down.
    pub fn wrap(&self) -> [Wrap; 2] {
        self.wrap
    }

    /// The linear colour and alpha of one texel. Coordinates past the edge give the edge's.
    pub fn texel(&self, at: UVec2) -> Vec4 {
        let at = at.min(self.size - 1);
        let first = 4 * (at.y * self.size.x + at.x) as usize;
        Vec4::from_array(std::array::from_fn(|channel| match &*self.texels {
            Texels::Srgb8(bytes) if channel < 3 => LINEAR_FROM_SRGB[usize::from(bytes[first + channel])],
            Texels::Srgb8(bytes) | Texels::Linear8(bytes) => f32::from(bytes[first + channel]) / 255.0,
            Texels::Float(floats) => floats[first + channel],
        }))
    }
}
