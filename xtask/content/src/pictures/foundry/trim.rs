//! The bright things: fittings, pipes, paint and dials.

use std::f32::consts::TAU;

use glam::{IVec2, Vec2, Vec3, ivec2, vec3};

use super::to_nearest;
use crate::noise::{clouds, ramp};
use crate::pictures::png;
use crate::pictures::surface::{Surface, Texel};

pub const BRASS: Surface = Surface { units: 32.0, texel: brass };
pub const COPPER: Surface = Surface { units: 32.0, texel: copper };
pub const ENAMEL: Surface = Surface { units: 32.0, texel: enamel };
pub const HAZARD: Surface = Surface { units: 16.0, texel: hazard };

const YELLOW_METAL: Vec3 = vec3(0.78, 0.56, 0.22);
const CHIP: Texel = Texel::glazed(Vec3::splat(0.05), 0.6);

fn brass(at: Vec2) -> Texel {
    let tarnish = ramp(-0.3, 0.7, clouds(at, IVec2::splat(3), 4, 500));
    let polished = Texel::metal(YELLOW_METAL, 0.33).roughened(0.1 * clouds(at, ivec2(2, 48), 1, 504));
    polished.coated(Texel::glazed(vec3(0.26, 0.17, 0.06), 0.5), 0.28 * tarnish)
}

/// Planished, and going green.
fn copper(at: Vec2) -> Texel {
    let bloom = clouds(at, IVec2::splat(4), 4, 510);
    let sheet = Texel::metal(vec3(0.72, 0.34, 0.2), 0.36).raised(0.04 * clouds(at, IVec2::splat(10), 1, 514));
    sheet
        .coated(Texel::glazed(vec3(0.2, 0.09, 0.05), 0.5), 0.2 + 0.2 * ramp(-0.4, 0.3, bloom))
        .coated(Texel::glazed(vec3(0.14, 0.3, 0.25), 0.75), 0.22 * ramp(0.2, 0.7, bloom))
}

/// The oxblood paint of the engines.
fn enamel(at: Vec2) -> Texel {
    let grime = clouds(at, IVec2::splat(3), 3, 520);
    let paint = Texel::glazed(vec3(0.2, 0.032, 0.024), 0.27).shaded(1.0 - 0.35 * grime).roughened(0.15 * grime);
    paint.mix(CHIP.raised(-0.05), 0.5 * ramp(0.35, 0.7, clouds(at, IVec2::splat(16), 3, 523)))
}

fn hazard(at: Vec2) -> Texel {
    let stripe = ramp(0.24, 0.26, to_nearest(at.x + at.y, 1.0));
    let wear = ramp(0.1, 0.5, clouds(at, IVec2::splat(6), 3, 530));
    CHIP.coated(Texel::glazed(vec3(0.55, 0.36, 0.04), 0.6), stripe * (1.0 - 0.7 * wear))
}

/// A pressure gauge that fills the image, with its needle near the red.
pub fn gauge() -> Vec<u8> {
    const INK: Vec3 = Vec3::splat(0.015);
    /// In turns from the top, as are the next two.
    const SCALE_END: f32 = 0.38;
    const DANGER: f32 = 0.225;
    const READING: f32 = 0.14;
    png(128, |at| {
        let from_hub = 2.0 * at - 1.0;
        let (radius, turns) = (from_hub.length(), from_hub.x.atan2(-from_hub.y) / TAU);
        let needle = Vec2::from_angle((READING - 0.25) * TAU);
        let along = from_hub.dot(needle);
        let is_needle = along > -0.25 && from_hub.perp_dot(needle).abs() < 0.06 * (0.72 - along);
        let is_tick = |pitch, from| radius > from && radius < 0.76 && to_nearest(turns, pitch) * radius < 0.0025;
        let is_mark = turns.abs() < SCALE_END && (is_tick(0.075, 0.54) || is_tick(0.025, 0.66));
        match radius {
            0.87.. => YELLOW_METAL * 0.3,
            0.83.. | ..0.1 => INK,
            _ if is_needle || is_mark => INK,
            0.6..0.76 if (DANGER..SCALE_END).contains(&turns) => vec3(0.6, 0.04, 0.02),
            _ => vec3(0.75, 0.68, 0.5) * (1.0 - 0.4 * radius * radius),
        }
    })
}
