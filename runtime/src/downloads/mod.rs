//! Getting a level's files to the clients that lack them.
//!
//! A server finds out which files a client would read by reading the level as a client does, and lists them by hash
//! in a [`Manifest`]. A client uses its own file of a name if the hash is the same, and otherwise asks for the hash.
//! What it gets is checked, and kept under that hash alone: no name from a server ever becomes a path.

mod cache;
mod depot;
mod fetch;
mod level_files;
mod manifest;
mod survey;

pub use self::{
    cache::Cache,
    depot::{Depot, Stock},
    fetch::{Fetch, Outfitter},
    level_files::LevelFiles,
    manifest::{Hash, Manifest},
};
