//! Makes the textures, the sky, the models and the sounds of `game/data`, from nothing but this code.
//!
//! The files are committed, so that building Sconce does not run this. Arguments choose files by how their
//! names begin. The levels themselves are edited in TrenchBroom.

mod finish;
mod glb;
mod noise;
mod pictures;
mod prop;
mod props;
mod shape;
mod sounds;

use std::{env, fs, path::Path};

use anyhow::{Context, Result, ensure};

/// A file's name on the search path, and what makes its bytes.
type Recipe = (&'static str, fn() -> Vec<u8>);

const RECIPES: [&[Recipe]; 6] = [
    pictures::FILES,
    pictures::foundry::FILES,
    pictures::observatory::FILES,
    pictures::village::FILES,
    props::FILES,
    sounds::FILES,
];

fn main() -> Result<()> {
    let starts: Vec<String> = env::args().skip(1).collect();
    let mut recipes = RECIPES.concat();
    for start in &starts {
        ensure!(recipes.iter().any(|(name, _)| name.starts_with(start)), "no generated file begins with '{start}'");
    }
    recipes.retain(|(name, _)| starts.is_empty() || starts.iter().any(|start| name.starts_with(start)));

    let data = Path::new("game/data");
    ensure!(data.is_dir(), "run this from the root of the repository, as `cargo xtask content` does");
    for (name, make) in recipes {
        let (path, bytes) = (data.join(name), make());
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
