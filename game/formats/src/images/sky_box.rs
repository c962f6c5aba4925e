//! Quake II's six-sided skies, resampled to one equirectangular image.

use std::f32::consts::{PI, TAU};

use glam::{IVec2, UVec2, Vec2, Vec3, Vec4};
use rayon::prelude::*;
use sconce_scene::{Texels, Texture};

use crate::space;

/// Wider than this, a sky takes longer to resample than the rest of a level takes to load.
const MAX_WIDTH: u32 = 2048;
/// Narrower than this, the box's edges would show as steps.
const MIN_WIDTH: u32 = 256;

/// One side of the box, with its axes in the game's space.
pub struct Side {
    /// What its file's name ends in.
    pub suffix: &'static str,
    forward: Vec3,
    right: Vec3,
    down: Vec3,
}

pub const SIDES: [Side; 6] = [
    Side { suffix: "rt", forward: Vec3::X, right: Vec3::NEG_Y, down: Vec3::NEG_Z },
    Side { suffix: "lf", forward: Vec3::NEG_X, right: Vec3::Y, down: Vec3::NEG_Z },
    Side { suffix: "bk", forward: Vec3::Y, right: Vec3::X, down: Vec3::NEG_Z },
    Side { suffix: "ft", forward: Vec3::NEG_Y, right: Vec3::NEG_X, down: Vec3::NEG_Z },
    Side { suffix: "up", forward: Vec3::Z, right: Vec3::NEG_Y, down: Vec3::X },
    Side { suffix: "dn", forward: Vec3::NEG_Z, right: Vec3::NEG_Y, down: Vec3::NEG_X },
];

/// The image that [`Sky`](sconce_scene::Sky) wants, from one for each of [`SIDES`]. They may differ in size.
pub fn equirectangular(name: &str, images: &[Texture; 6]) -> Texture {
    puffin::profile_function!();
    let widest = images.iter().map(|image| image.size().x).max().unwrap_or_default();
    let size = UVec2::new(2, 1) * (4 * widest).clamp(MIN_WIDTH, MAX_WIDTH) / 2;
    let turn = |texel: u32, count: u32| (texel as f32 + 0.5) / count as f32;
    let longitudes: Vec<_> = (0..size.x).map(|x| ((turn(x, size.x) - 0.5) * TAU).sin_cos()).collect();

    let mut texels = vec![[0.0; 4]; size.element_product() as usize];
    texels.par_chunks_mut(size.x as usize).enumerate().for_each(|(y, row)| {
        let (radius, height) = (turn(y as u32, size.y) * PI).sin_cos();
        for (texel, (sin, cos)) in row.iter_mut().zip(&longitudes) {
            let direction = space::point_to_game(Vec3::new(radius * sin, height, -radius * cos));
            *texel = sample(images, direction).with_w(1.0).to_array();
        }
    });
    Texture::new(name, size, Texels::Float(texels.into_flattened()))
        .expect("the size is in range, and each texel was written")
}

/// Filters between four texels. One that falls off a side's edge is taken from the next side, so no seam shows.
fn sample(images: &[Texture; 6], direction: Vec3) -> Vec4 {
    let (index, at) = locate(images, direction);
    let (image, side) = (&images[index], &SIDES[index]);
    let first = (at - 0.5).floor();
    let texel = |offset: IVec2| {
        let texel = first.as_ivec2() + offset;
        if texel.min_element() >= 0 && texel.as_uvec2().cmplt(image.size()).all() {
            return image.texel(texel.as_uvec2());
        }
        let on_side = (texel.as_vec2() + 0.5) / image.size().as_vec2() * 2.0 - 1.0;
        let (next, at) = locate(images, side.forward + side.right * on_side.x + side.down * on_side.y);
        images[next].texel(at.as_uvec2())
    };
    let share = at - 0.5 - first;
    let row = |y| texel(IVec2::new(0, y)).lerp(texel(IVec2::new(1, y)), share.x);
    row(0).lerp(row(1), share.y)
}

/// The side that a direction meets, and where, in texels from its top left corner.
fn locate(images: &[Texture; 6], direction: Vec3) -> (usize, Vec2) {
    let axis = direction.abs().max_position();
    let index = 2 * axis + usize::from(direction[axis] < 0.0);
    let Side { forward, right, down, .. } = SIDES[index];
    let on_side = Vec2::new(direction.dot(right), direction.dot(down)) / direction.dot(forward);
    (index, (on_side + 1.0) / 2.0 * images[index].size().as_vec2())
}
