//! Levels and files, through the crate's public surface.

mod air;
mod archives;
mod bsp;
mod bsp_writer;
mod carving;
mod corpus;
mod corruption;
mod editing;
mod fixtures;
mod grid;
mod lights;
mod map;
mod materials;
mod model_writer;
mod models;
mod motion;
mod scenes;
mod search_path;
mod sky;
mod space;
mod textures;
mod visibility;
