//! `cargo xtask dist`: the archives that players and hosts download.

mod archive;
mod licences;

use std::{ffi::OsString, fs, path::Path};

use anyhow::{Context, Result, bail};
use walkdir::WalkDir;

use crate::{
    cargo::{self, Programs},
    install::system,
};

/// Each archive's name, and its features. The player's is last, so that it is what the target folder is left with.
const BUILDS: [(&str, &[&str]); 2] =
    [("sconce-server", &["--no-default-features", "--features", "realm"]), ("sconce", &[])];
const PAPERS: [&str; 6] =
    ["README.md", "CONTRIBUTING.md", "renderer/README.md", "LICENSE-MIT", "LICENSE-APACHE", "docs"];

pub fn dist(args: &[OsString]) -> Result<()> {
    let host = cargo::host()?;
    let target = match args {
        [] => &host,
        [flag, target] if flag == "--target" => target.to_str().context("the target must be a triple")?,
        _ => bail!("usage: cargo xtask dist [--target TRIPLE]"),
    };
    if target.contains("linux") {
        system::require(system::GAME_BUILD)?;
    }
    let folder = cargo::target_dir()?.join("dist");
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;

    for (name, features) in BUILDS {
        let foreign: &[&str] = if target == host { &[] } else { &["--target", target] };
        let selection = [&["--locked", "--package", "sconce"], features, foreign].concat();
        let programs = Programs::build(&[&["--release"], &selection[..]].concat())?;
        let program = programs.path("sconce")?;

        let mut files = vec![archive::File::program(program.file_name().unwrap_or_default(), read(program)?)];
        files.push(archive::File::text("THIRD-PARTY-LICENSES.txt", licences::gather(&selection)?.into()));
        for entry in PAPERS.iter().flat_map(|paper| WalkDir::new(cargo::root().join(paper)).sort_by_file_name()) {
            let path = entry?.into_path();
            if path.is_file() {
                files.push(archive::File::text(path.strip_prefix(cargo::root())?, read(&path)?));
            }
        }
        let stem = format!("{name}-{}-{target}", env!("CARGO_PKG_VERSION"));
        let pack = if target.contains("windows") { archive::zip } else { archive::tarball };
        println!("{}", pack(&folder, &stem, &files).with_context(|| format!("cannot pack {stem}"))?.display());
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
