//! How blocks, boards and books are laid side by side.

use glam::{IVec2, Vec2, ivec2, vec2};

use crate::noise::hash;

/// The block that a point is in.
pub struct Block {
    cell: IVec2,
    /// Where in it, from 0 to 1 each way.
    pub within: Vec2,
    /// How far from its edge, as a share of the image's side.
    pub to_joint: f32,
}

impl Block {
    /// In `count` columns and rows. Each row begins `stagger` blocks along from the last, and each upright joint
    /// strays by up to half of `unevenness` blocks.
    pub fn at(at: Vec2, count: IVec2, stagger: f32, unevenness: f32) -> Self {
        let scaled = at * count.as_vec2();
        let row = scaled.y.floor();
        let along = scaled.x + stagger * row;
        let cell = |column: i32| ivec2(column, row as i32).rem_euclid(count);
        let joint = |column: i32| column as f32 + unevenness * (hash(cell(column), 200) - 0.5);

        let nearest = along.round() as i32;
        let column = if along < joint(nearest) { nearest - 1 } else { nearest };
        let size = vec2(joint(column + 1) - joint(column), 1.0);
        let within = vec2(along - joint(column), scaled.y - row) / size;
        Self { cell: cell(column), within, to_joint: (within.min(1.0 - within) * size / count.as_vec2()).min_element() }
    }

    /// A number from 0 to 1 that is this block's own.
    pub fn lot(&self, seed: u32) -> f32 {
        hash(self.cell, seed)
    }

    /// The height of a face that is laid a little out of true, from -1 to 1.
    pub fn lean(&self) -> f32 {
        (self.within - 0.5).dot(2.0 * vec2(self.lot(201), self.lot(202)) - 1.0)
    }
}
