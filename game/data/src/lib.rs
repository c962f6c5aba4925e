//! The content that ships inside Sconce.
//!
//! This crate's folder is an ordinary game folder: `sconce --data game/data` shows edits to it without a rebuild.
//! The levels are edited in TrenchBroom, and the .lua, .mat and .wal_json files as text. Everything else is written by
//! `cargo xtask content`.

/// The first level of the campaign. It is behind the main menu, and is played when a script names no other.
pub const START_LEVEL: &str = "foundry";

/// The game's icon, as a PNG.
pub const ICON: &[u8] = include_bytes!("../icon.png");

/// Every embedded file, by its name on the search path.
pub const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
