//! The content that ships inside Sconce.
//!
//! This crate's folder is an ordinary game folder: `sconce --data game/data` shows edits to it without a rebuild.
//! The level is edited in TrenchBroom, and the .mat and .wal_json files as text. Everything else is written by
//! `cargo xtask content`.

/// The level that is played when none is named.
pub const START_LEVEL: &str = "orrery";

/// The game's icon, as a PNG.
pub const ICON: &[u8] = include_bytes!("../icon.png");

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
    "models/barrel.glb",
    "models/column.glb",
    "models/crate.glb",
    "models/debris.glb",
    "models/drops/blood.glb",
    "models/drops/mud.glb",
    "models/drops/slime.glb",
    "models/drops/water.glb",
    "models/keys/blue.glb",
    "models/keys/brass.glb",
    "models/keys/red.glb",
    "models/lancet.glb",
    "models/mirror.glb",
    "models/orb.glb",
    "models/orrery.glb",
    "models/pavement.glb",
    "models/pendant_ruby.glb",
    "models/pendant_teal.glb",
    "models/pistol.glb",
    "models/player.glb",
    "models/player_blue.glb",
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
    "textures/special/glass.png",
    "textures/special/glass.wal_json",
    "textures/special/mirror.png",
    "textures/special/sky.png",
    "textures/special/water.png",
    "textures/special/water.wal_json",
    "textures/tools/clip.png",
    "textures/tools/ladder.png",
    "textures/tools/ladder.wal_json",
    "textures/tools/origin.png",
    "textures/tools/skip.png",
    "textures/tools/trigger.png",
];
