//! Copper, brass and iron.

use glam::{Vec2, ivec2, vec2, vec3};

use super::bond::Block;
use crate::noise::{clouds, ramp};
use crate::pictures::surface::{Surface, Texel};

pub const COPPER: Surface = Surface { units: 48.0, texel: copper };
pub const BRASS: Surface = Surface { units: 64.0, texel: brass };
pub const IRON: Surface = Surface { units: 64.0, texel: iron };

/// Riveted sheets, green wherever water has run or lain.
fn copper(at: Vec2) -> Texel {
    const RIVETS: f32 = 8.0;
    let sheet = Block::at(at, ivec2(1, 2), 0.5, 0.0);
    let from_rivet = vec2(((at.x * RIVETS).fract() - 0.5) / RIVETS, (sheet.within.y - 0.1) / 2.0).length();
    let height = 0.4 * ramp(0.0, 0.02, sheet.to_joint) + 0.7 * (1.0 - ramp(0.005, 0.028, from_rivet));
    let mottle = clouds(at, ivec2(9, 2), 5, 600);
    let bare = Texel::metal(vec3(0.3, 0.18, 0.11) * (0.8 + 0.3 * sheet.lot(605)), 0.38).raised(height);
    let verdigris = Texel::glazed(vec3(0.09, 0.24, 0.2) * (1.0 + 0.5 * mottle), 0.75).raised(height);
    bare.mix(verdigris, ramp(-0.55, 0.5, mottle + 0.3 * (1.0 - ramp(0.0, 0.08, sheet.to_joint))))
}

fn brass(at: Vec2) -> Texel {
    Texel::matte(vec3(0.84, 0.6, 0.25) * (1.0 + 0.2 * clouds(at, ivec2(3, 3), 4, 610)))
}

/// Black paint, with rust coming through.
fn iron(at: Vec2) -> Texel {
    let rust = ramp(0.0, 0.6, clouds(at, ivec2(5, 5), 4, 620));
    Texel::matte(vec3(0.05, 0.053, 0.058).lerp(vec3(0.13, 0.06, 0.03), rust))
}
