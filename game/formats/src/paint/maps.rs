//! Quake II RTX packs its images one way, and glTF another. These make the second from the first.

use glam::{UVec2, Vec3, Vec4};
use sconce_scene::{Texels, Texture};

use super::Stock;

/// The mean is taken over about this many texels each way. It is prime, so as not to keep step with a pattern.
const SAMPLES_PER_SIDE: u32 = 127;

/// The mean colour of a texture's opaque texels, and their share of the whole.
pub fn measure(texture: &Texture) -> (Vec3, f32) {
    let (sum, count) = sum_of(texture, |texel| if texel.w >= 0.5 { texel.with_w(1.0) } else { Vec4::ZERO });
    (sum.truncate() / sum.w.max(1.0), sum.w / count)
}

/// The mean of every channel, where alpha is not opacity.
pub fn mean(texture: &Texture) -> Vec4 {
    let (sum, count) = sum_of(texture, |texel| texel);
    sum / count
}

fn sum_of(texture: &Texture, weigh: impl Fn(Vec4) -> Vec4) -> (Vec4, f32) {
    let samples = texture.size().min(UVec2::splat(SAMPLES_PER_SIDE));
    let places = (0..samples.y).flat_map(|y| (0..samples.x).map(move |x| UVec2::new(x, y) * texture.size() / samples));
    (places.map(|at| weigh(texture.texel(at).min(Vec4::ONE))).sum(), samples.element_product() as f32)
}

/// Their green points down the image, and glTF's up.
pub fn normals(stock: &Stock, image: &Texture) -> Texture {
    combine(stock, format!("{} as normals", image.name()), [image], Texels::Linear8, |[[x, y, z, _]]| {
        [x, !y, z, u8::MAX]
    })
}

/// Roughness is the base's alpha, though no less than `least`, and metalness is the normal map's.
pub fn metallic_roughness(stock: &Stock, base: &Texture, normals: &Texture, least: f32) -> Texture {
    let (name, least) = (format!("{} and {} from {least}", base.name(), normals.name()), (least * 255.0) as u8);
    combine(stock, name, [base, normals], Texels::Linear8, |[base, normals]| {
        [0, base[3].max(least), normals[3], u8::MAX]
    })
}

/// The base, cut out where the mask is dark.
pub fn masked(stock: &Stock, base: &Texture, mask: &Texture) -> Texture {
    let name = format!("{} through {}", base.name(), mask.name());
    combine(stock, name, [base, mask], Texels::Srgb8, |[[r, g, b, _], mask]| [r, g, b, mask[0]])
}

/// The texels of which some channel is at least `threshold`, on black.
pub fn bright_parts(stock: &Stock, base: &Texture, threshold: f32) -> Texture {
    combine(stock, format!("{} above {threshold}", base.name()), [base], Texels::Srgb8, |[[r, g, b, _]]| {
        if f32::from(r.max(g).max(b)) >= threshold { [r, g, b, u8::MAX] } else { [0, 0, 0, u8::MAX] }
    })
}

/// An image the size of the first, from the bytes of each at the same place. Its name must say all that it is made
/// from, since textures of one name are taken to be the same.
fn combine<const N: usize>(
    stock: &Stock,
    name: String,
    images: [&Texture; N],
    texels: fn(Vec<u8>) -> Texels,
    texel: impl Fn([[u8; 4]; N]) -> [u8; 4],
) -> Texture {
    stock.derived(name, &images, |name| {
        let size = images[0].size();
        let mut bytes = Vec::with_capacity(4 * size.element_product() as usize);
        for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
            let place = |image: &Texture| if image.size() == size { at } else { at * image.size() / size };
            bytes.extend(texel(images.map(|image| bytes_at(image, place(image)))));
        }
        Texture::new(name, size, texels(bytes)).expect("it is the size of another texture, and each texel was written")
    })
}

pub fn bytes_at(image: &Texture, at: UVec2) -> [u8; 4] {
    match image.texels() {
        Texels::Srgb8(bytes) | Texels::Linear8(bytes) => bytes.as_chunks().0[(at.y * image.size().x + at.x) as usize],
        _ => image.texel(at).to_array().map(|value| (value * 255.0) as u8),
    }
}
