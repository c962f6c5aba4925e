//! Makes the textures, the sky and the models of `game/data`, from nothing but this code.
//!
//! The files are committed, so that building Sconce does not run this. The level itself is edited in TrenchBroom.

mod finish;
mod glb;
mod noise;
mod pictures;
mod prop;
mod props;
mod shape;

use std::{env, fs, path::Path};

use anyhow::{Context, Result, ensure};
use glam::vec3;

use pictures::{editor, grid, masonry, sky};
use props::{architecture, automaton, cargo, instruments, lamps, orrery, player};

fn main() -> Result<()> {
    ensure!(env::args_os().len() == 1, "`cargo xtask content` takes no arguments");
    let files = [
        ("icon.png", editor::icon()),
        ("env/dusk.hdr", sky::dusk()),
        ("textures/grid/door.png", grid::door()),
        ("textures/grid/exit.png", grid::exit()),
        ("textures/grid/lamp.png", grid::lamp()),
        ("textures/orrery/ashlar.png", masonry::ashlar()),
        ("textures/orrery/flagstones.png", masonry::flagstones()),
        ("textures/orrery/iron.png", masonry::iron()),
        ("textures/orrery/limestone.png", masonry::limestone()),
        ("textures/orrery/stars.png", masonry::stars()),
        ("textures/special/glass.png", editor::label("GLASS", vec3(0.62, 0.82, 0.8))),
        ("textures/special/mirror.png", editor::label("MIRROR", vec3(0.6, 0.62, 0.68))),
        ("textures/special/sky.png", editor::label("SKY", vec3(0.2, 0.45, 0.9))),
        ("textures/special/water.png", editor::water()),
        ("textures/tools/clip.png", editor::label("CLIP", vec3(0.7, 0.1, 0.1))),
        ("textures/tools/ladder.png", editor::label("LADDER", vec3(0.2, 0.6, 0.15))),
        ("textures/tools/origin.png", editor::label("ORIGIN", vec3(0.5, 0.2, 0.7))),
        ("textures/tools/skip.png", editor::label("SKIP", vec3(0.7, 0.65, 0.15))),
        ("textures/tools/trigger.png", editor::label("TRIGGER", vec3(0.85, 0.35, 0.04))),
        ("models/automaton.glb", glb::write(&automaton::automaton())),
        ("models/balustrade.glb", glb::write(&architecture::balustrade())),
        ("models/barrel.glb", glb::write(&cargo::barrel())),
        ("models/column.glb", glb::write(&architecture::column())),
        ("models/crate.glb", glb::write(&cargo::crate_())),
        ("models/debris.glb", glb::write(&cargo::debris())),
        ("models/drops/blood.glb", glb::write(&cargo::drop(finish::BLOOD))),
        ("models/drops/mud.glb", glb::write(&cargo::drop(finish::MUD))),
        ("models/drops/slime.glb", glb::write(&cargo::drop(finish::SLIME))),
        ("models/drops/water.glb", glb::write(&cargo::drop(finish::SPRAY))),
        ("models/keys/blue.glb", glb::write(&cargo::key(finish::BLUE_ENAMEL, finish::SAPPHIRE))),
        ("models/keys/brass.glb", glb::write(&cargo::key(finish::BRASS, finish::AMBER))),
        ("models/keys/red.glb", glb::write(&cargo::key(finish::RED_ENAMEL, finish::GARNET))),
        ("models/lancet.glb", glb::write(&architecture::lancet())),
        ("models/mirror.glb", glb::write(&instruments::mirror())),
        ("models/orb.glb", glb::write(&instruments::orb())),
        ("models/orrery.glb", glb::write(&orrery::orrery())),
        ("models/pavement.glb", glb::write(&architecture::pavement())),
        ("models/pendant_ruby.glb", glb::write(&lamps::pendant(finish::RUBY_LIGHT))),
        ("models/pendant_teal.glb", glb::write(&lamps::pendant(finish::TEAL_LIGHT))),
        ("models/pistol.glb", glb::write(&player::pistol())),
        ("models/player.glb", glb::write(&player::body(finish::RED_ENAMEL))),
        ("models/player_blue.glb", glb::write(&player::body(finish::BLUE_ENAMEL))),
        ("models/rose.glb", glb::write(&architecture::rose())),
        ("models/sconce.glb", glb::write(&lamps::sconce())),
        ("models/telescope.glb", glb::write(&instruments::telescope())),
    ];
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../game/data");
    for (name, bytes) in files {
        let path = data.join(name);
        // An untouched file keeps its date, so that nothing is rebuilt for it.
        if !fs::read(&path).is_ok_and(|old| old == bytes) {
            replace(&path, &bytes).with_context(|| format!("cannot write game/data/{name}"))?;
            println!("wrote game/data/{name}, {} KiB", bytes.len().div_ceil(1024));
        }
    }
    Ok(())
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(path.parent().context("it has no folder")?)?;
    let temporary = path.with_extension("part");
    fs::write(&temporary, bytes)?;
    Ok(fs::rename(temporary, path)?)
}
