//! What the cistern is built of.

use glam::{IVec2, Vec2, Vec3, ivec2, vec3};

use super::bond::Block;
use crate::noise::{clouds, ramp};
use crate::pictures::surface::{Surface, Texel};

pub const MOSSY_WALL: Surface = Surface { units: 128.0, texel: mossy_wall };
pub const FLAGS: Surface = Surface { units: 96.0, texel: flags };
pub const BRICK: Surface = Surface { units: 96.0, texel: brick };
pub const STONE: Surface = Surface { units: 96.0, texel: stone };
pub const SILT: Surface = Surface { units: 128.0, texel: silt };
pub const GLAZED_TILE: Surface = Surface { units: 40.0, texel: glazed_tile };
pub const FALL: Surface = Surface { units: 80.0, texel: fall };

/// Rock-faced blocks, streaked with water, with moss creeping out of the joints.
fn mossy_wall(at: Vec2) -> Texel {
    let block = Block::at(at, ivec2(4, 8), 0.5, 0.55);
    let to_joint = block.to_joint + 0.008 * clouds(at, ivec2(20, 20), 3, 210);
    let rock = clouds(at + block.lot(211), ivec2(12, 16), 4, 212);
    let wetness = ramp(-0.2, 0.25, clouds(at, ivec2(11, 2), 3, 216));

    let shade = vec3(0.31, 0.3, 0.27).lerp(vec3(0.18, 0.2, 0.21), block.lot(219));
    let height = 0.9 * ramp(0.0, 0.016, to_joint) + 1.5 * rock + 0.5 * block.lean();
    let stone = Texel::glazed(shade * (1.0 + 0.55 * rock) * (1.0 - 0.3 * wetness), 0.7 - 0.42 * wetness).raised(height);
    let wall = Texel::matte(vec3(0.07, 0.07, 0.06)).mix(stone, ramp(0.0, 0.006, to_joint));
    let growth = clouds(at, ivec2(4, 5), 5, 220) + 0.24 * (1.0 - ramp(0.0, 0.03, to_joint));
    wall.mix(moss(at).raised(0.9), 0.9 * ramp(0.2, 0.42, growth))
}

/// Worn paving, with water standing in its hollows.
fn flags(at: Vec2) -> Texel {
    let block = Block::at(at, ivec2(3, 4), 0.37, 0.6);
    let to_joint = block.to_joint + 0.008 * clouds(at, ivec2(16, 16), 3, 230);
    let wear = clouds(at + block.lot(233), ivec2(8, 8), 5, 234);
    let shade = vec3(0.24, 0.23, 0.21).lerp(vec3(0.15, 0.16, 0.17), block.lot(239)) * (1.0 + 0.5 * wear);
    let dry = Texel::glazed(shade, 0.5).raised(0.5 * ramp(0.0, 0.02, to_joint) + 0.8 * wear);
    let puddle = Texel::glazed(shade * 0.65, 0.13).raised(0.4);
    let slab = dry.mix(puddle, ramp(0.0, 0.2, clouds(at, ivec2(3, 3), 4, 240)));
    let joint = Texel::matte(Vec3::splat(0.04)).mix(moss(at), 0.4);
    joint.mix(slab, ramp(0.001, 0.008, to_joint))
}

/// Long thin bricks in thick mortar, whitened here and there by lime.
fn brick(at: Vec2) -> Texel {
    let block = Block::at(at, ivec2(5, 16), 0.43, 0.35);
    let to_joint = block.to_joint + 0.006 * clouds(at, ivec2(32, 32), 2, 250);
    let grit = clouds(at + block.lot(252), ivec2(24, 32), 3, 253);
    let fired = vec3(0.42, 0.25, 0.16).lerp(vec3(0.19, 0.13, 0.1), block.lot(256));
    let clay = Texel::matte(fired * (1.0 + 0.5 * grit)).raised(0.3 + 0.2 * block.lot(257) + 0.4 * grit);
    let wall = Texel::matte(vec3(0.13, 0.125, 0.11)).mix(clay, ramp(0.003, 0.009, to_joint));
    let lime = 0.3 * ramp(0.0, 0.5, clouds(at, ivec2(4, 3), 5, 258));
    wall.coated(Texel::matte(vec3(0.42, 0.42, 0.37)), lime)
}

/// Pitted grey stone with no joints, for columns, ribs and kerbs.
fn stone(at: Vec2) -> Texel {
    let grain = clouds(at, ivec2(6, 6), 6, 270);
    let pits = ramp(0.3, 0.55, clouds(at, ivec2(40, 40), 2, 276));
    let algae = ramp(-0.05, 0.5, clouds(at, ivec2(9, 2), 5, 280));
    let shade = vec3(0.35, 0.345, 0.32).lerp(vec3(0.13, 0.17, 0.12), 0.7 * algae);
    Texel::matte(shade * (1.0 + 0.45 * grain) * (1.0 - 0.25 * pits)).raised(0.9 * grain - 0.2 * pits)
}

/// Mud, which is dark so that the water over it is a mirror.
fn silt(at: Vec2) -> Texel {
    Texel::matte(vec3(0.035, 0.05, 0.048) * (1.0 + clouds(at, ivec2(6, 6), 4, 286)))
}

/// Sea-green tiles, each of which catches the light at a slant of its own.
fn glazed_tile(at: Vec2) -> Texel {
    let tile = Block::at(at, ivec2(4, 8), 0.5, 0.0);
    let glaze = vec3(0.02, 0.15, 0.2).lerp(vec3(0.07, 0.29, 0.3), tile.lot(290));
    let pillow = ramp(0.0, 0.025, tile.to_joint);
    let height = 0.24 * pillow + 0.2 * tile.lean() + 0.12 * clouds(at, ivec2(10, 10), 1, 291);
    let face = Texel::glazed(glaze * (1.3 - 0.3 * pillow), 0.14).raised(height);
    Texel::matte(vec3(0.36, 0.35, 0.3)).mix(face, ramp(0.003, 0.008, tile.to_joint))
}

/// Falling water, streaked across the image, which is the way that a flowing face slides.
fn fall(at: Vec2) -> Texel {
    let foam = ramp(-0.25, 0.35, clouds(at, ivec2(2, 24), 3, 295));
    Texel::matte(vec3(0.12, 0.25, 0.3).lerp(vec3(0.85, 0.93, 0.95), foam))
}

fn moss(at: Vec2) -> Texel {
    let tufts = clouds(at, IVec2::splat(64), 2, 226);
    Texel::matte(vec3(0.06, 0.1, 0.03) * (1.0 + 0.9 * tufts)).raised(0.4 * tufts)
}
