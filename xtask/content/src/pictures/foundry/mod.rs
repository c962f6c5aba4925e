//! The surfaces of the foundry and the arena. `materials/foundry.mat` says which of them glow, or are cut out.
//!
//! They are drawn at four texels to the unit, for a scale of 0.25; the paving and the molten metal, for 0.5.

mod fire;
mod ironwork;
mod stonework;
mod trim;

use glam::{IVec2, Vec2};

use crate::Recipe;

pub const FILES: &[Recipe] = &[
    ("textures/foundry/brass.png", || trim::BRASS.color_and_roughness_png(128)),
    ("textures/foundry/brass_n.png", || trim::BRASS.normals_and_metalness_png(64)),
    ("textures/foundry/brick.jpg", || stonework::BRICK.color_jpeg(512)),
    ("textures/foundry/brick_n.jpg", || stonework::BRICK.normals_jpeg(512)),
    ("textures/foundry/coal.jpg", || fire::COAL.color_jpeg(128)),
    ("textures/foundry/coal_n.jpg", || fire::COAL.normals_jpeg(128)),
    ("textures/foundry/concrete.jpg", || stonework::CONCRETE.color_jpeg(256)),
    ("textures/foundry/concrete_n.jpg", || stonework::CONCRETE.normals_jpeg(256)),
    ("textures/foundry/copper.png", || trim::COPPER.color_and_roughness_png(128)),
    ("textures/foundry/copper_n.png", || trim::COPPER.normals_and_metalness_png(64)),
    ("textures/foundry/embers.jpg", || fire::EMBERS.color_jpeg(128)),
    ("textures/foundry/enamel.png", || trim::ENAMEL.color_and_roughness_png(128)),
    ("textures/foundry/enamel_n.png", || trim::ENAMEL.normals_and_metalness_png(64)),
    ("textures/foundry/gauge.png", trim::gauge),
    ("textures/foundry/girder.png", || ironwork::GIRDER.color_and_roughness_png(64)),
    ("textures/foundry/girder_n.png", || ironwork::GIRDER.normals_and_metalness_png(64)),
    ("textures/foundry/grating.jpg", || ironwork::GRATING.color_jpeg(64)),
    ("textures/foundry/grating_mask.png", || ironwork::GRATING.mask_png(64)),
    ("textures/foundry/hazard.jpg", || trim::HAZARD.color_jpeg(64)),
    ("textures/foundry/iron.png", || ironwork::IRON.color_and_roughness_png(128)),
    ("textures/foundry/iron_n.png", || ironwork::IRON.normals_and_metalness_png(64)),
    ("textures/foundry/lattice.jpg", || ironwork::LATTICE.color_jpeg(128)),
    ("textures/foundry/lattice_mask.png", || ironwork::LATTICE.mask_png(128)),
    ("textures/foundry/molten.jpg", || fire::MOLTEN.color_jpeg(256)),
    ("textures/foundry/paving.png", || stonework::PAVING.color_and_roughness_png(256)),
    ("textures/foundry/paving_n.jpg", || stonework::PAVING.normals_jpeg(512)),
    ("textures/foundry/plate.png", || ironwork::PLATE.color_and_roughness_png(256)),
    ("textures/foundry/plate_n.png", || ironwork::PLATE.normals_and_metalness_png(256)),
    ("textures/foundry/stone.jpg", || stonework::STONE.color_jpeg(256)),
    ("textures/foundry/stone_n.jpg", || stonework::STONE.normals_jpeg(256)),
    ("textures/foundry/tiles.png", || stonework::TILES.color_and_roughness_png(128)),
    ("textures/foundry/tiles_n.jpg", || stonework::TILES.normals_jpeg(128)),
    ("textures/foundry/tread.png", || ironwork::TREAD.color_and_roughness_png(128)),
    ("textures/foundry/tread_n.png", || ironwork::TREAD.normals_and_metalness_png(128)),
];

/// Where a point lies in a running bond of bricks, slabs or plates.
struct Block {
    cell: IVec2,
    /// From the block's middle, in units.
    offset: Vec2,
    /// To the nearer joint each way, in units.
    margin: Vec2,
}

impl Block {
    /// In a repeat that is `units` across, and has `count` blocks each way.
    fn at(at: Vec2, count: IVec2, units: f32) -> Self {
        let scaled = at * count.as_vec2();
        let scaled = scaled + Vec2::X * 0.5 * scaled.y.floor().rem_euclid(2.0);
        let size = units / count.as_vec2();
        let offset = (scaled.fract_gl() - 0.5) * size;
        Self { cell: scaled.floor().as_ivec2().rem_euclid(count), offset, margin: size / 2.0 - offset.abs() }
    }

    fn to_joint(&self) -> f32 {
        self.margin.min_element()
    }
}

/// How far `x` is from the nearest multiple of `pitch`.
fn to_nearest(x: f32, pitch: f32) -> f32 {
    (x - (x / pitch).round() * pitch).abs()
}
