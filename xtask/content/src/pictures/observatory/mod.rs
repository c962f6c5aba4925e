//! The surfaces of the cistern and the observatory. Each is one function, from which all of its images are made.
//!
//! Their numbers are drawings: there is no reason for them but that they look right.

mod bond;
mod joinery;
mod metal;
mod stately;
mod wet;

use crate::Recipe;

pub const FILES: &[Recipe] = &[
    ("textures/observatory/ashlar.jpg", || stately::ASHLAR.color_jpeg(512)),
    ("textures/observatory/ashlar_n.jpg", || stately::ASHLAR.normals_jpeg(384)),
    ("textures/observatory/books.jpg", || joinery::BOOKS.color_jpeg(256)),
    ("textures/observatory/books_n.jpg", || joinery::BOOKS.normals_jpeg(192)),
    ("textures/observatory/brass.jpg", || metal::BRASS.color_jpeg(64)),
    ("textures/observatory/brick.jpg", || wet::BRICK.color_jpeg(256)),
    ("textures/observatory/brick_n.jpg", || wet::BRICK.normals_jpeg(256)),
    ("textures/observatory/coffer.png", || stately::COFFER.color_and_roughness_png(256)),
    ("textures/observatory/coffer_n.png", || stately::COFFER.normals_and_metalness_png(256)),
    ("textures/observatory/copper.png", || metal::COPPER.color_and_roughness_png(128)),
    ("textures/observatory/copper_n.png", || metal::COPPER.normals_and_metalness_png(128)),
    ("textures/observatory/fall.jpg", || wet::FALL.color_jpeg(128)),
    ("textures/observatory/flags.png", || wet::FLAGS.color_and_roughness_png(256)),
    ("textures/observatory/flags_n.jpg", || wet::FLAGS.normals_jpeg(256)),
    ("textures/observatory/frieze.png", || stately::FRIEZE.color_and_roughness_png(64)),
    ("textures/observatory/frieze_n.png", || stately::FRIEZE.normals_and_metalness_png(64)),
    ("textures/observatory/green.jpg", || stately::GREEN_MARBLE.color_jpeg(256)),
    ("textures/observatory/inlay.jpg", || stately::INLAY.color_jpeg(512)),
    ("textures/observatory/iron.jpg", || metal::IRON.color_jpeg(64)),
    ("textures/observatory/lime.jpg", || stately::LIMESTONE.color_jpeg(256)),
    ("textures/observatory/moss.png", || wet::MOSSY_WALL.color_and_roughness_png(256)),
    ("textures/observatory/moss_n.jpg", || wet::MOSSY_WALL.normals_jpeg(256)),
    ("textures/observatory/panel.png", || joinery::PANEL.color_and_roughness_png(128)),
    ("textures/observatory/panel_n.jpg", || joinery::PANEL.normals_jpeg(128)),
    ("textures/observatory/parquet.jpg", || joinery::PARQUET.color_jpeg(256)),
    ("textures/observatory/red.jpg", || stately::RED_MARBLE.color_jpeg(256)),
    ("textures/observatory/silt.jpg", || wet::SILT.color_jpeg(128)),
    ("textures/observatory/stone.jpg", || wet::STONE.color_jpeg(256)),
    ("textures/observatory/stone_n.jpg", || wet::STONE.normals_jpeg(256)),
    ("textures/observatory/tile.png", || wet::GLAZED_TILE.color_and_roughness_png(128)),
    ("textures/observatory/tile_n.jpg", || wet::GLAZED_TILE.normals_jpeg(256)),
    ("textures/observatory/white.jpg", || stately::WHITE_MARBLE.color_jpeg(256)),
    ("textures/observatory/wood.jpg", || joinery::PLANKS.color_jpeg(256)),
];
