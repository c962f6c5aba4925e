//! The doors, lamps and exits of levels that are typed as text.

use glam::{IVec2, Vec2, Vec3, vec2, vec3};

use super::png;
use crate::noise::{clouds, hash, ramp};

const IRON: Vec3 = vec3(0.035, 0.033, 0.035);

/// Oak planks under two studded iron straps.
pub fn door() -> Vec<u8> {
    const PLANKS: f32 = 8.0;
    png(512, |at| {
        let (plank, across) = ((at.x * PLANKS) as i32, (at.x * PLANKS).fract());
        let to_strap = ((at.y - 0.5).abs() - 0.28).abs();
        if to_strap < 0.035 {
            let stud = 1.0 - ramp(0.008, 0.013, vec2((across - 0.5) / PLANKS, to_strap).length());
            return IRON * (1.0 + 2.5 * stud + 0.6 * clouds(at, IVec2::splat(16), 2, 200));
        }
        let tone = hash(IVec2::new(plank, 0), 201);
        let grain = clouds(at + Vec2::Y * tone, IVec2::new(96, 3), 2, 202);
        let gap = ramp(0.0, 0.06, across.min(1.0 - across)) * (0.5 + 0.5 * ramp(0.035, 0.05, to_strap));
        vec3(0.26, 0.13, 0.055) * (0.8 + 0.4 * tone + 0.6 * grain) * (0.1 + 0.9 * gap)
    })
}

/// Four warm panes in an iron frame.
pub fn lamp() -> Vec<u8> {
    png(512, |at| {
        let from_middle = (at - 0.5).abs();
        let is_frame = from_middle.max_element() > 0.44 || from_middle.min_element() < 0.02;
        if is_frame { Vec3::ZERO } else { vec3(1.0, 0.8, 0.56) }
    })
}

/// Green rings on iron.
pub fn exit() -> Vec<u8> {
    png(512, |at| {
        let radius = 2.0 * at.distance(Vec2::splat(0.5));
        let is_lit = radius < 0.85 && (radius * 3.5).fract() > 0.6;
        if is_lit { vec3(0.1, 1.0, 0.35) } else { IRON / 4.0 }
    })
}
