//! Fog, in numbers that are safe for shaders.

use sconce_scene::Fog;

use super::packing::{self, within};
use crate::shaders;

/// Per metre. Thinner fog than the first is none, and in the second nothing shows past a millimetre.
const DENSITIES: [f32; 2] = [1e-9, 1e4];
const MOST_ANISOTROPY: f32 = 0.95;
/// In metres.
const LEAST_SCALE_HEIGHT: f32 = 0.01;
const HIGHEST_BASE: f32 = 1e9;

/// Its density is 0 if there is none.
pub fn pack(fog: Option<&Fog>) -> shaders::Fog {
    let [thinnest, thickest] = DENSITIES;
    let Some(fog) = fog.filter(|fog| fog.density >= thinnest) else { return shaders::Fog::default() };
    let up_to = |value: f32, most: f32| if value.is_nan() { 0.0 } else { value.clamp(-most, most) };
    shaders::Fog {
        albedo: packing::color(fog.color, 1.0),
        density: fog.density.min(thickest),
        base: up_to(fog.base, HIGHEST_BASE),
        thinning: within(fog.scale_height.recip(), 0.0, LEAST_SCALE_HEIGHT.recip()),
        anisotropy: up_to(fog.anisotropy, MOST_ANISOTROPY),
        unused: 0,
    }
}
