//! Compiles everything under shaders/ into renderer/spirv/, and reflects it into renderer/src/shaders/generated.rs.
//!
//! Run it from the repository's root, through `cargo xtask compile-shaders`.

mod compile;
mod manifest;
mod program;
mod reflect;
mod rust;
#[path = "../../../renderer/tests/renderer/sources.rs"]
mod sources;
mod watch;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::compile::Compiler;
use crate::program::Program;
use crate::reflect::Structs;
use crate::sources::Sources;

const SHADERS: &str = "shaders";
const SPIRV: &str = "renderer/spirv";
const GENERATED: &str = "renderer/src/shaders/generated.rs";
/// The exit status of a wrong call.
const WRONG_CALL: u8 = 2;

fn main() -> ExitCode {
    let watching = match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [] => false,
        [only] if only == "--watch" => true,
        _ => {
            eprintln!("usage: cargo xtask compile-shaders [--watch]");
            return ExitCode::from(WRONG_CALL);
        }
    };
    match run(watching) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(watching: bool) -> Result<()> {
    let mut compiler = Compiler::new()?;
    if watching {
        return watch::watch(&mut compiler);
    }
    build(&mut compiler, &sources::read(Path::new(SHADERS)).context(SHADERS)?)
}

/// Writes nothing unless every shader compiles.
fn build(compiler: &mut Compiler, sources: &Sources) -> Result<()> {
    let compiled = compiler.update(sources)?;
    let stages = compiler.stages();

    let mut structs = Structs::default();
    let programs = Program::group(&stages, &mut structs)?;
    let rust = rust::generate(&programs, &stages, &structs, sources)?;
    let manifest = manifest::generate(&programs, &stages, &structs, sources)?;

    let mut written = BTreeSet::new();
    let mut write_spirv = |name: &str, bytes: &[u8]| {
        let path = Path::new(SPIRV).join(name);
        written.insert(path.clone());
        write_if_changed(&path, bytes)
    };
    for stage in &stages {
        write_spirv(&format!("{}.spv", stage.name), &stage.optimized)?;
    }
    write_if_changed(Path::new(GENERATED), rust.as_bytes())?;
    write_spirv(sources::HASH_FILE, sources::hash(sources).as_bytes())?;
    // A running game reloads when this changes, so it comes last.
    write_spirv(manifest::FILE, manifest.as_bytes())?;

    for entry in walkdir::WalkDir::new(SPIRV) {
        let path = entry?.into_path();
        if path.is_file() && !written.contains(&path) {
            fs::remove_file(&path).with_context(|| path.display().to_string())?;
        }
    }
    eprintln!("compiled {compiled} of {} shaders into {SPIRV}", compiler.file_count());
    Ok(())
}

/// Leaves an unchanged file alone, so that cargo does not rebuild for it.
fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        let temporary = path.with_extension("tmp");
        fs::write(&temporary, bytes)?;
        fs::rename(temporary, path)
    };
    write().with_context(|| path.display().to_string())
}
