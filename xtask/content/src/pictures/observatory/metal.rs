//! Copper, brass and iron.

use glam::{Vec2, ivec2, vec2, vec3};

use super::bond::Block;
use super::surface::Spot;
use crate::noise::{clouds, ramp};

/// Riveted sheets, green wherever water has run or lain.
pub fn copper(at: Vec2) -> Spot {
    const RIVETS: f32 = 8.0;
    let sheet = Block::at(at, ivec2(1, 2), 0.5, 0.0);
    let from_rivet = vec2(((at.x * RIVETS).fract() - 0.5) / RIVETS, (sheet.within.y - 0.1) / 2.0).length();
    let height = 0.008 * ramp(0.0, 0.02, sheet.to_joint) + 0.014 * (1.0 - ramp(0.005, 0.028, from_rivet));
    let mottle = clouds(at, ivec2(7, 3), 4, 600);
    let bare = Spot::metal(vec3(0.6, 0.3, 0.18) * (0.8 + 0.3 * sheet.lot(605)), height, 0.38);
    let verdigris = Spot::matte(vec3(0.13, 0.36, 0.3) * (1.0 + 0.5 * mottle), height).glossy(0.75);
    bare.under(verdigris, ramp(-0.3, 0.25, mottle + 0.3 * (1.0 - ramp(0.0, 0.08, sheet.to_joint))))
}

pub fn brass(at: Vec2) -> Spot {
    Spot::matte(vec3(0.84, 0.6, 0.25) * (1.0 + 0.2 * clouds(at, ivec2(3, 3), 4, 610)), 0.0)
}

/// Black paint, with rust coming through.
pub fn iron(at: Vec2) -> Spot {
    let rust = ramp(0.0, 0.6, clouds(at, ivec2(5, 5), 4, 620));
    Spot::matte(vec3(0.05, 0.053, 0.058).lerp(vec3(0.13, 0.06, 0.03), rust), 0.0)
}
