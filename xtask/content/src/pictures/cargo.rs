//! The surfaces of crates, barrels and rubble, all tiling. A material's colour tints the grey ones.

use glam::{Vec3, ivec2, vec3};

use super::png;
use crate::noise::{clouds, ramp};

/// Wood, with its grain across the image.
pub fn grain() -> Vec<u8> {
    png(128, |at| {
        let rings = (9.0 * at.y + 1.6 * clouds(at, ivec2(2, 4), 2, 320)).rem_euclid(1.0);
        let fibres = clouds(at, ivec2(3, 48), 1, 322);
        Vec3::splat(0.8 - 0.25 * rings * rings + 0.3 * fibres + 0.3 * clouds(at, ivec2(1, 3), 1, 323))
    })
}

/// Yellow and black, aslant.
pub fn stripes() -> Vec<u8> {
    png(64, |at| if (at.x + at.y).fract() < 0.5 { vec3(0.8, 0.5, 0.02) } else { Vec3::splat(0.02) })
}

/// Broken stone.
pub fn grit() -> Vec<u8> {
    png(32, |at| Vec3::splat(0.45 + 0.55 * ramp(-0.5, 0.5, clouds(at, ivec2(4, 4), 3, 330))))
}
