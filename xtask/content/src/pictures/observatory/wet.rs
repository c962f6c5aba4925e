//! What the cistern is built of.

use glam::{FloatExt, IVec2, Vec2, Vec3, ivec2, vec3};

use super::bond::Block;
use super::surface::Spot;
use crate::noise::{clouds, ramp};

/// Rock-faced blocks, streaked with water, with moss creeping out of the joints.
pub fn mossy_wall(at: Vec2) -> Spot {
    let block = Block::at(at, ivec2(4, 8), 0.5, 0.55);
    let to_joint = block.to_joint + 0.008 * clouds(at, ivec2(20, 20), 3, 210);
    let rock = clouds(at + block.lot(211), ivec2(12, 16), 4, 212);
    let wetness = ramp(-0.2, 0.25, clouds(at, ivec2(11, 2), 3, 216));

    let shade = vec3(0.36, 0.34, 0.29).lerp(vec3(0.22, 0.24, 0.24), block.lot(219));
    let height = 0.007 * ramp(0.0, 0.016, to_joint) + 0.012 * rock + 0.004 * block.lean();
    let stone = Spot::matte(shade * (1.0 + 0.55 * rock) * (1.0 - 0.3 * wetness), height);
    let wall = Spot::matte(vec3(0.07, 0.07, 0.06), 0.0)
        .under(stone.glossy(0.7.lerp(0.28, wetness)), ramp(0.0, 0.006, to_joint));
    let growth = clouds(at, ivec2(4, 5), 5, 220) + 0.24 * (1.0 - ramp(0.0, 0.03, to_joint));
    wall.under(moss(at, 0.007), 0.9 * ramp(0.17, 0.36, growth))
}

/// Worn paving, with water standing in its hollows.
pub fn flags(at: Vec2) -> Spot {
    let block = Block::at(at, ivec2(3, 4), 0.37, 0.6);
    let to_joint = block.to_joint + 0.008 * clouds(at, ivec2(16, 16), 3, 230);
    let wear = clouds(at + block.lot(233), ivec2(8, 8), 5, 234);
    let shade = vec3(0.29, 0.27, 0.24).lerp(vec3(0.19, 0.2, 0.21), block.lot(239)) * (1.0 + 0.5 * wear);
    let dry = Spot::matte(shade, 0.005 * ramp(0.0, 0.02, to_joint) + 0.008 * wear).glossy(0.5);
    let puddle = Spot::matte(shade * 0.65, 0.004).glossy(0.13);
    let slab = dry.under(puddle, ramp(0.0, 0.2, clouds(at, ivec2(3, 3), 4, 240)));
    let joint = Spot::matte(Vec3::splat(0.04), 0.0).under(moss(at, 0.001), 0.4);
    joint.under(slab, ramp(0.001, 0.008, to_joint))
}

/// Long thin bricks in thick mortar, whitened here and there by lime.
pub fn brick(at: Vec2) -> Spot {
    let block = Block::at(at, ivec2(5, 16), 0.43, 0.35);
    let to_joint = block.to_joint + 0.006 * clouds(at, ivec2(32, 32), 2, 250);
    let grit = clouds(at + block.lot(252), ivec2(24, 32), 3, 253);
    let fired = vec3(0.42, 0.22, 0.13).lerp(vec3(0.25, 0.16, 0.12), block.lot(256));
    let clay = Spot::matte(fired * (1.0 + 0.5 * grit), 0.003 + 0.002 * block.lot(257) + 0.004 * grit);
    let wall = Spot::matte(vec3(0.3, 0.28, 0.24), 0.0).under(clay, ramp(0.003, 0.009, to_joint));
    let lime = 0.5 * ramp(0.0, 0.5, clouds(at, ivec2(4, 3), 5, 258));
    Spot { color: wall.color.lerp(vec3(0.42, 0.42, 0.37), lime), ..wall }
}

/// Pitted grey stone with no joints, for columns, ribs and kerbs.
pub fn stone(at: Vec2) -> Spot {
    let grain = clouds(at, ivec2(6, 6), 6, 270);
    let pits = ramp(0.3, 0.55, clouds(at, ivec2(40, 40), 2, 276));
    let algae = ramp(-0.05, 0.5, clouds(at, ivec2(9, 2), 5, 280));
    let shade = vec3(0.43, 0.41, 0.36).lerp(vec3(0.2, 0.25, 0.16), 0.7 * algae);
    Spot::matte(shade * (1.0 + 0.45 * grain) * (1.0 - 0.25 * pits), 0.016 * grain - 0.002 * pits)
}

/// Sea-green tiles, each of which catches the light at a slant of its own.
pub fn glazed_tile(at: Vec2) -> Spot {
    let tile = Block::at(at, ivec2(4, 8), 0.5, 0.0);
    let glaze = vec3(0.04, 0.27, 0.27).lerp(vec3(0.13, 0.4, 0.34), tile.lot(290));
    let pillow = ramp(0.0, 0.025, tile.to_joint);
    let height = 0.006 * pillow + 0.005 * tile.lean() + 0.003 * clouds(at, ivec2(10, 10), 1, 291);
    let face = Spot::matte(glaze * (1.3 - 0.3 * pillow), height).glossy(0.14);
    Spot::matte(vec3(0.36, 0.35, 0.3), 0.0).under(face, ramp(0.003, 0.008, tile.to_joint))
}

/// Falling water, streaked across the image, which is the way that a flowing face slides.
pub fn fall(at: Vec2) -> Spot {
    let foam = ramp(-0.25, 0.35, clouds(at, ivec2(2, 24), 3, 295));
    Spot::matte(vec3(0.12, 0.25, 0.3).lerp(vec3(0.85, 0.93, 0.95), foam), 0.0)
}

fn moss(at: Vec2, height: f32) -> Spot {
    let tufts = clouds(at, IVec2::splat(64), 2, 226);
    Spot::matte(vec3(0.075, 0.13, 0.03) * (1.0 + 0.9 * tufts), height + 0.003 * tufts)
}
