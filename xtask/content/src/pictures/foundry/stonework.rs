//! Walls and floors. They are paler than soot would leave them, so that light still bounces.

use glam::{IVec2, Vec2, Vec3, ivec2, vec3};

use super::Block;
use crate::noise::{clouds, hash, ramp};
use crate::pictures::surface::{Surface, Texel};

pub const BRICK: Surface = Surface { units: 128.0, texel: brick };
pub const STONE: Surface = Surface { units: 64.0, texel: stone };
pub const CONCRETE: Surface = Surface { units: 64.0, texel: concrete };
pub const PAVING: Surface = Surface { units: 128.0, texel: paving };
pub const TILES: Surface = Surface { units: 32.0, texel: tiles };

const SOOT: Texel = Texel::matte(vec3(0.04, 0.037, 0.036));

/// Red stocks, a few burnt blue and a few pale, streaked with soot.
fn brick(at: Vec2) -> Texel {
    let block = Block::at(at, ivec2(12, 32), BRICK.units);
    let random = |seed| hash(block.cell, seed);
    let clay = match random(300) {
        ..0.1 => vec3(0.15, 0.105, 0.095),
        0.93.. => vec3(0.4, 0.26, 0.16),
        _ => vec3(0.35, 0.155, 0.09).lerp(vec3(0.25, 0.13, 0.09), random(301)),
    };
    let grit = clouds(at + random(302), IVec2::splat(48), 3, 303);
    let tilt = block.offset.x * 0.04 * (random(306) - 0.5);
    let face = Texel::matte(clay).shaded(0.85 + 0.3 * random(307) + 0.4 * grit);
    let face = face.raised(0.35 + 0.25 * random(308) + 0.2 * grit + tilt);
    let chipped = block.to_joint() - 0.7 * clouds(at, IVec2::splat(56), 2, 309).max(0.0);
    let wall = Texel::matte(vec3(0.15, 0.135, 0.12)).mix(face, ramp(0.1, 0.5, chipped));
    let streaks = clouds(at, ivec2(9, 2), 4, 311) + clouds(at, IVec2::splat(3), 3, 315);
    wall.coated(SOOT, 0.55 * ramp(-0.25, 0.7, streaks))
}

/// Gritstone blocks, rough in the middle and dressed at the edges.
fn stone(at: Vec2) -> Texel {
    let block = Block::at(at, ivec2(2, 4), STONE.units);
    let own = at + hash(block.cell, 320);
    let boss = ramp(1.4, 2.6, block.to_joint()) * (0.35 + 0.7 * clouds(own, IVec2::splat(12), 4, 321));
    let face = concrete(own).shaded(0.68 + 0.3 * hash(block.cell, 325)).raised(0.6 + boss);
    let chipped = block.to_joint() - 0.8 * clouds(at, IVec2::splat(20), 3, 326).max(0.0);
    SOOT.shaded(2.0).mix(face, ramp(0.0, 0.7, chipped))
}

/// Stained and pitted, with no joints: for arches, copings and steps.
fn concrete(at: Vec2) -> Texel {
    let (stains, grit) = (clouds(at, ivec2(4, 3), 5, 330), clouds(at, IVec2::splat(64), 2, 335));
    let pits = ramp(0.42, 0.62, clouds(at, IVec2::splat(36), 3, 337));
    Texel::matte(vec3(0.36, 0.335, 0.295))
        .shaded(1.0 + 0.42 * stains + 0.22 * grit - 0.3 * pits)
        .raised(0.4 * stains + 0.06 * grit - 0.15 * pits)
}

/// Uneven flags, with water lying in the low places.
fn paving(at: Vec2) -> Texel {
    /// The flags' tops lie about zero.
    const WATER_LEVEL: f32 = -0.1;
    let block = Block::at(at, ivec2(4, 6), PAVING.units);
    let random = |seed| hash(block.cell, seed);
    let cleft = clouds(at + random(340), ivec2(10, 16), 4, 341);
    let height = 0.8 * clouds(at, IVec2::splat(3), 2, 345) + 0.25 * (random(347) - 0.5) + 0.3 * cleft;
    let face = Texel::glazed(vec3(0.21, 0.2, 0.195), 0.42).shaded(0.75 + 0.5 * random(348) + 0.4 * cleft);
    let chipped = block.to_joint() - 1.2 * clouds(at, IVec2::splat(28), 2, 349).max(0.0);
    let dry = SOOT.raised(-0.6).mix(face.raised(height), ramp(0.0, 0.9, chipped));
    let wetness = ramp(WATER_LEVEL + 0.2, WATER_LEVEL - 0.05, height);
    let water = Texel::glazed(dry.color * 0.65, 0.13);
    Texel { height: dry.height + wetness * 0.9 * (WATER_LEVEL - dry.height), ..dry.coated(water, wetness) }
}

/// Bevelled tiles in a sea-green glaze, no two of them quite flush.
fn tiles(at: Vec2) -> Texel {
    let block = Block::at(at, ivec2(4, 8), TILES.units);
    let random = |seed| hash(block.cell, seed);
    let glaze = vec3(0.03, 0.17, 0.16).lerp(vec3(0.06, 0.25, 0.2), random(360));
    let tilt = block.offset.dot(Vec2::new(random(361), random(362)) - 0.5) * 0.05;
    let face = Texel::glazed(glaze, 0.2).raised(0.3 * ramp(0.0, 0.9, block.to_joint()) + tilt);
    Texel::matte(Vec3::splat(0.1)).mix(face, ramp(0.08, 0.25, block.to_joint()))
}
