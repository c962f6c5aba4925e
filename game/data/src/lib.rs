//! The content that ships inside Sconce.
//!
//! This crate's folder is an ordinary game folder: `sconce --data game/data` shows edits to it without a rebuild.
//! The level is edited in TrenchBroom, and the .mat as text. Everything else is written by `cargo xtask content`.

/// The level that is played when none is named.
pub const START_LEVEL: &str = "orrery";

macro_rules! embed {
    ($($name:literal,)*) => {
        &[$(($name, include_bytes!(concat!("../", $name))),)*]
    };
}

/// Every embedded file, by its name on the search path.
pub const FILES: &[(&str, &[u8])] = embed![
    "env/dusk.hdr",
    "maps/orrery.map",
    "materials/grid.mat",
    "models/automaton.glb",
    "models/balustrade.glb",
    "models/column.glb",
    "models/lancet.glb",
    "models/mirror.glb",
    "models/orb.glb",
    "models/orrery.glb",
    "models/pavement.glb",
    "models/pendant_ruby.glb",
    "models/pendant_teal.glb",
    "models/pistol.glb",
    "models/player.glb",
    "models/rose.glb",
    "models/sconce.glb",
    "models/telescope.glb",
    "textures/grid/door.png",
    "textures/grid/exit.png",
    "textures/grid/lamp.png",
    "textures/orrery/ashlar.png",
    "textures/orrery/flagstones.png",
    "textures/orrery/iron.png",
    "textures/orrery/limestone.png",
    "textures/orrery/stars.png",
];
