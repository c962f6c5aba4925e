//! Textures on the GPU.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use half::f16;
use sconce_scene::{Texels, Texture, TextureId};

use super::packing;
use crate::Result;
use crate::gpu::{Format, Graph, TextureSlot};
use crate::shaders::{NONE, TEXTURE_SLOT_BITS};

#[derive(Default)]
pub struct Textures {
    resident: HashMap<TextureId, (Source, TextureSlot)>,
    uploads: u64,
}

/// A texture's texels, kept for measuring the light that it gives. Two are equal if they are the same upload.
#[derive(Clone)]
pub struct Source {
    pub texture: Texture,
    upload: u64,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.upload == other.upload
    }
}

impl Textures {
    pub fn update(&mut self, graph: &mut Graph, changes: BTreeMap<TextureId, Option<Texture>>) -> Result<()> {
        puffin::profile_function_if!(!changes.is_empty());
        for (id, texture) in changes {
            self.resident.remove(&id);
            let Some(texture) = texture else { continue };
            let Some((format, bytes)) = encode(texture.texels()) else { continue };
            let image = graph.commands.texture_of(texture.name(), format, texture.size(), &bytes)?;
            let slot = graph.textures().insert(image, texture.filter(), texture.wrap())?;
            self.uploads += 1;
            self.resident.insert(id, (Source { texture, upload: self.uploads }, slot));
        }
        Ok(())
    }

    /// How shaders name a texture. One that is missing is `NONE`.
    pub fn reference(&self, id: Option<TextureId>) -> u32 {
        let Some((source, slot)) = id.and_then(|id| self.resident.get(&id)) else { return NONE };
        let log2_side = 0.5 * (source.texture.size().element_product() as f32).log2();
        slot.index() | ((log2_side * 16.0).round() as u32) << TEXTURE_SLOT_BITS
    }

    pub fn source(&self, id: Option<TextureId>) -> Option<&Source> {
        self.resident.get(&id?).map(|(source, _)| source)
    }
}

/// A value of a float texture, as the GPU has it.
pub fn float_on_gpu(value: f32) -> f32 {
    packing::within(value, 0.0, packing::BRIGHTEST)
}

fn encode(texels: &Texels) -> Option<(Format, Cow<'_, [u8]>)> {
    Some(match texels {
        Texels::Srgb8(bytes) => (Format::R8G8B8A8_SRGB, bytes.into()),
        Texels::Linear8(bytes) => (Format::R8G8B8A8_UNORM, bytes.into()),
        // An unclipped sun is too bright for halves.
        Texels::Float(floats) if floats.iter().any(|&value| value > f16::MAX.into()) => {
            (Format::R32G32B32A32_SFLOAT, floats.iter().flat_map(|&value| float_on_gpu(value).to_ne_bytes()).collect())
        }
        Texels::Float(floats) => {
            let halves = floats.iter().flat_map(|&value| f16::from_f32(float_on_gpu(value)).to_ne_bytes());
            (Format::R16G16B16A16_SFLOAT, halves.collect())
        }
        _ => return None,
    })
}
