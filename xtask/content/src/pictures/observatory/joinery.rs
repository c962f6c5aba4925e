//! Wood, and the books that stand on it.

use glam::{Vec2, Vec2Swizzles, Vec3, ivec2, vec2, vec3};

use super::bond::Block;
use crate::noise::{clouds, hash, ramp};
use crate::pictures::surface::{Surface, Texel};

pub const PLANKS: Surface = Surface { units: 96.0, texel: planks };
pub const PARQUET: Surface = Surface { units: 80.0, texel: parquet };
pub const PANEL: Surface = Surface { units: 40.0, texel: panel };
pub const BOOKS: Surface = Surface { units: 64.0, texel: books };

const WALNUT: Vec3 = vec3(0.14, 0.075, 0.04);
const OAK: Vec3 = vec3(0.33, 0.2, 0.1);

/// Boards that run across the image.
fn planks(at: Vec2) -> Texel {
    let board = Block::at(at, ivec2(1, 8), 0.37, 0.0);
    let timber = WALNUT.lerp(OAK, 0.4 * board.lot(500)) * grain(at + board.lot(501));
    Texel::matte(timber * (0.35 + 0.65 * ramp(0.0, 0.005, board.to_joint)))
}

/// A herringbone of oak.
fn parquet(at: Vec2) -> Texel {
    /// Strips to the image's side, and how many times its width each is long.
    const STRIPS: i32 = 16;
    const LENGTH: i32 = 4;
    let scaled = at * STRIPS as f32;
    let (cell, within) = (scaled.floor().as_ivec2(), scaled.fract_gl());
    let step = (cell.x - cell.y).rem_euclid(2 * LENGTH);
    // The strip's first cell, the place in the strip, and the point as its grain sees it.
    let (first, place, point) = if step < LENGTH {
        (cell - ivec2(step, 0), within + vec2(step as f32, 0.0), at)
    } else {
        let step = 2 * LENGTH - 1 - step;
        (cell - ivec2(0, step), within.yx() + vec2(step as f32, 0.0), at.yx())
    };
    let lot = hash(first.rem_euclid(ivec2(STRIPS, STRIPS)), 510);
    let to_joint = place.min(vec2(LENGTH as f32, 1.0) - place).min_element();
    Texel::matte(OAK.lerp(WALNUT, 0.8 * lot) * grain(point + lot) * (0.45 + 0.55 * ramp(0.0, 0.07, to_joint)))
}

/// One raised panel of waxed walnut, in its frame.
fn panel(at: Vec2) -> Texel {
    let from_centre = (at - 0.5).abs();
    let inset = 0.5 - from_centre.max_element();
    let is_rail = inset < 0.12 && from_centre.y > from_centre.x;
    let height = ramp(0.16, 0.26, inset) - ramp(0.1, 0.14, inset);
    let timber = WALNUT * grain(0.5 * if is_rail { at } else { at.yx() }) * (1.0 + 0.45 * height);
    Texel::glazed(timber, 0.35).raised(height)
}

/// Four shelves of leather spines.
fn books(at: Vec2) -> Texel {
    const LEATHERS: [Vec3; 6] = [
        vec3(0.3, 0.04, 0.03),
        vec3(0.03, 0.13, 0.07),
        vec3(0.3, 0.15, 0.06),
        vec3(0.04, 0.07, 0.2),
        vec3(0.14, 0.06, 0.03),
        vec3(0.5, 0.42, 0.28),
    ];
    /// How far down its row a shelf's board begins.
    const BOARD: f32 = 0.88;
    let book = Block::at(at, ivec2(26, 4), 0.0, 0.6);
    if book.within.y > BOARD {
        return Texel::matte(WALNUT * grain(at)).raised(0.8);
    }
    // Most books are one of a set, and are bound and cut as their neighbours are.
    let set = Block::at(vec2(at.x + (0.5 - book.within.x) / 26.0, at.y), ivec2(7, 4), 0.0, 0.8);
    let binding = if book.lot(520) < 0.7 { &set } else { &book };
    let up = (BOARD - book.within.y) / (0.56 + 0.26 * binding.lot(521));
    if up > 1.0 {
        return Texel::matte(Vec3::splat(0.008));
    }
    let round = 4.0 * book.within.x * (1.0 - book.within.x);
    let is_gilt = [0.1, 0.55, 0.9].iter().any(|band| (up - band).abs() < 0.018);
    let leather = match (is_gilt, (0.62..0.8).contains(&up) && round > 0.5) {
        (true, _) => vec3(0.7, 0.5, 0.18),
        (false, true) => vec3(0.05, 0.03, 0.02),
        (false, false) => LEATHERS[(binding.lot(522) * LEATHERS.len() as f32) as usize],
    };
    Texel::matte(leather * (0.7 + 0.5 * book.lot(523)) * (0.3 + 0.7 * round.sqrt())).raised(0.5 * round)
}

/// How light the wood is, about 1. It runs across the image.
fn grain(at: Vec2) -> f32 {
    1.0 + 0.4 * clouds(at, ivec2(3, 48), 3, 530) + 0.25 * clouds(at, ivec2(2, 8), 2, 534)
}
