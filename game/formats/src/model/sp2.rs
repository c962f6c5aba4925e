//! Quake II's sprites: a list of images, shown in turn, that face the eye.

use std::collections::HashMap;

use glam::{UVec2, Vec2, Vec3};
use sconce_scene::{Channel, Clip, Interpolation, Node, Property, Texels, Texture, Wrap};

use super::bytes::{header, table};
use super::md2::FRAMES_PER_SECOND;
use super::skins::Wardrobe;
use super::{ModelFile, Request};
use crate::error::Problem;
use crate::limits::{self, MAX_MODEL_FRAMES, MAX_PALETTED_SIDE, MAX_SPRITE_SIDE, MAX_SPRITE_TEXELS};
use crate::paint::bytes_at;
use crate::record::corrupt;
use crate::space::UNITS_PER_METRE;

const VERSION: usize = 2;

pub fn read(bytes: &[u8], request: &mut Request) -> Result<ModelFile, Problem> {
    let [version, frames] = header(bytes, "SP2", b"IDS2", 8)?.longs();
    if version != VERSION {
        return Err(Problem::new(format!("this SP2 is version {version}, and Quake II's is {VERSION}")));
    }
    limits::check(frames, MAX_MODEL_FRAMES, "frames")?;
    let records = table(bytes, "frames", [frames, 12], 80)?;
    let (wardrobe, mut images) = (Wardrobe::new(request), HashMap::new());
    let (mut file, mut channels) = (ModelFile::default(), Vec::new());
    for (index, mut record) in records.enumerate() {
        let [size, origin] = [(); 2].map(|()| Vec2::new(record.i32() as f32, record.i32() as f32));
        if size.min_element() < 1.0 || size.max(origin.abs()).max_element() > MAX_PALETTED_SIDE as f32 {
            return Err(corrupt(format!("frame {index} has no size, or one over {MAX_PALETTED_SIDE}")));
        }
        let image = images.entry(record.text::<64>()).or_insert_with_key(|name| {
            let found = wardrobe.find(request, name);
            if found.is_none() {
                request.warn(format!("its image {name} is missing, so that frame is left out"));
            }
            wardrobe.material(request, &found?).base_color_texture
        });
        let Some(image) = image else { continue };

        let radius = origin.abs().max((size - origin).abs()).max_element();
        let most_texels = MAX_SPRITE_SIDE.min((MAX_SPRITE_TEXELS / frames as f32).sqrt());
        let mut node = Node::default();
        node.sprite = Some(file.model.textures.len());
        file.model.textures.push(square(image, size, origin, radius, most_texels));
        let scale = Vec3::splat(radius / UNITS_PER_METRE);
        node.scale = if index == 0 { scale } else { Vec3::ZERO };
        // It has a size only during its own frame.
        let times = [0, index, index + 1].map(|frame| frame as f32 / FRAMES_PER_SECOND).into();
        let scales = [Vec3::ZERO, scale, if index + 1 == frames { scale } else { Vec3::ZERO }];
        let scales = scales.iter().flat_map(Vec3::to_array).collect();
        channels.extend(Channel::new(file.model.nodes.len(), Property::Scale, Interpolation::Step, times, scales));
        file.model.nodes.push(node);
    }
    file.model.clips.extend((frames > 1).then(|| Clip::new("frames", channels)));
    file.facts = vec![("format", format!("SP2, version {version}")), ("frames", frames.to_string())];
    Ok(file)
}

/// The renderer's sprites are square and centred. This lays out an image of `size` units in one that reaches `radius`
/// from `origin`, which is measured from the image's bottom left corner.
fn square(image: &Texture, size: Vec2, origin: Vec2, radius: f32, most_texels: f32) -> Texture {
    let texels_per_unit = image.size().as_vec2() / size;
    let side = (2.0 * radius * texels_per_unit.max_element()).clamp(1.0, most_texels) as u32;
    let texel = |at: u32| {
        let from_origin = ((UVec2::new(at % side, at / side).as_vec2() + 0.5) / side as f32 * 2.0 - 1.0) * radius;
        let place = from_origin + Vec2::new(origin.x, size.y - origin.y);
        let [r, g, b, alpha] = bytes_at(image, (place * texels_per_unit).as_uvec2().min(image.size() - 1));
        [r, g, b, if place.min_element() >= 0.0 && place.cmplt(size).all() { alpha } else { 0 }]
    };
    let texels = Texels::Srgb8((0..side * side).flat_map(texel).collect());
    let texture = Texture::new(image.name(), UVec2::splat(side), texels);
    texture.expect("the side is in range, and each texel was written").with_wrap(Wrap::Clamp, Wrap::Clamp)
}
