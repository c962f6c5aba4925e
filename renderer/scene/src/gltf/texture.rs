//! Images and samplers to textures, made when a material first asks for them.

use std::collections::HashMap;

use ::gltf::json::{
    self, Index,
    texture::{MagFilter, WrappingMode},
    validation::Checked::{self, Valid},
};
use glam::UVec2;

use super::{
    Error,
    error::Place,
    source::{Source, is_data_uri},
};
use crate::{ColorSpace, Filter, Texels, Texture, Wrap};

/// What a material uses a texture for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    BaseColor,
    Emission,
    Normal,
    MetallicRoughness,
    Transmission,
}

#[derive(Default)]
pub(super) struct Textures {
    pub list: Vec<Texture>,
    /// Each image as decoded, or `None` if it is broken.
    images: HashMap<(usize, ColorSpace), Option<Texture>>,
    numbers: HashMap<Key, usize>,
}

/// What makes two textures the same.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Image(usize, ColorSpace, Filter, [Wrap; 2]),
    StandIn(Role),
}

impl Role {
    fn color_space(self) -> ColorSpace {
        if matches!(self, Self::BaseColor | Self::Emission) { ColorSpace::Srgb } else { ColorSpace::Linear }
    }

    /// One texel that draws no attention: grey, unlit, flat, not metal.
    fn stand_in(self) -> Texture {
        let texel = match self {
            Self::BaseColor => Texels::Srgb8(vec![188, 188, 188, 255]),
            Self::Emission => Texels::Srgb8(vec![0, 0, 0, 255]),
            Self::Normal => Texels::Linear8(vec![128, 128, 255, 255]),
            Self::MetallicRoughness | Self::Transmission => Texels::Linear8(vec![255, 255, 0, 255]),
        };
        Texture::new("stand-in", UVec2::ONE, texel).expect("four values make one texel")
    }
}

impl Textures {
    /// Where in `list` the file's texture `index` is, as `role` needs it.
    pub fn number(
        &mut self,
        source: &mut Source,
        user: Place,
        index: Index<json::Texture>,
        role: Role,
    ) -> Result<usize, Error> {
        let (root, place) = (source.root, Place("texture", index.value()));
        let texture = user.follow("texture", &root.textures, index)?;
        let sampler = texture.sampler.map(|sampler| place.follow("sampler", &root.samplers, sampler)).transpose()?;
        let nearest = sampler.is_some_and(|sampler| sampler.mag_filter == Some(Valid(MagFilter::Nearest)));
        let filter = if nearest { Filter::Nearest } else { Filter::Linear };
        let wraps = sampler.map_or([Wrap::Repeat; 2], |sampler| [sampler.wrap_s, sampler.wrap_t].map(wrap));

        let (image, space) = (texture.source.value(), role.color_space());
        let (key, texture) = match self.image(source, place, image, space)? {
            Some(texture) => {
                (Key::Image(image, space, filter, wraps), texture.with_filter(filter).with_wrap(wraps[0], wraps[1]))
            }
            None => (Key::StandIn(role), role.stand_in()),
        };
        Ok(*self.numbers.entry(key).or_insert_with(|| {
            self.list.push(texture);
            self.list.len() - 1
        }))
    }

    fn image(
        &mut self,
        source: &mut Source,
        user: Place,
        index: usize,
        space: ColorSpace,
    ) -> Result<Option<Texture>, Error> {
        if let Some(known) = self.images.get(&(index, space)) {
            return Ok(known.clone());
        }
        let decoded = match source.root.images.get(index) {
            Some(image) => decode(source, Place("image", index), image, space),
            None => Err(user.invalid("it has no image in a supported format")),
        };
        let texture = match decoded {
            Ok(texture) => {
                match texture.texels() {
                    Texels::Srgb8(bytes) | Texels::Linear8(bytes) => {
                        source.image_budget.spend::<u8>(bytes.len() as u64)?
                    }
                    Texels::Float(floats) => source.image_budget.spend::<f32>(floats.len() as u64)?,
                }
                Some(texture)
            }
            Err(error @ Error::TooLarge { .. }) => return Err(error),
            Err(error) => {
                source.warn(format!("{error}; a plain texture stands in"));
                None
            }
        };
        self.images.insert((index, space), texture.clone());
        Ok(texture)
    }
}

fn decode(source: &mut Source, place: Place, image: &json::Image, space: ColorSpace) -> Result<Texture, Error> {
    let path = image.uri.as_ref().filter(|uri| !is_data_uri(uri));
    let name = path.or(image.name.as_ref()).cloned().unwrap_or_else(|| place.to_string());
    let decoded = match (&image.uri, image.buffer_view) {
        (Some(uri), _) => Texture::decode(&name, &source.fetch(place, uri)?, space),
        (None, Some(view)) => Texture::decode(&name, source.view(place, view)?.0, space),
        (None, None) => return Err(place.invalid("it has no URI and no buffer view")),
    };
    decoded.map_err(|error| match path {
        Some(path) => place.invalid(format!("{path:?}: {error}")),
        None => place.invalid(error),
    })
}

fn wrap(mode: Checked<WrappingMode>) -> Wrap {
    match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        Valid(WrappingMode::Repeat) | Checked::Invalid => Wrap::Repeat,
    }
}
