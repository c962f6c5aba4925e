//! The surfaces of the cistern and the observatory. Each is one function, from which all of its images are made.
//!
//! Their numbers are drawings: there is no reason for them but that they look right.

mod bond;
mod joinery;
mod metal;
mod stately;
mod surface;
mod wet;

use surface::{bumps, bumps_and_metal, color, color_and_gloss};

use crate::Recipe;

pub const FILES: &[Recipe] = &[
    ("textures/observatory/ashlar.jpg", || color(512, stately::ashlar)),
    ("textures/observatory/ashlar_n.jpg", || bumps(512, stately::ashlar)),
    ("textures/observatory/books.jpg", || color(256, joinery::books)),
    ("textures/observatory/books_n.jpg", || bumps(256, joinery::books)),
    ("textures/observatory/brass.jpg", || color(64, metal::brass)),
    ("textures/observatory/brick.jpg", || color(256, wet::brick)),
    ("textures/observatory/brick_n.jpg", || bumps(256, wet::brick)),
    ("textures/observatory/coffer.png", || color_and_gloss(256, stately::coffer)),
    ("textures/observatory/coffer_n.png", || bumps_and_metal(256, stately::coffer)),
    ("textures/observatory/copper.png", || color_and_gloss(128, metal::copper)),
    ("textures/observatory/copper_n.png", || bumps_and_metal(128, metal::copper)),
    ("textures/observatory/fall.jpg", || color(128, wet::fall)),
    ("textures/observatory/flags.png", || color_and_gloss(256, wet::flags)),
    ("textures/observatory/flags_n.jpg", || bumps(256, wet::flags)),
    ("textures/observatory/frieze.png", || color_and_gloss(64, stately::frieze)),
    ("textures/observatory/frieze_n.png", || bumps_and_metal(64, stately::frieze)),
    ("textures/observatory/green.jpg", || color(256, stately::green_marble)),
    ("textures/observatory/inlay.jpg", || color(512, stately::inlay)),
    ("textures/observatory/iron.jpg", || color(64, metal::iron)),
    ("textures/observatory/lime.jpg", || color(256, stately::limestone)),
    ("textures/observatory/moss.png", || color_and_gloss(256, wet::mossy_wall)),
    ("textures/observatory/moss_n.jpg", || bumps(384, wet::mossy_wall)),
    ("textures/observatory/panel.png", || color_and_gloss(128, joinery::panel)),
    ("textures/observatory/panel_n.jpg", || bumps(128, joinery::panel)),
    ("textures/observatory/parquet.jpg", || color(256, joinery::parquet)),
    ("textures/observatory/red.jpg", || color(256, stately::red_marble)),
    ("textures/observatory/stone.jpg", || color(256, wet::stone)),
    ("textures/observatory/stone_n.jpg", || bumps(256, wet::stone)),
    ("textures/observatory/tile.png", || color_and_gloss(128, wet::glazed_tile)),
    ("textures/observatory/tile_n.jpg", || bumps(256, wet::glazed_tile)),
    ("textures/observatory/white.jpg", || color(256, stately::white_marble)),
    ("textures/observatory/wood.jpg", || color(256, joinery::planks)),
];
