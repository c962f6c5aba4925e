//! Levels and files, through the crate's public surface.

mod air;
mod archives;
mod bsp;
mod bsp_writer;
mod corpus;
mod corruption;
mod fixtures;
mod lights;
mod map;
mod search_path;
mod sky;
mod space;
mod textures;
